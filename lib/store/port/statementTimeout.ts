const UNIT_MS: Record<string, number> = { us: 0.001, ms: 1, s: 1000, min: 60_000, h: 3_600_000, d: 86_400_000 };

/** Stopping a query costs a restart, and a shorter limit would stop even the statement that lifts it. */
const SHORTEST_MS = 100;

const SETTING = /(?:^|;)\s*set\s+(?:session\s+|local\s+)?statement_timeout\s*(?:=|to\b)\s*'?([\w. ]+)/gi;

/**
 * How long a message may run, in milliseconds, or 0 for ever. `setting` is the session's, such as "5s". The message may
 * hold several statements, and itself set the limit of those that follow.
 */
export function timeLimit(setting: string, statements: string): number {
  const written = [...statements.matchAll(SETTING)].at(-1)?.[1] ?? setting;
  const limit = Number.parseFloat(written) * (UNIT_MS[written.match(/[a-z]+/)?.[0] ?? "ms"] ?? 0);
  return limit > 0 && limit < 2 ** 31 ? Math.max(limit, SHORTEST_MS) : 0;
}
