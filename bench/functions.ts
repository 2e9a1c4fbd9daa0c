// Measures the synthesized bundles, against moto and a Postgres server, as the cloud tests run them.
// Usage: DATABASE_URL=… npm run bench:functions -- NOTES.jsonl [--notes 8000] [--megabytes 1024]
import { createWriteStream, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { stringify } from "csv-stringify";
import { zipSync } from "fflate";
import { deployLocally } from "../test/servers/cloud/localDeployment.ts";
import { evenTexts } from "./store/notes.ts";

const NOTES_A_PATIENT = 10;
const COLD_STARTS = 5;
/** Lambda on arm64 in us-east-1. */
const DOLLARS_A_GB_SECOND = 0.0000133334;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { notes: { type: "string", default: "8000" }, megabytes: { type: "string", default: "1024" } },
});
if (!positionals[0]) throw new Error("Name a JSONL file whose rows have a `text`.");
if (!process.env.DATABASE_URL) throw new Error("Set DATABASE_URL to a Postgres server that trusts this machine.");
const lines = readFileSync(positionals[0], "utf8").trim().split("\n");
const texts = evenTexts(lines.map((line) => JSON.parse(line).text));

const cloud = await deployLocally(process.env.DATABASE_URL);
try {
  bundleSize();
  await coldStart();
  if (Number(values.notes) > 0) await extraction(Number(values.notes));
  if (Number(values.megabytes) > 0) await largeTable(Number(values.megabytes));
} finally {
  await cloud.stop();
}

async function uploadTable(batch: string, notes: number): Promise<void> {
  function* rows() {
    for (let note = 0; note < notes; note++) {
      const patient = `${batch}-${Math.floor(note / NOTES_A_PATIENT)}`;
      yield [`${batch}-${note}`, patient, "2024-03-10", texts[note % texts.length]];
    }
  }
  const path = join(cloud.folder, `${batch}.csv`);
  const columns = ["note_id", "patient_id", "created_at", "text"];
  await pipeline(rows, stringify({ header: true, columns }), createWriteStream(path));
  const { status, stderr } = await cloud.upload(cloud.north, path);
  if (status !== 0) throw new Error(stderr);
}

/** From a cold process: the calls that empty a queue, and the seconds that they take together. */
async function drainCold(name: "intake" | "extract") {
  cloud.lambda(name).stop();
  const calls = await cloud.queues[name].drain();
  if ((await cloud.queues[name].size()) > 0) throw new Error(cloud.logs.slice(-20).join("\n"));
  const { cpuSeconds = 0, peakMegabytes = 0 } = calls.at(-1)!;
  return { calls, cpuSeconds, peakMegabytes, seconds: calls.reduce((sum, call) => sum + call.seconds, 0) };
}

async function databaseBytes(): Promise<number> {
  const [{ bytes }] = await cloud.sql("select pg_database_size(current_database()) as bytes");
  return Number(bytes);
}

function dollarsAMillion(name: "intake" | "extract", seconds: number, notes: number): string {
  return `$${((seconds / notes) * 1e6 * (cloud.lambda(name).memorySize / 1024) * DOLLARS_A_GB_SECOND).toFixed(2)}`;
}

function bundleSize(): void {
  const files = readdirSync(cloud.lambda("extract").folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [path, readFileSync(path)] as const);
  const megabytes = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MB`;
  const sizeOf = (ending: string) =>
    megabytes(files.reduce((sum, [path, { length }]) => sum + (path.endsWith(ending) ? length : 0), 0));
  const zipped = megabytes(zipSync(Object.fromEntries(files)).length);
  console.log(`extract bundle: ${sizeOf("")} (code ${sizeOf(".js")}, models ${sizeOf(".model")}), ${zipped} zipped`);
}

async function coldStart(): Promise<void> {
  const runs = [];
  for (let run = 0; run < COLD_STARTS; run++) {
    await uploadTable(`cold${run}`, 1);
    await cloud.settle([cloud.queues.intake]);
    runs.push(await drainCold("extract"));
  }
  const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]!.toFixed(2);
  const [seconds, cpu] = [median(runs.map((run) => run.seconds)), median(runs.map((run) => run.cpuSeconds))];
  console.log(`cold start to first note stored: ${seconds} s (${cpu} s of CPU), median of ${COLD_STARTS}`);
}

async function extraction(notes: number): Promise<void> {
  await uploadTable("warm", notes);
  await cloud.settle([cloud.queues.intake]);
  const before = await databaseBytes();
  const { calls, seconds, cpuSeconds } = await drainCold("extract");
  const [{ done, failed }] = await cloud.sql("select done, failed from batches where batch = 'warm'");
  console.log(
    `extract: ${done} notes done, ${failed} failed, in ${seconds.toFixed(1)} s (${cpuSeconds.toFixed(1)} s of CPU)`,
  );
  console.log(`  database growth: ${(((await databaseBytes()) - before) / notes / 1024).toFixed(0)} KB a note`);
  console.log(`  peak memory after each call: ${calls.map((call) => call.peakMegabytes!.toFixed(0)).join(", ")} MB`);
  console.log(
    `  a million notes: ${dollarsAMillion("extract", seconds, notes)} (${dollarsAMillion("extract", cpuSeconds, notes)} by CPU time)`,
  );
}

async function largeTable(megabytes: number): Promise<void> {
  const bytesANote = Buffer.byteLength(texts.join("")) / texts.length;
  const notes = Math.ceil((megabytes * 2 ** 20) / bytesANote);
  await uploadTable("large", notes);
  const { seconds, cpuSeconds, peakMegabytes } = await drainCold("intake");
  const [{ pending }] = await cloud.sql("select pending from batches where batch = 'large'");
  console.log(
    `intake of a ${megabytes} MB CSV: ${pending} notes in ${await cloud.queues.extract.size()} chunks, in ${seconds.toFixed(1)} s (${cpuSeconds.toFixed(1)} s of CPU)`,
  );
  console.log(`  peak memory: ${peakMegabytes.toFixed(0)} MB`);
  console.log(
    `  a million notes: ${dollarsAMillion("intake", seconds, notes)} (${dollarsAMillion("intake", cpuSeconds, notes)} by CPU time)`,
  );
}
