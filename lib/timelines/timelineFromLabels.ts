import { analyseNote } from "./analyseNote.ts";
import { assembleTimeline } from "./assembleTimeline.ts";
import { decode } from "./decoding/decode.ts";
import { type Decision, FORWARD_LABELS, linkLabel, NO_LINK } from "./decoding/problem.ts";
import { findMentions } from "./findMentions.ts";
import type { NoteModels } from "./notesModel.ts";
import { noteFeatures } from "./relations/noteFeatures.ts";
import { noteProblem } from "./relations/noteProblem.ts";
import { relationsOf } from "./relations/predictRelations.ts";
import { DOC_TIME_RELS, type Link, type Note, type NoteLabels, type Timeline } from "./timeline.ts";

const MOST_LINKS_NAMED = 50;

/**
 * The possible timeline that is closest to the labels: every labelled DocTimeRel, and as many of the links as can hold
 * together. The model fills in what the labels leave unknown.
 */
export function timelineFromLabels(note: Note, labels: NoteLabels, models: NoteModels): Timeline {
  const { notes } = models;
  const found = findMentions(
    note,
    analyseNote(note, models, notes.settings, labels.mentions),
    notes.events,
    labels.mentions,
  );
  const features = { ...noteFeatures(found, notes), candidates: [] };
  const guesses = noteProblem(features, notes).decisions;

  // A labelled DocTimeRel outweighs all the links, and one link outweighs all the model's guesses.
  const linkWeight = DOC_TIME_RELS.length * guesses.length + 1;
  const docTimes = guesses.map((guess): Decision => {
    const mention = labels.mentions[guess.source]!;
    const labelled = mention.kind === "event" ? mention.docTimeRel : undefined;
    const scores = labelled
      ? DOC_TIME_RELS.map((label) => (label === labelled ? 0 : -linkWeight * (labels.links.length + 1)))
      : guess.scores.map((score) => guess.scores.filter((other) => other < score).length);
    return { ...guess, scores };
  });
  const links = labels.links.map(({ source, type, target }): Decision => {
    const scores = Array.from({ length: FORWARD_LABELS }, (_, label): number => (label === NO_LINK ? 0 : -1));
    if (source !== target) scores[linkLabel(type, false)] = linkWeight;
    return { source, target, scores };
  });

  const problem = { mentions: features.mentions, decisions: [...docTimes, ...links], known: features.known };
  const relations = relationsOf(problem, decode(problem, { constraints: [], cycleCuts: true }));
  const timeline = assembleTimeline(found, {
    ...relations,
    links: relations.links.map((link) => ({ ...link, score: null })),
  });
  const keyOf = ({ source, type, target }: Link) => `${source} ${type} ${target}`;
  const kept = new Set(timeline.links.map(keyOf));
  const dropped = labels.links.filter((link) => !kept.has(keyOf(link)));
  if (dropped.length > 0) timeline.warnings.push(droppedWarning(dropped, labels));
  return timeline;
}

function droppedWarning(dropped: Link[], { mentions }: NoteLabels): string {
  const place = (mention: number) => `${mentions[mention]!.start}-${mentions[mention]!.end}`;
  const names = dropped
    .slice(0, MOST_LINKS_NAMED)
    .map(({ source, type, target }) => `${place(source)} ${type} ${place(target)}`);
  if (dropped.length > names.length) names.push(`and ${dropped.length - names.length} more`);
  return `These labelled links contradict other labels or the dates, and were left out of the timeline: ${names.join(", ")}.`;
}
