import { withFields } from "../../collections.ts";
import type { Span } from "../../language/text/layout.ts";
import { bestClass, scoreClasses } from "../../learning/weights.ts";
import { conceptNamed } from "../../terminology/conceptNamed.ts";
import { conceptOfPhrase } from "../../terminology/conceptOfPhrase.ts";
import { verdictOn } from "../assertions/assertionFeatures.ts";
import { cueOfAssertion, cueReaching } from "../assertions/findCue.ts";
import type { AnalysedNote } from "../assertions/findReaches.ts";
import { namesLack } from "../assertions/negation.ts";
import { REACH } from "../assertions/reach.ts";
import type { EventLabel, EventMention } from "../timeline.ts";
import { isWord, namesEvent } from "./cuedNote.ts";
import { detectEvents } from "./detectEvents.ts";
import type { EventModel } from "./eventModel.ts";
import { type EventTokens, tokensOfLabel } from "./eventTokens.ts";
import { phraseOf } from "./phrase.ts";
import { decideInTurn, labelledValues, PROPERTIES, type Property, VALUES } from "./properties.ts";

/** Taken from the score of the usual value, so that a close call finds a fact, but does not say that it happened. */
const CAUTION: Record<Property, number> = { domain: 20, polarity: 15, modality: 40, subject: 30 };
/** Corpora label even "possible stroke" unevenly, so labels must be of one mind to overrule a rule on a known fact. */
const RULE_BONUS = 60;

/**
 * The events of a note, in text order. With `given`, exactly those events in their order: each keeps the properties
 * that it has, and gets the others from the model.
 */
export function findEvents(note: AnalysedNote, model: EventModel, given?: readonly EventLabel[]): EventMention[] {
  const { tokens, terminology } = note;
  if (tokens.length === 0) {
    const usual = { polarity: "POS", modality: "ACTUAL", subject: "PATIENT" } as const;
    return (given ?? []).map((label) => ({ ...usual, ...label, phrase: { start: label.start, end: label.end } }));
  }
  const events = given ? given.map((label) => tokensOfLabel(note, label)) : detectEvents(note, model.detection);
  const isEvent = new Uint8Array(tokens.length);
  for (const { first, last } of events) isEvent.fill(1, first, last + 1);
  const decided = Object.fromEntries(
    PROPERTIES.map((property) => [property, decide(note, events, property, model, given)]),
  ) as Record<Property, number[]>;

  for (const [n, { head }] of events.entries()) {
    if (decided.domain[n] === 0 && !given && carriesDrug(note, head, isEvent))
      decided.domain[n] = VALUES.domain.indexOf("drug");
  }
  // "Afebrile" is coded as fever. Labels may call the word affirmed, but as a fact it can only be denied.
  for (const [n, { head }] of events.entries()) {
    if (decided.domain[n] === 0 || decided.polarity[n]! > 0 || !namesLack(note, head)) continue;
    const label = given?.[n];
    if (!label?.polarity) decided.polarity[n] = VALUES.polarity.indexOf("NEG");
    else if (!label.domain) decided.domain[n] = 0;
  }

  function cueOf(n: number, head: number): Span | undefined {
    const assertion = (["subject", "polarity", "modality"] as const).find((each) => decided[each][n]! > 0);
    if (assertion) return cueOfAssertion(note, assertion, decided[assertion][n]!, head, model[assertion].weights);
    return VALUES.domain[decided.domain[n]!] === "allergy"
      ? cueReaching(note, "allergen", head, REACH.BEYOND)
      : undefined;
  }

  return events.map((event, n) => {
    const { first, last, head } = event;
    const label: EventLabel = given?.[n] ?? { kind: "event", start: tokens[first]!.start, end: tokens[last]!.end };
    const phrase = phraseOf(note, event, isEvent);
    const domain = VALUES.domain[decided.domain[n]!];
    const concept =
      domain &&
      ((label.name && conceptNamed(terminology, label.name)) ||
        conceptOfPhrase(terminology, note, note.terms, withFields(phrase, { head, domain })));
    const cue = cueOf(n, head);
    return withFields(label, {
      phrase: {
        start: Math.min(tokens[phrase.first]!.start, label.start),
        end: Math.max(tokens[phrase.last]!.end, label.end),
      },
      polarity: VALUES.polarity[decided.polarity[n]!]!,
      modality: VALUES.modality[decided.modality[n]!]!,
      subject: VALUES.subject[decided.subject[n]!]!,
      ...(domain && { domain }),
      ...(concept && { concept: { id: concept.id, name: concept.name } }),
      ...(cue && { cue }),
    });
  });
}

/** "Captopril therapy" and "steroid pulse therapy" are the drug, though "therapy" alone is no fact. */
function carriesDrug(note: AnalysedNote, head: number, isEvent: Uint8Array): boolean {
  let i = head;
  while (isWord(note, i, "carrying")) i--;
  const term = note.termAt[i];
  return (
    i < head &&
    term?.isSure === true &&
    term.concept.domain === "drug" &&
    !isEvent.subarray(term.first, head).includes(1)
  );
}

function decide(
  note: AnalysedNote,
  events: EventTokens[],
  property: Property,
  model: EventModel,
  given: readonly EventLabel[] = [],
) {
  const { weights, clusters } = model[property];
  const labelled = labelledValues(given, property);
  const scores = new Float64Array(weights.classes);
  return decideInTurn(note, events, property, clusters, (event, featuresOf) => {
    if (labelled[event]! >= 0) return labelled[event]!;
    scoreClasses(weights, featuresOf(), scores);
    scores[0]! -= CAUTION[property];
    const { head } = events[event]!;
    const verdict = property === "domain" ? 0 : verdictOn(note, property, head);
    if (verdict > 0 && namesEvent(note, head)) scores[verdict]! += RULE_BONUS;
    return bestClass(scores);
  });
}
