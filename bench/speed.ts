// npm run bench -- [DATA | CORPUS] [--only PART,…]. Each figure is a ratio within this run. The parts that need a
// database make a scratch one on the server at DATABASE_URL.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { packagePath } from "../lib/packagePath.ts";
import { longerBatch, workersAndIngest } from "./speed/commands.ts";
import { countWords, readTexts } from "./speed/corpus.ts";
import { againstWholeIlp, againstYardstick, longerNotes } from "./speed/inProcess.ts";
import { printRows, type Row } from "./speed/rows.ts";
import { longRecord } from "./store/longRecord.ts";
import { manyWriters } from "./store/writers.ts";

const CORPORA = ["facts/real-en/train", "unlabelled/en.jsonl"];
const server = process.env.DATABASE_URL;

interface Part {
  rowsOf(texts: string[]): Iterable<Row> | AsyncIterable<Row> | Promise<Row[]>;
  /** The others run on the first alone. */
  onEachCorpus?: boolean;
}

const PARTS: Record<string, Part> = {
  timeline: { rowsOf: againstYardstick, onEachCorpus: true },
  decoding: { rowsOf: againstWholeIlp, onEachCorpus: true },
  length: { rowsOf: longerNotes },
  batch: { rowsOf: longerBatch },
  workers: { rowsOf: (texts) => workersAndIngest(texts, server) },
  record: { rowsOf: () => (server ? longRecord(server) : []) },
  writers: { rowsOf: (texts) => (server ? manyWriters(texts, server) : []) },
};

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: "string" } } });
const parts = (values.only?.split(",") ?? Object.keys(PARTS)).map((name) => {
  if (!PARTS[name]) throw new Error(`There is no part ${name}. Choose among ${Object.keys(PARTS).join(", ")}.`);
  return PARTS[name];
});
const path = positionals[0] ?? packagePath("examples/notes");
const inData = CORPORA.map((corpus) => join(path, corpus)).filter(existsSync);

for (const [place, corpus] of (inData.length > 0 ? inData : [path]).entries()) {
  const chosen = parts.filter(({ onEachCorpus }) => onEachCorpus || place === 0);
  if (chosen.length === 0) continue;
  const texts = await readTexts(corpus);
  const distinct = [...new Set(texts)];
  const words = distinct.reduce((sum, text) => sum + countWords(text), 0);
  console.log(`${corpus}: ${distinct.length.toLocaleString("en")} notes, ${words.toLocaleString("en")} words`);
  for (const { rowsOf } of chosen) for await (const row of await rowsOf(texts)) printRows([row]);
}
if (!server) console.log("Set DATABASE_URL to measure the database too.");
