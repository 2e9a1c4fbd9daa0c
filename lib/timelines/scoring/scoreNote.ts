import { type Counts, type Scores, scoresOf, sumCounts } from "../../learning/scores.ts";
import {
  DOC_TIME_RELS,
  type DocTimeRel,
  type EventLabel,
  LINK_TYPES,
  type Link,
  type LinkType,
  type MentionLabel,
  type NoteLabels,
  type TimeLabel,
} from "../timeline.ts";
import { temporalClosure } from "./temporalClosure.ts";

/** The share of gold time values that are right is the recall of `timeValues`. */
export const MEASURES = [
  "events",
  "negated",
  "modality",
  "subject",
  "times",
  "timeValues",
  "docTimeRel",
  ...DOC_TIME_RELS.map((label) => `docTimeRel:${label}` as const),
  "links",
  ...LINK_TYPES.map((type) => `links:${type}` as const),
] as const;

export type Measure = (typeof MEASURES)[number];
export type NoteCounts = Record<Measure, Counts>;
export type NoteScores = Record<Measure, Required<Counts> & Scores>;

/** Scores as Clinical TempEval does: mentions match by exact span, and links count under temporal closure. */
export function scoreNote(gold: NoteLabels, predicted: NoteLabels): NoteCounts {
  const ids = new Map<string, number>();
  const idOf = (mention: MentionLabel) => {
    const span = (mention.pieces ?? [mention]).map(({ start, end }) => `${start},${end}`).join(";");
    return ids.get(span) ?? ids.set(span, ids.size).size - 1;
  };
  const view = ({ mentions, links }: NoteLabels) => ({
    events: mentions.flatMap((mention) => (mention.kind === "event" ? [{ ...mention, id: idOf(mention) }] : [])),
    times: mentions.flatMap((mention) => (mention.kind === "time" ? [{ ...mention, id: idOf(mention) }] : [])),
    links: links.map(({ source, type, target }) => ({
      source: idOf(mentions[source]!),
      type,
      target: idOf(mentions[target]!),
    })),
  });
  const [reference, system] = [view(gold), view(predicted)];
  const events = (property: keyof EventLabel, only?: string) =>
    countProperty(reference.events, system.events, property, only);
  const times = (property: keyof TimeLabel) => countProperty(reference.times, system.times, property);
  const ofType = (links: Link[], type: LinkType) => links.filter((link) => link.type === type);

  return {
    events: events("kind"),
    negated: events("polarity", "NEG"),
    modality: events("modality"),
    subject: events("subject"),
    times: times("kind"),
    timeValues: times("value"),
    docTimeRel: events("docTimeRel"),
    links: countLinks(reference.links, system.links),
    ...Object.fromEntries([
      ...DOC_TIME_RELS.map((label) => [`docTimeRel:${label}`, events("docTimeRel", label)]),
      // The official scorer closes each type by itself when it reports that type.
      ...LINK_TYPES.map((type) => [
        `links:${type}`,
        countLinks(ofType(reference.links, type), ofType(system.links, type)),
      ]),
    ]),
  };
}

/** Micro-averages over notes. */
export function totalScores(notes: readonly NoteCounts[]): NoteScores {
  const totals = MEASURES.map((measure) => {
    const counts = sumCounts(notes.map((note) => note[measure]));
    return [measure, { ...counts, ...scoresOf(counts) }];
  });
  return Object.fromEntries(totals);
}

/** The mean F1 of the DocTimeRel labels that occur, in gold or in the predictions. */
export function docTimeRelMacroF1(scores: NoteScores): number {
  const ofLabel = (label: DocTimeRel) => scores[`docTimeRel:${label}`];
  const occurring = DOC_TIME_RELS.map(ofLabel).filter(({ gold, predicted }) => gold + predicted > 0);
  return occurring.length === 0 ? 1 : occurring.reduce((sum, { f1 }) => sum + f1, 0) / occurring.length;
}

/** A gold mention without the property is unknown, so nothing that is predicted for it is right or wrong. */
function countProperty<Label extends { id: number }>(
  gold: Label[],
  predicted: Label[],
  property: keyof Label,
  only?: string,
): Counts {
  const unknown = new Set(gold.filter((label) => label[property] === undefined).map(({ id }) => id));
  for (const label of gold) if (label[property] !== undefined) unknown.delete(label.id);
  const values = (labels: Label[]) =>
    new Set(
      labels
        .filter((label) => label[property] !== undefined && !unknown.has(label.id))
        .filter((label) => only === undefined || label[property] === only)
        .map((label) => `${label.id} ${label[property]}`),
    );
  const [expected, found] = [values(gold), values(predicted)];
  return {
    gold: expected.size,
    predicted: found.size,
    correct: [...found].filter((value) => expected.has(value)).length,
  };
}

function countLinks(goldLinks: Link[], predictedLinks: Link[]): Counts {
  const distinct = (links: Link[]) => [...new Map(links.map((link) => [meaningOf(link), link])).values()];
  const [gold, predicted] = [distinct(goldLinks), distinct(predictedLinks)];
  return {
    gold: gold.length,
    predicted: predicted.length,
    correct: predicted.filter(temporalClosure(gold)).length,
    found: gold.filter(temporalClosure(predicted)).length,
  };
}

/** Only BEFORE and CONTAINS have a direction in the scorer's table, so any other link counts once for both ways. */
function meaningOf({ source, type, target }: Link): string {
  const isDirected = type === "BEFORE" || type === "CONTAINS";
  return isDirected || source < target ? `${source} ${type} ${target}` : `${target} ${type} ${source}`;
}
