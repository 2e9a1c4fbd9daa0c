import type { Socket } from "node:net";
import {
  failure,
  int16,
  type MessageReader,
  message,
  ready,
  sqlOf,
  statementOf,
  statusOf,
  typeOf,
} from "./messages.ts";
import type { SharedSession, Tenant } from "./sharedSession.ts";
import { timeLimit } from "./statementTimeout.ts";

/** Query, Parse, Bind, Describe, Execute, Close, Flush and Sync. */
const PASSED_ON = "QPBDECHS";
/** How long a client may sit in a transaction while others wait for the session. */
const PATIENCE_MS = 5000;
/** How long the query of a client that has left may go on, since stopping it costs a restart. */
const GRACE_MS = 1000;
const MAY_CHANGE_SETTINGS = /\b(set|set_config|reset|discard)\b/i;

const CANCELLED = failure("ERROR", "57014", "canceling statement due to user request");
const TIMED_OUT = failure("ERROR", "57014", "canceling statement due to statement timeout");
const CRASHED = failure("ERROR", "57P02", "The statement stopped the embedded database, which will open again.");
const BAD_SETTINGS = failure("FATAL", "08006", "The embedded database could not start a session with your settings.");
const EVICTED = failure(
  "FATAL",
  "25P03",
  "Your open transaction kept others from the embedded database's one session. Turn on autocommit.",
);

export interface Client {
  cancel(): void;
  left: Promise<void>;
}

interface ClientOptions {
  settings: Tenant["settings"];
  /** Whether it may sit in a transaction while others wait. */
  mayLinger: boolean;
}

/** Passes one client's messages on, until it leaves. */
export function serveClient(
  socket: Socket,
  reader: MessageReader,
  session: SharedSession,
  { settings, mayLinger }: ClientOptions,
): Client {
  const tenant: Tenant = { settings, statements: new Map() };
  let timeout = settings.statement_timeout!;
  let mayHaveChangedSettings = false;
  /** Of the query in hand. Its reason is the error to send. */
  let stopper = new AbortController();
  let isInTransaction = false;
  socket.once("close", () => setTimeout(() => stopper.abort(CANCELLED), GRACE_MS).unref());

  async function next(): Promise<Buffer | undefined> {
    const bytes = await reader.next();
    return bytes && PASSED_ON.includes(typeOf(bytes)) ? withoutCopyIn(bytes) : undefined;
  }

  async function nextOrEviction(): Promise<Buffer | undefined> {
    if (mayLinger) return next();
    let watch: NodeJS.Timeout | undefined;
    const eviction = new Promise<undefined>((resolve) => {
      watch = setInterval(() => {
        if (!session.isWanted()) return;
        socket.write(EVICTED);
        resolve(undefined);
      }, PATIENCE_MS);
    });
    return Promise.race([next(), eviction]).finally(() => clearInterval(watch));
  }

  async function moveIn(): Promise<void> {
    await session.moveIn(tenant).catch((error) => {
      socket.write(BAD_SETTINGS);
      throw error;
    });
  }

  async function run(bytes: Buffer): Promise<Buffer | undefined> {
    const statements = sqlOf(bytes);
    mayHaveChangedSettings ||= MAY_CHANGE_SETTINGS.test(statements);
    const limit = timeLimit(timeout, statements);
    const timer = limit ? setTimeout(() => stopper.abort(TIMED_OUT), limit) : undefined;
    const reply = await session.send(bytes, stopper.signal).finally(() => clearTimeout(timer));
    if (typeOf(bytes) === "P" && reply?.length && typeOf(reply) !== "E") {
      tenant.statements.set(statementOf(bytes), Buffer.from(bytes));
    }
    return reply;
  }

  /** Fails a query that gave no reply, as Postgres does: the messages up to its end are passed over. */
  async function fail(last: Buffer): Promise<void> {
    socket.write(stopper.signal.reason ?? CRASHED);
    let bytes: Buffer | undefined = last;
    while (bytes && !endsQuery(bytes)) bytes = await nextOrEviction();
    if (!bytes) return socket.destroySoon();
    socket.write(ready(isInTransaction ? "E" : "I"));
    if (!isInTransaction) timeout = tenant.settings.statement_timeout ?? "0";
  }

  async function noteSettings(): Promise<void> {
    timeout = (await session.ask("show statement_timeout"))[0]![0]!;
    if (isInTransaction) return;
    await session.remember(tenant);
    mayHaveChangedSettings = false;
  }

  /** Passes messages on until the session is outside any transaction. False if the client went first. */
  async function converse(first: Buffer): Promise<boolean> {
    await moveIn();
    let isNewQuery = false;
    for (let bytes: Buffer | undefined = first; bytes; bytes = await nextOrEviction()) {
      // A request to cancel that came between two queries is for neither.
      if (isNewQuery) stopper = new AbortController();
      const reply = await run(bytes);
      isNewQuery = !reply || endsQuery(bytes);
      if (!reply) {
        await fail(bytes);
        if (!socket.writable) return false;
        if (!isInTransaction) return true;
        // The restart undid the transaction. A failed one stands in for it, so that the rest cannot commit alone.
        await moveIn();
        await session.send(message("Q", "begin; select 1 / 0"));
        continue;
      }
      socket.write(reply);
      const status = isNewQuery ? statusOf(reply) : undefined;
      if (!status) continue;
      isInTransaction = status !== "I";
      if (mayHaveChangedSettings && status !== "E") await noteSettings();
      if (!isInTransaction) return true;
    }
    for (const bytes of [message("S"), message("Q", "rollback")]) await session.send(bytes);
    return false;
  }

  async function serve(): Promise<void> {
    for (let first = await next(); first; first = await next()) {
      stopper = new AbortController();
      const endTurn = await session.waitForTurn(stopper.signal);
      if (!endTurn) await fail(first);
      else if (socket.destroyed) return endTurn();
      else if (!(await converse(first).finally(endTurn))) return;
    }
  }

  return { cancel: () => stopper.abort(CANCELLED), left: serve() };
}

const endsQuery = (bytes: Buffer) => "QS".includes(typeOf(bytes));

/** PGlite cannot wait for a client's rows, and would crash, so the statement becomes one that says so. */
function withoutCopyIn(bytes: Buffer): Buffer {
  const text = sqlOf(bytes);
  if (!/\bcopy\b/i.test(text) || !/\bfrom\s+stdin\b/i.test(text)) return bytes;
  const refusal = "do $$ begin raise feature_not_supported using message = 'This port cannot COPY rows in.'; end $$";
  return typeOf(bytes) === "Q" ? message("Q", refusal) : message("P", statementOf(bytes), refusal, int16(0));
}
