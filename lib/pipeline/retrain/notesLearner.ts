import { readNoteCorpus } from "../../annotations/readCorpus.ts";
import { present } from "../../collections.ts";
import { type Counts, sumCounts } from "../../learning/scores.ts";
import { packagePath } from "../../packagePath.ts";
import { extractTimeline } from "../../timelines/extractTimeline.ts";
import { encodeNotesModel, type NoteModels } from "../../timelines/notesModel.ts";
import { scoreChecked } from "../../timelines/scoring/scoreChecked.ts";
import { scoreNote } from "../../timelines/scoring/scoreNote.ts";
import type { LabelledNote, MentionLabel, NoteLabels } from "../../timelines/timeline.ts";
import { trainNotesModel } from "../../timelines/trainNotesModel.ts";
import { decodeModel } from "../registry/loadModel.ts";
import { analysersFor } from "../registry/shippedModels.ts";
import { checkedNote } from "../review/asLabels.ts";
import type { FigureCounts } from "./compareModels.ts";
import type { LabelledDocument } from "./labelledDocuments.ts";
import type { Learner, NamedBytes } from "./learner.ts";

export const notesLearner: Learner = {
  guards: ["negation", "plans"],
  train(documents, base, options) {
    const models = modelsOf(base);
    const trained = trainNotesModel(
      documents.map((document) => asNote(document, models)),
      models,
      { ...options, base: models.notes },
    );
    return "model" in trained ? { model: encodeNotesModel(trained.model) } : trained;
  },
  settingsOf: (file) => modelsOf(file).notes.settings,
  score(file, documents) {
    const models = modelsOf(file);
    return documents.map((document) => heldOutCounts(document, models));
  },
  async scoreRegression(file, language) {
    const models = modelsOf(file);
    const notes = await readNoteCorpus(packagePath("models", "regression", `notes-${language}`));
    return notes.map((note) => regressionCounts(note, models));
  },
};

function modelsOf({ bytes, name }: NamedBytes): NoteModels {
  const notes = decodeModel("notes", bytes, name);
  return { ...analysersFor(notes.language), notes };
}

function noteOf({ name, text, language, blocks, dateOrder, createdAt, documentCreatedAt }: LabelledDocument) {
  return {
    name,
    text,
    language,
    blocks,
    createdAt: createdAt ?? documentCreatedAt ?? undefined,
    dateOrder: dateOrder ?? undefined,
  };
}

function asNote(document: LabelledDocument, models: NoteModels): LabelledNote {
  const note = noteOf(document);
  if ("labels" in document) return { ...note, labels: document.labels as NoteLabels };
  return { ...note, ...checkedNote(note.text, extractTimeline(note, models), document.reviews) };
}

/** A note with no event or no link says nothing of that layer. */
function heldOutCounts(document: LabelledDocument, models: NoteModels): FigureCounts {
  if ("reviews" in document) {
    const timeline = extractTimeline(noteOf(document), models);
    const { labels, checked } = checkedNote(document.text, timeline, document.reviews);
    return { reviews: scoreChecked(labels, checked, timeline) };
  }
  const note = asNote(document, models);
  const { labels } = note;
  const fromText = scoreNote(labels, extractTimeline(note, models));
  const onSpans = predictOnSpans(note, models);
  const given = scoreNote(labels, onSpans);
  const ifLinked = (counts: Counts) => (labels.links.length > 0 ? counts : undefined);
  return {
    events: fromText.events.gold > 0 ? fromText.events : undefined,
    domain: domainCounts(labels, onSpans),
    "modality and subject": sumCounts([given.modality, given.subject]),
    polarity: polarityCounts(labels, given.negated),
    negation: given.negated,
    DocTimeRel: given.docTimeRel,
    plans: given["docTimeRel:AFTER"],
    CONTAINS: ifLinked(given["links:CONTAINS"]),
    links: ifLinked(given.links),
  };
}

/** `predicted` has the labels' own mentions. A note with no domain says nothing of them. */
function domainCounts(labels: NoteLabels, predicted: NoteLabels): Counts | undefined {
  const domainsOf = ({ mentions }: NoteLabels) =>
    mentions.map((mention) => (mention.kind === "event" ? mention.domain : undefined));
  const [gold, found] = [domainsOf(labels), domainsOf(predicted)];
  const correct = gold.filter((domain, index) => domain && domain === found[index]).length;
  return gold.some(Boolean) ? { gold: present(gold).length, predicted: present(found).length, correct } : undefined;
}

/** Every missed or spurious negation is one event with the wrong polarity. */
function polarityCounts({ mentions }: NoteLabels, negated: Counts): Counts {
  const labelled = mentions.filter((mention) => mention.kind === "event" && mention.polarity).length;
  const wrong = negated.gold + negated.predicted - 2 * negated.correct;
  return { gold: labelled, predicted: labelled, correct: Math.max(0, labelled - wrong) };
}

/** Only what holds under any labelling convention, so that an institution's own is not taken for forgetting. */
function regressionCounts(note: LabelledNote, models: NoteModels): FigureCounts {
  const given = scoreNote(datesOf(note.labels), datesOf(predictOnSpans(note, models)));
  const found = extractTimeline(note, models).mentions.flatMap((mention) =>
    mention.kind === "event" ? [mention.phrase] : [],
  );
  const events = note.labels.mentions.filter(({ kind }) => kind === "event");
  const correct = events.filter(({ start, end }) => found.some((span) => span.start < end && start < span.end)).length;
  return {
    "events found": { gold: events.length, predicted: events.length, correct },
    negation: given.negated,
    plans: given["docTimeRel:AFTER"],
    dates: given["links:CONTAINS"],
    subject: given.subject,
  };
}

function datesOf({ mentions, links }: NoteLabels): NoteLabels {
  const isTime = (index: number) => mentions[index]!.kind === "time";
  return { mentions, links: links.filter(({ source, target }) => isTime(source) && !isTime(target)) };
}

/** The labelled events are given without their properties, which would otherwise be copied. */
function predictOnSpans(note: LabelledNote, models: NoteModels): NoteLabels {
  const bare = ({ kind, start, end, pieces }: MentionLabel) => ({ kind, start, end, ...(pieces && { pieces }) });
  const mentions = note.labels.mentions.map((mention) => (mention.kind === "event" ? bare(mention) : mention));
  return extractTimeline(note, models, { given: { mentions, links: [] } });
}
