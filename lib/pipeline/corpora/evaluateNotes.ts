import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { readAnafora } from "../../annotations/anafora.ts";
import { type LabelFile, labelStem, pickLabelFile } from "../../annotations/labelFiles.ts";
import { readNoteCorpus } from "../../annotations/readCorpus.ts";
import { groupBy } from "../../collections.ts";
import { labelFormat } from "../../documents/batches/labelFormat.ts";
import { decodeText } from "../../documents/formats/decodeText.ts";
import { InputError, UsageError } from "../../errors.ts";
import { type FactScores, factsOf, type Question } from "../../timelines/scoring/scoreFacts.ts";
import { docTimeRelMacroF1, type NoteScores, scoreNote, totalScores } from "../../timelines/scoring/scoreNote.ts";
import type { NoteLabels } from "../../timelines/timeline.ts";

export interface NotesEvaluation {
  figures: NoteScores & { notes: number; docTimeRelMacroF1: number; facts?: FactScores };
  /** Names of the gold notes with no prediction, which count as empty, and of the predictions with no gold. */
  missing: string[];
  extra: string[];
}

/** Scores two folders of labels, pairing their notes by name. Facts are scored where both have some. */
export async function evaluateNotes(
  goldFolder: string,
  predictedFolder: string,
  questions: Question[] = [],
): Promise<NotesEvaluation> {
  const [gold, predicted] = [await readLabels(goldFolder), await readLabels(predictedFolder)];
  const missing = [...gold.keys()].filter((name) => !predicted.has(name));
  if (missing.length === gold.size)
    throw new UsageError(`No note in ${predictedFolder} has the name of one in ${goldFolder}.`);
  const scores = totalScores(
    [...gold].map(([name, labels]) => scoreNote(labels, predicted.get(name) ?? { mentions: [], links: [] })),
  );
  const hasFacts = (notes: Map<string, NoteLabels>) =>
    [...notes.values()].some((labels) => factsOf({ labels }).length > 0);
  const facts =
    hasFacts(gold) && hasFacts(predicted)
      ? await (await import("./evaluateFacts.ts")).evaluateFacts(goldFolder, predicted, questions)
      : undefined;
  return {
    figures: { notes: gold.size, ...scores, docTimeRelMacroF1: docTimeRelMacroF1(scores), ...(facts && { facts }) },
    missing,
    extra: [...predicted.keys()].filter((name) => !gold.has(name)),
  };
}

async function readLabels(folder: string): Promise<Map<string, NoteLabels>> {
  const anafora = await readAnaforaFiles(folder);
  const notes = anafora.length > 0 ? anafora : await readNoteCorpus(folder);
  if (notes.length === 0) throw new UsageError(`${folder} holds no Anafora, XMI or brat labels for notes.`);
  const byName = new Map<string, NoteLabels>();
  for (const { name, labels } of notes) {
    if (byName.has(name)) throw new UsageError(`${folder} holds two notes named ${name}: score one folder at a time.`);
    byName.set(name, labels);
  }
  return byName;
}

/** Anafora files are scored without their texts, which THYME and `predict` keep elsewhere. */
async function readAnaforaFiles(folder: string): Promise<{ name: string; labels: NoteLabels }[]> {
  const paths = await readdir(folder, { recursive: true }).catch(() => []);
  const found: LabelFile[] = [];
  for (const path of paths.filter((path) => /\.xml$/i.test(path) && !basename(path).startsWith(".")).sort()) {
    const file = { path, bytes: await readFile(join(folder, path)) };
    if (labelFormat(path, file.bytes) === "anafora") found.push(file);
  }
  return [...groupBy(found, (file) => labelStem(file.path))].map(([stem, files]) => {
    const { path, bytes } = pickLabelFile(files)!;
    try {
      return { name: basename(stem), labels: readAnafora(decodeText(bytes)) };
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${join(folder, path)}: ${error.message}`) : error;
    }
  });
}
