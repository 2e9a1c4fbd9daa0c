import { PACKS } from "../../language/languages.ts";
import { CUE } from "../../language/packs/assertionCues.ts";
import { type CuedNote, hasCue, isNominal, isWord, kindAt, namesEvent } from "./cuedNote.ts";
import type { EventTokens } from "./eventTokens.ts";

const MOST_MODIFIERS = 5;
const NEGATING = CUE.denies | CUE.deniesList | CUE.not | CUE.absent;
const NOT_A_MODIFIER = NEGATING | CUE.hedgesNext | CUE.hedgesLast | CUE.supposes | CUE.turn | CUE.outsidePhrase;

/**
 * The words that name an event: its whole term, or its head, with the modifiers that say which kind it is ("low back pain", "cancer du
 * sein"), but without determiners, doses, cues, or the heads of other events.
 */
export function phraseOf(
  note: CuedNote,
  { first, last, head }: EventTokens,
  isEvent: Uint8Array,
): Omit<EventTokens, "head"> {
  const { tokens, language, termAt } = note;
  const isFree = (i: number) => tokens[i]?.sentence === tokens[first]!.sentence && !isEvent[i];
  const modifies = (i: number) => isFree(i) && canModify(note, i);
  const isNumbered = (i: number) =>
    isFree(i) && isFree(i + 1) && isWord(note, i, "numbered") && /^[\dIV]+$/.test(tokens[i + 1]!.text);
  const isEponym = (i: number) => modifies(i) && isWord(note, i + 1, "possessive") && /^\p{Lu}/u.test(tokens[i]!.text);
  const { syntax, reportingWords } = PACKS[language];
  const { adjectivesFollow } = syntax;

  const term = termAt[head]?.concept.domain ? termAt[head] : undefined;
  let [start, end] = [Math.min(first, term?.first ?? first), Math.max(last, term?.last ?? last)];
  if (!isThing(note, head) && !isThing(note, last)) return { first: start, last: end };
  while (!adjectivesFollow && first - start < MOST_MODIFIERS) {
    if (isNumbered(start - 2) || isEponym(start - 2)) start -= 2;
    else if (modifies(start - 1)) start--;
    else break;
  }
  // The complement of "history" or "signs" is an event of its own.
  let takesComplement = !hasCue(note, end, CUE.transparent);
  // Mistagged as a noun, "Denies" would take "vision" into its phrase, which would then seem to have happened.
  const isReporting = !adjectivesFollow && reportingWords.has(tokens[last]!.lower);
  while (!isReporting && end - last < MOST_MODIFIERS) {
    const next = end + 1;
    if (isNumbered(next)) end += 2;
    else if (modifies(next) && (isNominal(tokens[next]!) !== adjectivesFollow || /^\p{Lu}$/u.test(tokens[next]!.text)))
      end++;
    else if (takesComplement && isFree(next) && hasCue(note, next, CUE.of)) {
      let noun = next + (tokens[next + 1]?.tag === "DET" ? 2 : 1);
      while (modifies(noun) && !isThing(note, noun)) noun++;
      if (!modifies(noun)) break;
      end = isNumbered(noun) ? noun + 1 : noun;
      takesComplement = false;
    } else break;
  }
  return { first: start, last: end };
}

function isThing(note: CuedNote, i: number): boolean {
  return isNominal(note.tokens[i]!) || namesEvent(note, i) || kindAt(note, i) === "anatomy";
}

function canModify(note: CuedNote, i: number): boolean {
  const { tag, relation, text } = note.tokens[i]!;
  const kind = kindAt(note, i);
  if (hasCue(note, i, NOT_A_MODIFIER) || kind === "person" || kind === "report" || !/^\p{L}/u.test(text)) return false;
  if (kind === "unit") return isWord(note, i, "timeOfDay") && namesEvent(note, i + 1);
  return isThing(note, i) || tag === "ADJ" || relation === "amod" || kind === "qualifier";
}
