import { CIRCUMSTANCE } from "../../language/packs/assertionCues.ts";
import { findCircumstances } from "../../language/words/findCues.ts";
import { type CuedNote, isHeading, isNominal, isTensed, topicAt } from "../events/cuedNote.ts";
import { createReaches, mark, markAhead, markBackward, REACH, type Reaches } from "./reach.ts";

/** Which tokens are said to be planned ("consented to"), past ("s/p") or the cause of an allergy. */
export function circumstanceReaches(note: CuedNote): Record<"planned" | "past" | "allergen", Reaches> {
  const { tokens, sentences, sections, language } = note;
  const [planned, past, allergen] = [createReaches(note), createReaches(note), createReaches(note)];
  const { bits, ends } = findCircumstances(tokens, language);
  for (let i = 0; i < tokens.length; i++) {
    const has = (bit: number) => (bits[i]! & bit) !== 0;
    const isFuture = tokens[i]!.form === "future";
    if (bits[i] === 0 && !isFuture) continue;
    if (has(CIRCUMSTANCE.plansNext) || isFuture) markAhead(note, planned, i, ends[i]!);
    if (has(CIRCUMSTANCE.plansLast)) markBackward(note, planned, i, ends[i]!);
    if (has(CIRCUMSTANCE.pastNext)) markAhead(note, past, i, ends[i]!);
    if (has(CIRCUMSTANCE.allergyNext)) markAhead(note, allergen, i, ends[i]!);
    if (has(CIRCUMSTANCE.allergyLast) && tokens[i - 1] && isNominal(tokens[i - 1]!))
      mark(allergen, i - 1, REACH.BACKWARD, i, ends[i]!);
  }
  let heading = 0;
  for (const [index, { firstToken, endToken, section }] of sentences.entries()) {
    if (section !== sentences[index - 1]?.section && isHeading(note, firstToken)) heading = firstToken;
    if (topicAt(note, firstToken) !== "allergies" || tokens[heading]!.start < sections[section]!.start) continue;
    // A later sentence with a verb may have moved on: "Allergies: latex. Takes aspirin."
    const movesOn = index > tokens[heading]!.sentence + 1 && tokens.slice(firstToken, endToken).some(isTensed);
    for (let i = firstToken; i < endToken; i++)
      mark(allergen, i, movesOn ? REACH.BEYOND : REACH.FIELD, heading, heading + 1);
  }
  return { planned, past, allergen };
}
