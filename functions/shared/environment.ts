/** What the stack gives each function but `migrate`. pg reads PGHOST, PGPORT and PGDATABASE itself. */
export type Environment = Record<
  | "WORKER_ROLE"
  | `${"INBOX" | "WORK" | "MODELS" | "REPORTS"}_BUCKET`
  | `${"INTAKE" | "EXTRACT" | "REPORT"}_${"QUEUE" | "DEAD_LETTERS"}`
  | "POWERTOOLS_METRICS_NAMESPACE",
  string
>;

export function setting(name: keyof Environment | "OWNER_SECRET" | "INSTITUTIONS" | "PGHOST" | "PGPORT"): string {
  const value = process.env[name];
  if (!value) throw new Error(`The environment variable ${name} is not set.`);
  return value;
}
