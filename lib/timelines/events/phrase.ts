import { PACKS } from "../../language/languages.ts";
import { CUE } from "../../language/packs/assertionCues.ts";
import type { Span } from "../../language/text/layout.ts";
import type { EventTokens } from "./eventTokens.ts";
import { hasCue, isNominal, isWord, kindAt, namesEvent, type Reading } from "./reading.ts";

const MOST_MODIFIERS = 5;
const NEGATING = CUE.denies | CUE.deniesList | CUE.not | CUE.absent;
const NOT_A_MODIFIER = NEGATING | CUE.hedgesNext | CUE.hedgesLast | CUE.supposes | CUE.turn | CUE.outsidePhrase;

/**
 * The words that name an event: its head with the modifiers that say which kind it is ("low back pain", "cancer du
 * sein"), but without determiners, doses, cues, or the heads of other events.
 */
export function phraseOf(reading: Reading, { first, last }: EventTokens, isEvent: Uint8Array): Span {
  const { tokens, language } = reading;
  const isFree = (i: number) => tokens[i]?.sentence === tokens[first]!.sentence && !isEvent[i];
  const modifies = (i: number) => isFree(i) && canModify(reading, i);
  const isNumbered = (i: number) =>
    isFree(i) && isFree(i + 1) && isWord(reading, i, "numbered") && /^[\dIV]+$/.test(tokens[i + 1]!.text);
  const isEponym = (i: number) =>
    modifies(i) && isWord(reading, i + 1, "possessive") && /^\p{Lu}/u.test(tokens[i]!.text);
  const { syntax, reportingWords } = PACKS[language];
  const { adjectivesFollow } = syntax;

  let [start, end] = [first, last];
  if (!isThing(reading, last)) return { start: tokens[start]!.start, end: tokens[end]!.end };
  while (!adjectivesFollow && first - start < MOST_MODIFIERS) {
    if (isNumbered(start - 2) || isEponym(start - 2)) start -= 2;
    else if (modifies(start - 1)) start--;
    else break;
  }
  // The complement of "history" or "signs" is an event of its own.
  let takesComplement = !hasCue(reading, last, CUE.transparent);
  // Mistagged as a noun, "Denies" would take "vision" into its phrase, which would then seem to have happened.
  const isReporting = !adjectivesFollow && reportingWords.has(tokens[last]!.lower);
  while (!isReporting && end - last < MOST_MODIFIERS) {
    const next = end + 1;
    if (isNumbered(next)) end += 2;
    else if (modifies(next) && (isNominal(tokens[next]!) !== adjectivesFollow || /^\p{Lu}$/u.test(tokens[next]!.text)))
      end++;
    else if (takesComplement && isFree(next) && hasCue(reading, next, CUE.of)) {
      let noun = next + (tokens[next + 1]?.tag === "DET" ? 2 : 1);
      while (modifies(noun) && !isThing(reading, noun)) noun++;
      if (!modifies(noun)) break;
      end = isNumbered(noun) ? noun + 1 : noun;
      takesComplement = false;
    } else break;
  }
  return { start: tokens[start]!.start, end: tokens[end]!.end };
}

function isThing(reading: Reading, i: number): boolean {
  return isNominal(reading.tokens[i]!) || namesEvent(reading, i) || kindAt(reading, i) === "anatomy";
}

function canModify(reading: Reading, i: number): boolean {
  const { tag, relation, text } = reading.tokens[i]!;
  const kind = kindAt(reading, i);
  if (hasCue(reading, i, NOT_A_MODIFIER) || kind === "person" || kind === "report" || !/^\p{L}/u.test(text))
    return false;
  if (kind === "unit") return isWord(reading, i, "timeOfDay") && namesEvent(reading, i + 1);
  return isThing(reading, i) || tag === "ADJ" || relation === "amod" || kind === "qualifier";
}
