import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../lib/packagePath.ts";
import { withScratchDatabase } from "../scratchDatabase.ts";
import { asTable } from "./corpus.ts";
import type { Row } from "./rows.ts";

const REPORT_USAGE = `data:text/javascript,process.on("exit", () => console.log("usage", JSON.stringify(process.resourceUsage())))`;
/** For a command that hangs. */
const TIMEOUT_MINUTES = 60;

interface CommandOptions {
  databaseUrl?: string | undefined;
  heapMegabytes?: number;
}

/** The outcome, times and peak memory of a whole command, start-up included. */
export function runCommand(folder: string, args: string[], { databaseUrl = "", heapMegabytes }: CommandOptions) {
  const heap = heapMegabytes ? [`--max-old-space-size=${heapMegabytes}`] : [];
  const env = { ...process.env, DATABASE_URL: databaseUrl };
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [...heap, "--import", REPORT_USAGE, packagePath("dist/lib/cli/main.js"), ...args],
    { cwd: folder, encoding: "utf8", env, timeout: TIMEOUT_MINUTES * 60_000 },
  );
  const seconds = (performance.now() - start) / 1000;
  const reported = /usage (.*)\s*$/.exec(stdout)?.[1];
  if (!reported) throw new Error(`chronoscope ${args[0]} was stopped: ${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(reported);
  return { status, stderr, seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

/** The same, for a command that must succeed. */
export function chronoscope(folder: string, args: string[], databaseUrl?: string) {
  const run = runCommand(folder, args, { databaseUrl });
  if (run.status !== 0) throw new Error(`chronoscope ${args[0]} failed: ${run.stderr}`);
  return run;
}

function digest(folder: string): string {
  const hash = createHash("sha256");
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".xml"));
  for (const path of paths.sort()) hash.update(path).update(readFileSync(join(folder, path)));
  return hash.digest("hex");
}

/** A folder with the texts as a table, `all.jsonl`. */
function scratchFolder(texts: string[]): string {
  const folder = mkdtempSync(join(tmpdir(), "chronoscope-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "all.jsonl"), asTable(texts));
  return folder;
}

const predict = (folder: string, table: string, workers: string) =>
  chronoscope(folder, ["predict", `${table}.jsonl`, "--out", `${table}-${workers}`, "--workers", workers]);
const pair = (a: number, b: number, unit: string) => `${a.toFixed(1)} and ${b.toFixed(1)} ${unit}`;

export function longerBatch(texts: string[]): Row[] {
  const folder = scratchFolder(texts);
  writeFileSync(join(folder, "tenth.jsonl"), asTable(texts.filter((_, index) => index % 10 === 0)));
  const [tenth, all] = [predict(folder, "tenth", "1"), predict(folder, "all", "1")];
  return [
    [
      "Ten times the notes: CPU time",
      all.cpuSeconds / tenth.cpuSeconds,
      "<= 12",
      pair(all.cpuSeconds, tenth.cpuSeconds, "s"),
    ],
    [
      "Ten times the notes: peak memory",
      all.megabytes / tenth.megabytes,
      "flat",
      pair(all.megabytes, tenth.megabytes, "MB"),
    ],
  ];
}

/** In wall time, so it needs two idle cores. */
export async function* workersAndIngest(texts: string[], server?: string): AsyncGenerator<Row> {
  const folder = scratchFolder(texts);
  const [one, two] = [predict(folder, "all", "1"), predict(folder, "all", "2")];
  if (digest(join(folder, "all-1")) !== digest(join(folder, "all-2")))
    throw new Error("Two workers gave other output.");
  yield [
    "predict, two workers' throughput against one's",
    one.seconds / two.seconds,
    ">= 1.7",
    `${pair(two.seconds, one.seconds, "s")}, same output`,
  ];

  if (!server) return;
  for (const [workers, predicted] of [
    ["1", one],
    ["2", two],
  ] as const) {
    const ingest = await withScratchDatabase(server, async (url) =>
      chronoscope(folder, ["ingest", "all.jsonl", "--workers", workers], url),
    );
    yield [
      `ingest into a server against predict, --workers ${workers}`,
      ingest.seconds / predicted.seconds,
      "<= 1.5",
      pair(ingest.seconds, predicted.seconds, "s"),
    ];
  }
}
