// npm run bench -- [CORPUS]. Each figure is a ratio within this run. With DATABASE_URL it also measures ingest.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../lib/packagePath.ts";
import { compareDecoding } from "./decoding/compareDecoding.ts";
import { wholeCommands } from "./speed/commands.ts";
import { countWords, readTexts } from "./speed/corpus.ts";
import { againstYardstick, longerNotes } from "./speed/inProcess.ts";
import { printRows } from "./speed/rows.ts";

const texts = await readTexts(process.argv[2] ?? packagePath("examples/notes"));
const words = texts.reduce((sum, text) => sum + countWords(text), 0);
console.log(`${texts.length.toLocaleString("en")} notes, ${words.toLocaleString("en")} words`);

printRows(againstYardstick(texts));
const decoding = compareDecoding(texts.filter((_, index) => index % Math.ceil(texts.length / 200) === 0));
const agreement = `${decoding.notes} notes, ${decoding.sameObjective ? "same" : "ANOTHER"} objective`;
printRows([["The whole ILP's time against the decoder's", decoding.ratio, ">= 20", agreement]]);
printRows(longerNotes(texts));
const folder = mkdtempSync(join(tmpdir(), "chronoscope-bench-"));
try {
  for await (const row of wholeCommands(texts, folder, process.env.DATABASE_URL)) printRows([row]);
} finally {
  rmSync(folder, { recursive: true });
}
if (!process.env.DATABASE_URL) console.log("Set DATABASE_URL to measure ingest, in a scratch database on that server.");
