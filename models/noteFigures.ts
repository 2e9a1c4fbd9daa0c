import { extractTimeline } from "../lib/timelines/extractTimeline.ts";
import type { NoteModels } from "../lib/timelines/notesModel.ts";
import {
  docTimeRelMacroF1,
  type NoteCounts,
  type NoteScores,
  scoreNote,
  totalScores,
} from "../lib/timelines/scoring/scoreNote.ts";
import type { LabelledNote } from "../lib/timelines/timeline.ts";

/** A note's counts with its mentions given, and from its raw text. */
export interface NoteResult {
  given: NoteCounts;
  raw: NoteCounts;
}

const FIGURES: [string, (given: NoteScores, raw: NoteScores) => number][] = [
  ["CONTAINS, mentions given", (given) => given["links:CONTAINS"].f1],
  ["All links, mentions given", (given) => given.links.f1],
  ["DocTimeRel, mentions given", (given) => given.docTimeRel.f1],
  ["DocTimeRel macro-F1, mentions given", docTimeRelMacroF1],
  ["AFTER, mentions given", (given) => given["docTimeRel:AFTER"].f1],
  ["Event spans", (_, raw) => raw.events.f1],
  ["Negated events", (_, raw) => raw.negated.f1],
  ["Time spans", (_, raw) => raw.times.f1],
  ["Share of gold time values right", (_, raw) => raw.timeValues.recall],
  ["DocTimeRel from raw text", (_, raw) => raw.docTimeRel.f1],
  ["CONTAINS from raw text", (_, raw) => raw["links:CONTAINS"].f1],
  ["All links from raw text", (_, raw) => raw.links.f1],
];

export function resultOf(note: LabelledNote, models: NoteModels): NoteResult {
  return {
    given: scoreNote(note.labels, extractTimeline(note, models, { given: note.labels })),
    raw: scoreNote(note.labels, extractTimeline(note, models)),
  };
}

/** A row for each measure: its name, and its figure for each corpus. */
export function figureRows(corpora: NoteResult[][]): string[][] {
  const totals = corpora.map(
    (results) => [totalScores(results.map(({ given }) => given)), totalScores(results.map(({ raw }) => raw))] as const,
  );
  return FIGURES.map(([name, figure]) => [name, ...totals.map((total) => figure(...total).toFixed(3))]);
}
