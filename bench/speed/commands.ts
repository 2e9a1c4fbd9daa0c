import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../lib/packagePath.ts";
import { withScratchDatabase } from "../scratchDatabase.ts";
import { asTable } from "./corpus.ts";
import type { Row } from "./rows.ts";

export const REPORT_PEAK = `data:text/javascript,process.on("exit", () => console.log("peak", process.resourceUsage().maxRSS))`;
export const peakMegabytes = (stdout: string) => Number(/peak (\d+)\s*$/.exec(stdout)![1]) / 1024;

/** Wall time and peak memory of a whole command, start-up included. */
export function chronoscope(folder: string, args: string[], databaseUrl = "") {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["--import", REPORT_PEAK, packagePath("dist/lib/cli/main.js"), ...args],
    { cwd: folder, encoding: "utf8", env: { ...process.env, DATABASE_URL: databaseUrl } },
  );
  if (status !== 0) throw new Error(`chronoscope ${args[0]} failed: ${stderr}`);
  return { seconds: (performance.now() - start) / 1000, megabytes: peakMegabytes(stdout) };
}

function digest(folder: string): string {
  const hash = createHash("sha256");
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".xml"));
  for (const path of paths.sort()) hash.update(path).update(readFileSync(join(folder, path)));
  return hash.digest("hex");
}

export async function* wholeCommands(texts: string[], folder: string, server?: string): AsyncGenerator<Row> {
  writeFileSync(join(folder, "all.jsonl"), asTable(texts));
  writeFileSync(join(folder, "tenth.jsonl"), asTable(texts.filter((_, index) => index % 10 === 0)));
  const predict = (table: string, workers: string) =>
    chronoscope(folder, ["predict", `${table}.jsonl`, "--out", `${table}-${workers}`, "--workers", workers]);
  const pair = (a: number, b: number, unit: string) => `${a.toFixed(1)} and ${b.toFixed(1)} ${unit}`;

  const [tenth, one, two] = [predict("tenth", "1"), predict("all", "1"), predict("all", "2")];
  if (digest(join(folder, "all-1")) !== digest(join(folder, "all-2")))
    throw new Error("Two workers gave other output.");
  yield [
    "predict, two workers' throughput against one's",
    one.seconds / two.seconds,
    ">= 1.7",
    `${pair(two.seconds, one.seconds, "s")}, same output`,
  ];
  yield ["Ten times the notes: time", one.seconds / tenth.seconds, "<= 12", pair(one.seconds, tenth.seconds, "s")];
  yield [
    "Ten times the notes: peak memory",
    one.megabytes / tenth.megabytes,
    "flat",
    pair(one.megabytes, tenth.megabytes, "MB"),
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
