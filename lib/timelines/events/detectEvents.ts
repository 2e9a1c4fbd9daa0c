import { createFeatures } from "../../learning/features.ts";
import { scoreClasses } from "../../learning/weights.ts";
import { type CuedNote, isHeading, isNominal, kindAt, namesEvent } from "./cuedNote.ts";
import { detectionContext, detectionFeatures, isCandidate } from "./detectionFeatures.ts";
import type { EventModel } from "./eventModel.ts";
import { type EventTokens, eventAt } from "./eventTokens.ts";
import type { KnownTerm } from "./knownTerms.ts";

/** Leans toward events that the word lists know, for styles of note that training never saw. */
const NAMED_EVENT_BONUS = 70;

/** The events that the classifier finds, and one for each known term that it passes over. */
export function detectEvents(note: CuedNote, { weights, clusters }: EventModel["detection"]): EventTokens[] {
  const context = detectionContext(note, clusters);
  const [features, scores] = [createFeatures(), new Float64Array(2)];
  const margins = new Float64Array(note.tokens.length).fill(Number.NEGATIVE_INFINITY);
  const isHead = new Uint8Array(note.tokens.length);
  for (let i = 0, previous = -1; i < note.tokens.length; i++) {
    if (!isCandidate(note, i)) continue;
    detectionFeatures(context, i, previous, features);
    scoreClasses(weights, features, scores);
    const isNamed = note.kinds[i] !== 0 && namesEvent(note, i) && standsAlone(note, i);
    margins[i] = scores[1]! - scores[0]! + (isNamed ? NAMED_EVENT_BONUS : 0);
    if (margins[i]! <= 0) continue;
    isHead[i] = 1;
    previous = i;
    i = eventAt(note, i).last;
  }
  for (const term of note.terms) if (term.isSure && term.concept.domain) keepOneHead(note, term, margins, isHead);
  const events: EventTokens[] = [];
  for (let i = 0; i < isHead.length; i++)
    if (isHead[i] && i > (events.at(-1)?.last ?? -1)) events.push(eventAt(note, i));
  return events;
}

/** A term is one event: "insulin" is none in "insulin dependent diabetes". */
function keepOneHead(note: CuedNote, term: KnownTerm, margins: Float64Array, isHead: Uint8Array): void {
  const { first, last, concept } = term;
  const isFound = isHead.subarray(first, last + 1).includes(1);
  if (isFound && note.tokens.slice(first, last).some(({ tag, text }) => tag === "CCONJ" || text === "/")) return;
  // A case report names many tests and methods in passing, which its annotators take for no events.
  const isInPassing = note.style === 1 && concept.domain !== "condition" && concept.domain !== "drug";
  if (!isFound && (isInPassing || !(standsAlone(note, last) || isUnclaimedDrug(note, term, isHead)))) return;
  let best = term.head;
  for (let i = first; i <= last; i++) if (margins[i]! > margins[best]!) best = i;
  isHead.fill(0, first, last + 1)[best] = 1;
}

/** "The prednisone dose was raised": the words that the drug modifies are no event, so it would be lost. */
function isUnclaimedDrug(note: CuedNote, { last, concept }: KnownTerm, isHead: Uint8Array): boolean {
  const { tokens } = note;
  if (concept.domain !== "drug" || isHeading(note, last)) return false;
  for (let i = last + 1; tokens[i]?.sentence === tokens[last]!.sentence && isNominal(tokens[i]!); i++)
    if (isHead[i]) return false;
  return true;
}

/** False for a heading, and for a word that only modifies the next, as "cancer" does in "cancer screening". */
function standsAlone(note: CuedNote, i: number): boolean {
  const [token, next] = [note.tokens[i]!, note.tokens[i + 1]];
  const isModifier =
    next?.sentence === token.sentence && (isNominal(next) || next.text === ":") && kindAt(note, i + 1) !== "unit";
  return !isHeading(note, i) && !isModifier;
}
