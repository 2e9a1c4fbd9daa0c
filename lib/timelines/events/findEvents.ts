import type { AnalysedText } from "../../language/analysedText.ts";
import { createFeatures } from "../../learning/features.ts";
import { bestClass, scoreClasses } from "../../learning/weights.ts";
import {
  ASSERTIONS,
  type Assertion,
  assertionFeatures,
  findScopes,
  settledValue,
} from "../assertions/assertionFeatures.ts";
import type { EventLabel, EventMention } from "../timeline.ts";
import { detectionContext, detectionFeatures, isCandidate } from "./detectionFeatures.ts";
import type { EventModel } from "./eventModel.ts";
import { type EventTokens, eventAt, tokensOfLabel } from "./eventTokens.ts";
import { phraseOf } from "./phrase.ts";
import { isNominal, kindAt, namesEvent, type Reading, readNote } from "./reading.ts";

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
  const reading = readNote(analysed);
  const events = given ? given.map((label) => tokensOfLabel(reading, label)) : detect(reading, model);
  const isEvent = new Uint8Array(tokens.length);
  for (const { first, last } of events) isEvent.fill(1, first, last + 1);
  const scopes = findScopes(reading);

  function predict<Name extends Assertion>(name: Name, head: number): (typeof ASSERTIONS)[Name][number] {
    const settled = settledValue(reading, scopes[name], head);
    if (settled !== undefined) return ASSERTIONS[name][settled]!;
    assertionFeatures(reading, scopes[name], head, features);
    scoreClasses(model.layers[name], features, scores);
    return ASSERTIONS[name][bestClass(scores, ASSERTIONS[name].length)]!;
  }

  return events.map((event, n) => {
    const { first, last, head } = event;
    const label: EventLabel = given?.[n] ?? { kind: "event", start: tokens[first]!.start, end: tokens[last]!.end };
    const phrase = phraseOf(reading, event, isEvent);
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
function isNamedEvent(reading: Reading, i: number): boolean {
  const { tokens, sentences, sections } = reading;
  const [token, next] = [tokens[i]!, tokens[i + 1]];
  const isHeading = token.end <= (sections[sentences[token.sentence]!.section]?.heading.end ?? 0);
  const isModifier =
    next?.sentence === token.sentence && (isNominal(next) || next.text === ":") && kindAt(reading, i + 1) !== "unit";
  return namesEvent(reading, i) && !isHeading && !isModifier;
}

function detect(reading: Reading, model: EventModel): EventTokens[] {
  const context = detectionContext(reading, model.clusters);
  const events: EventTokens[] = [];
  for (let i = 0; i < reading.tokens.length; i++) {
    if (!isCandidate(reading.tokens[i]!)) continue;
    detectionFeatures(context, i, features);
    scoreClasses(model.layers.detection, features, scores);
    if (scores[1]! - scores[0]! + (isNamedEvent(reading, i) ? NAMED_EVENT_BONUS : 0) <= 0) continue;
    events.push(eventAt(reading, i));
    i = events.at(-1)!.last;
  }
  return events;
}
