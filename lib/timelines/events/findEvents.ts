import type { AnalysedText } from "../../language/analysedText.ts";
import { createFeatures } from "../../learning/features.ts";
import { bestClass, scoreClasses } from "../../learning/weights.ts";
import {
  ASSERTIONS,
  type Assertion,
  assertionFeatures,
  findReaches,
  settledValue,
} from "../assertions/assertionFeatures.ts";
import type { EventLabel, EventMention } from "../timeline.ts";
import { type CuedNote, cuedNote, isNominal, kindAt, namesEvent } from "./cuedNote.ts";
import { detectionContext, detectionFeatures, isCandidate } from "./detectionFeatures.ts";
import type { EventModel } from "./eventModel.ts";
import { type EventTokens, eventAt, tokensOfLabel } from "./eventTokens.ts";
import { phraseOf } from "./phrase.ts";

/** Leans toward events that the word lists know, for styles of note that training never saw. */
const NAMED_EVENT_BONUS = 70;

const features = createFeatures();
const scores = new Float64Array(ASSERTIONS.modality.length);

/**
 * The events of a note, in text order. With `given`, exactly those events in their order: each keeps the properties
 * that it has, and gets the others from the model.
 */
export function findEvents(analysed: AnalysedText, model: EventModel, given?: readonly EventLabel[]): EventMention[] {
  const { tokens } = analysed;
  if (tokens.length === 0) {
    const usual = { polarity: "POS", modality: "ACTUAL", subject: "PATIENT" } as const;
    return (given ?? []).map((label) => ({ ...usual, ...label, phrase: { start: label.start, end: label.end } }));
  }
  const note = cuedNote(analysed);
  const events = given ? given.map((label) => tokensOfLabel(note, label)) : detect(note, model);
  const isEvent = new Uint8Array(tokens.length);
  for (const { first, last } of events) isEvent.fill(1, first, last + 1);
  const reaches = findReaches(note);

  function predict<Name extends Assertion>(name: Name, head: number): (typeof ASSERTIONS)[Name][number] {
    const settled = settledValue(note, reaches[name], head);
    if (settled !== undefined) return ASSERTIONS[name][settled]!;
    assertionFeatures(note, reaches[name], head, features);
    scoreClasses(model.layers[name], features, scores);
    return ASSERTIONS[name][bestClass(scores, ASSERTIONS[name].length)]!;
  }

  return events.map((event, n) => {
    const { first, last, head } = event;
    const label: EventLabel = given?.[n] ?? { kind: "event", start: tokens[first]!.start, end: tokens[last]!.end };
    const phrase = phraseOf(note, event, isEvent);
    return {
      ...label,
      phrase: { start: Math.min(phrase.start, label.start), end: Math.max(phrase.end, label.end) },
      polarity: label.polarity ?? predict("polarity", head),
      modality: label.modality ?? predict("modality", head),
      subject: label.subject ?? predict("subject", head),
    };
  });
}

/** A known finding, procedure or drug that does not just modify the next word, as "cancer" does in "cancer screening". */
function isNamedEvent(note: CuedNote, i: number): boolean {
  const { tokens, sentences, sections } = note;
  const [token, next] = [tokens[i]!, tokens[i + 1]];
  const isHeading = token.end <= (sections[sentences[token.sentence]!.section]?.heading.end ?? 0);
  const isModifier =
    next?.sentence === token.sentence && (isNominal(next) || next.text === ":") && kindAt(note, i + 1) !== "unit";
  return namesEvent(note, i) && !isHeading && !isModifier;
}

function detect(note: CuedNote, model: EventModel): EventTokens[] {
  const context = detectionContext(note, model.clusters);
  const events: EventTokens[] = [];
  for (let i = 0; i < note.tokens.length; i++) {
    if (!isCandidate(note.tokens[i]!)) continue;
    detectionFeatures(context, i, features);
    scoreClasses(model.layers.detection, features, scores);
    if (scores[1]! - scores[0]! + (isNamedEvent(note, i) ? NAMED_EVENT_BONUS : 0) <= 0) continue;
    events.push(eventAt(note, i));
    i = events.at(-1)!.last;
  }
  return events;
}
