import { ChronoscopeError } from "../errors.ts";

/** Connection, login, catalog, permission, resource and shutdown errors, whose messages quote no values. */
const SAFE_SQLSTATE = /^(08|25|28|3D|42|53|55|57)[0-9A-Z]{3}$/;

interface Coded extends Error {
  code?: unknown;
  syscall?: unknown;
  severity?: unknown;
}

/** Whether Postgres refused a value or a row, so that trying the same data again cannot help. */
export function isDataError(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code, severity, cause }: Coded = error;
  return severity ? /^(21|22|23|54)/.test(String(code)) : isDataError(cause);
}

/** Describes an error without note text, which drizzle's messages and those of many libraries would quote. */
export function describeError(error: unknown): string {
  if (error instanceof ChronoscopeError) return error.message;
  if (error instanceof AggregateError && error.errors.length > 0) return describeError(error.errors[0]);
  if (!(error instanceof Error)) return "Unknown error";
  const { code, syscall, severity, cause }: Coded = error;
  if (code === "ENOSPC" || code === "EDQUOT") return `The disk is full (${error.message})`;
  if (code === "53100") return "The database's disk is full. Free some space, and run the command again.";
  if (severity && typeof code === "string") {
    return `Postgres error ${code}${SAFE_SQLSTATE.test(code) ? `: ${error.message}` : ""}`;
  }
  if (syscall || /^Connection terminated|^timeout exceeded when trying to connect/.test(error.message)) {
    return error.message;
  }
  if (cause instanceof Error) return describeError(cause);
  const frames = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length);
  const place = frames?.match(/^\s+at .*?([\w.-]+:\d+):\d+\)?$/m)?.[1];
  return [error.name, typeof code === "string" && code, place && `at ${place}`].filter(Boolean).join(" ");
}
