// npm run bench:reviews -- DATA. What a model learns from verdicts on some of its facts, and whether the gate agrees.
import { offsetsOf } from "../lib/annotations/codePoints.ts";
import { printTable } from "../lib/cli/terminal.ts";
import type { Span } from "../lib/language/text/layout.ts";
import { createRandom, shuffled } from "../lib/learning/random.ts";
import { analysersFor } from "../lib/pipeline/registry/shippedModels.ts";
import { judge } from "../lib/pipeline/retrain/judge.ts";
import type { LabelledDocument } from "../lib/pipeline/retrain/labelledDocuments.ts";
import { notesLearner } from "../lib/pipeline/retrain/notesLearner.ts";
import type { Review } from "../lib/store/reviews/review.ts";
import { statusOf } from "../lib/timelines/assertions/status.ts";
import { extractTimeline } from "../lib/timelines/extractTimeline.ts";
import { decodeNotesModel, encodeNotesModel } from "../lib/timelines/notesModel.ts";
import { daysOfLabel, isWithin } from "../lib/timelines/scoring/labelledDates.ts";
import { factsOf } from "../lib/timelines/scoring/scoreFacts.ts";
import type { EventLabel, LabelledNote, TimelineEvent } from "../lib/timelines/timeline.ts";
import { formatDay, middleOf } from "../lib/timelines/times/calendar.ts";
import { trainNotesModel } from "../lib/timelines/trainNotesModel.ts";
import { readNotes } from "../models/noteCorpora.ts";

const [START, REVIEWED, HELD_OUT] = [60, 160, 40];
const VERDICTS_A_NOTE = [2, 10];

const data = process.argv[2];
if (!data) throw new Error("Give the data folder.");
const random = createRandom(1);
const notes = shuffled(await readNotes(data, "facts/real-en", "train"), random);
const [start, reviewed, heldOut] = [notes.splice(0, START), notes.splice(0, REVIEWED), notes.splice(0, HELD_OUT)];
const analysers = analysersFor("en");
const base = { name: "the start", bytes: encodeNotesModel(trainNotesModel(start, analysers).model) };

function reader(bytes: Uint8Array) {
  const models = { ...analysers, notes: decodeNotesModel(bytes, "The model") };
  return (note: LabelledNote) =>
    extractTimeline(note, models).mentions.filter((one): one is TimelineEvent => one.kind === "event" && !!one.domain);
}

const overlaps = (a: Span, b: Span) => a.start < b.end && b.start < a.end;
const labelAt = (note: LabelledNote, fact: TimelineEvent) =>
  factsOf(note).find((label) => overlaps(label, fact)) ?? factsOf(note).find((label) => overlaps(label, fact.phrase));

/** The fact as its label has it. What was seen at the visit has no `starts`. */
function corrected(fact: TimelineEvent, label: EventLabel, note: LabelledNote): TimelineEvent {
  const when = label.starts ?? (label.docTimeRel === "OVERLAP" ? note.createdAt : undefined);
  const days = when && daysOfLabel(when);
  const dates = !days
    ? { bestDate: null }
    : !isWithin(fact.bestDate, when) && { bestDate: formatDay(middleOf(days)), datePrecision: "day" as const };
  return { ...fact, ...label, ...dates, stopped: false };
}

/** A reviewer who knows the labels checks facts that the model found, and adds none. */
function review(note: LabelledNote, facts: TimelineEvent[]): LabelledDocument {
  const reviews = facts.map((fact) => {
    const label = labelAt(note, fact);
    const { start: startOffset, end: endOffset } = offsetsOf(note.text).toCodePoints(fact);
    const event = label ? corrected(fact, label, note) : fact;
    return { kind: "mention", startOffset, endOffset, verdict: label ? "corrected" : "rejected", outcome: { event } };
  });
  const { labels, ...unlabelled } = note;
  return { ...unlabelled, reviews: reviews as unknown as Review[] } as LabelledDocument;
}

function figures(bytes: Uint8Array): string[] {
  const read = reader(bytes);
  const found = notes.flatMap((note) => read(note).map((fact) => ({ note, fact, label: labelAt(note, fact) })));
  const real = found
    .filter(({ label }) => label)
    .map(({ note, fact, label }) => [fact, corrected(fact, label!, note)] as const);
  const share = (isRight: (fact: TimelineEvent, right: TimelineEvent) => boolean) =>
    real.filter((pair) => isRight(...pair)).length / real.length;
  return [
    real.length / found.length,
    new Set(found.filter(({ label }) => label).map(({ label }) => label)).size / notes.flatMap(factsOf).length,
    share((fact, right) => fact.domain === right.domain),
    share((fact, right) => statusOf({ ...fact, stopped: false }) === statusOf(right)),
    share((fact, right) => fact.bestDate === right.bestDate),
  ].map((figure) => figure.toFixed(3));
}

const read = reader(base.bytes);
const found = new Map([...reviewed, ...heldOut].map((note) => [note, shuffled(read(note), random)]));
const rows = [["0", ...figures(base.bytes), ""]];
for (const count of VERDICTS_A_NOTE) {
  const reviewsOf = (some: LabelledNote[]) => some.map((note) => review(note, found.get(note)!.slice(0, count)));
  const trained = notesLearner.train(reviewsOf(reviewed), base, { shouldPause: () => false, checkpoint: undefined });
  const candidate = { name: "The candidate", bytes: (trained as { model: Uint8Array }).model };
  const { passed } = await judge(
    { institution: "", kind: "notes", language: "en" },
    candidate,
    base,
    reviewsOf(heldOut),
  );
  const verdicts = reviewed.reduce((sum, note) => sum + Math.min(count, found.get(note)!.length), 0);
  rows.push([String(verdicts), ...figures(candidate.bytes), passed ? "promoted" : "rejected"]);
}
printTable(["verdicts", "precision", "recall", "domain", "status", "date", "gate"], rows);
