// npm run bench:retrain -- DATA [gain] [cost]. What retraining gains and costs, through the commands that users run.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { writeNoteBrat } from "../lib/annotations/brat.ts";
import { printTable } from "../lib/cli/terminal.ts";
import { createRandom, shuffled } from "../lib/learning/random.ts";
import { openDatabase } from "../lib/pipeline/local/openDatabase.ts";
import { modelKey } from "../lib/pipeline/registry/loadModel.ts";
import { analysersFor, shippedModelBytes } from "../lib/pipeline/registry/shippedModels.ts";
import { versionsOf } from "../lib/store/registry/versions.ts";
import { extractTimeline } from "../lib/timelines/extractTimeline.ts";
import { decodeNotesModel } from "../lib/timelines/notesModel.ts";
import { scoreNote, totalScores } from "../lib/timelines/scoring/scoreNote.ts";
import { readNotes } from "../models/noteCorpora.ts";
import { chronoscope } from "./speed/commands.ts";
import { countWords, NOTE_DATE, readTexts } from "./speed/corpus.ts";

const SIZES = [20, 40, 87];
const LARGE = { notes: 500, words: 400 };

const [given, ...parts] = process.argv.slice(2);
if (!given) throw new Error("Give the data folder.");
const data = resolve(given);
const folder = mkdtempSync(join(tmpdir(), "chronoscope-bench-"));
const store = join(folder, ".chronoscope");
const run = (...args: string[]) => chronoscope(folder, args);
const modelsOf = (bytes: Uint8Array) => ({
  ...analysersFor("en"),
  notes: decodeNotesModel(bytes, "The model"),
});

try {
  if (parts.length === 0 || parts.includes("gain")) await gain();
  if (parts.length === 0 || parts.includes("cost")) await cost();
} finally {
  rmSync(folder, { recursive: true });
}

/** Each size is an institution that starts from a model of case reports alone, and uploads that many clinic notes. */
async function gain(): Promise<void> {
  const [reports, clinic] = [join(data, "notes/e3c-en/train"), join(data, "notes/clinic-en/train")];
  const dev = await readNotes(data, "notes/clinic-en", "dev");
  function figures(path: string): string[] {
    const models = modelsOf(readFileSync(path));
    const scored = (areGiven: boolean) =>
      totalScores(
        dev.map((note) =>
          scoreNote(note.labels, extractTimeline(note, models, areGiven ? { given: note.labels } : {})),
        ),
      );
    const [fromText, onMentions] = [scored(false), scored(true)];
    const scores = [fromText.events, onMentions.docTimeRel, onMentions["links:CONTAINS"], fromText["links:CONTAINS"]];
    return scores.map(({ f1 }) => f1.toFixed(3));
  }

  run("train", reports, "--out", "base.model");
  run("train", reports, clinic, "--out", "both.model");
  const rows = [["e3c-en only", ...figures(join(folder, "base.model")), ""]];
  const names = shuffled(
    readdirSync(clinic)
      .filter((name) => name !== "manifest.csv")
      .sort(),
    createRandom(1),
  );
  for (const size of SIZES) {
    const institution = `clinic-${size}`;
    for (const name of ["manifest.csv", ...names.slice(0, size)]) {
      cpSync(join(clinic, name), join(folder, institution, name), { recursive: true });
    }
    run("--institution", institution, "models", "import", "base.model", "--promote");
    run("--institution", institution, "ingest", "--kind", "annotations", institution);
    run("--institution", institution, "retrain");
    const candidate = await newestVersion(institution);
    const outcome = `${candidate.status}: ${candidate.reason}`;
    rows.push([`+ ${size} uploaded notes`, ...figures(join(store, "models", modelKey(candidate))), outcome]);
  }
  rows.push(["both, from scratch", ...figures(join(folder, "both.model")), ""]);
  printTable(["F1 on clinic-en dev", "events", "DocTimeRel", "CONTAINS", "CONTAINS from text", "outcome"], rows);
}

/** No corpus has 500 labelled notes, so these are case reports joined to a note's length, with predicted labels. */
async function cost(): Promise<void> {
  const models = modelsOf(shippedModelBytes("notes", "en"));
  const cases = await readTexts(join(data, "unlabelled/en.jsonl"));
  mkdirSync(join(folder, "large"));
  let words = 0;
  for (let index = 0; index < LARGE.notes; index++) {
    let text = "";
    while (countWords(text) < LARGE.words) text += `${cases.pop()}\n\n`;
    words += countWords(text);
    const labels = extractTimeline({ text, language: "en", createdAt: NOTE_DATE }, models);
    writeFileSync(join(folder, "large", `${index}.txt`), text);
    writeFileSync(join(folder, "large", `${index}.ann`), writeNoteBrat(text, labels));
  }
  run("--institution", "large", "ingest", "--kind", "annotations", "large", "--date", NOTE_DATE, "--language", "en");
  const { seconds, megabytes } = run("--institution", "large", "retrain");
  const { metrics } = await newestVersion("large");
  console.log(
    `Retraining on ${LARGE.notes} notes (${words} words, ${metrics!.heldOut!.documents} notes held out): ` +
      `${seconds.toFixed(0)} s and ${megabytes.toFixed(0)} MB, the embedded database included.`,
  );
}

async function newestVersion(institution: string) {
  const db = await openDatabase({ data: store });
  try {
    return (await versionsOf(db.orm, { institution, kind: "notes", language: "en" })).at(-1)!;
  } finally {
    await db.close();
  }
}
