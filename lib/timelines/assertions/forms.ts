import { CUE } from "../../language/packs/assertionCues.ts";
import { type CuedNote, hasCue, isNominal, isWord, kindAt, namesEvent, topicAt } from "../events/cuedNote.ts";
import { mark, REACH, type Reaches } from "./reach.ts";

// Denials that a form or a shorthand makes without a sentence: "Nausea: none", "☐ fever", "-vomiting".

const FIELD_SEPARATOR = /^[:=?|–—-]$/;
const EMPTY_BOX = /^[☐□▢◻❏❐❑❒⬜○◯🞎🞏]/u;
const TICKED_BOX = /^[☑☒⊠■◉✓✔✗✘✅🗹🗷🗵]/u;
const MINUS = /^[-−–°]$/;
const ENTRY_END = /^[,;.+:|(]$/;
const LONGEST_ENTRY = 5;
const LONGEST_LABEL = 25;

/** Whether the box that ends at a token is ticked, or undefined if none does: "☐", "[ ]", "[x]" or "(-)". */
function boxEndingAt({ tokens }: CuedNote, last: number): { first: number; isTicked: boolean } | undefined {
  const text = (i: number) => tokens[i]?.text ?? "";
  if (text(last) === "]" && text(last - 1) === "[") return { first: last - 1, isTicked: false };
  if (text(last) === "]" && text(last - 2) === "[" && /^x$/i.test(text(last - 1)))
    return { first: last - 2, isTicked: true };
  if (text(last) === ")" && text(last - 2) === "(" && text(last - 1) === "-")
    return { first: last - 2, isTicked: false };
  const isTicked = TICKED_BOX.test(text(last));
  return isTicked || EMPTY_BOX.test(text(last)) ? { first: last, isTicked } : undefined;
}

/** Marks what boxes and minus signs deny. Returns the tokens that are a box's "yes" or "no", and so no cue alone. */
export function markSigns(note: CuedNote, reaches: Reaches): Set<number> {
  const choices = new Set<number>();
  const { tokens, sentences } = note;
  const signed = new Set<number>();
  const isSign = (i: number) => tokens[i + 1]?.start === tokens[i]!.end && tokens[i - 1]?.end !== tokens[i]!.start;
  const paragraphAt = (i: number) => sentences[tokens[i]!.sentence]!.paragraph;
  for (let i = 0; i < tokens.length; i++) if (tokens[i]!.text === "+" && isSign(i)) signed.add(paragraphAt(i));

  for (let i = 0; i < tokens.length; i++) {
    if (tokens[i]!.text.length > 3) continue;
    const box = boxEndingAt(note, i);
    const isChoice = (word: number) =>
      isWord(note, word, "yesOrNo") && !choices.has(word) && tokens[word]!.sentence === tokens[i]!.sentence;
    if (box && (isChoice(box.first - 1) || isChoice(i + 1)) && tokens[i]!.text !== ")") {
      const choice = isChoice(box.first - 1) ? box.first - 1 : i + 1;
      choices.add(choice);
      if (box.isTicked && hasCue(note, choice, CUE.answerNo)) markField(note, reaches, choice, choices);
    } else if (box && !box.isTicked) (tokens[i]!.text === ")" ? markEntry : markLabel)(note, reaches, box.first, i + 1);
    else if (MINUS.test(tokens[i]!.text) && isSign(i) && /^\p{L}/u.test(tokens[i + 1]!.text)) {
      // Elsewhere it is a bullet or a dash.
      const topic = topicAt(note, i);
      const listsSigns = topic === "review-of-systems" || topic === "examination";
      const isListed = tokens[i - 1]?.text === "," || (listsSigns && tokens[i - 1]?.text === ":");
      if (signed.has(paragraphAt(i)) || isListed || tokens[i]!.text === "°") markEntry(note, reaches, i, i + 1);
    }
  }
  return choices;
}

/** All up to the next box or field: "☐ Heart attack (MI), angina". */
function markLabel(note: CuedNote, reaches: Reaches, cue: number, first: number): void {
  const { tokens, text } = note;
  for (let i = first; i < first + LONGEST_LABEL && tokens[i]?.sentence === tokens[cue]!.sentence; i++) {
    const isSetOff = i > first && /[\t\n]/.test(text.slice(tokens[i - 1]!.end, tokens[i]!.start));
    if (isSetOff || /^[;|[]$/.test(tokens[i]!.text) || boxEndingAt(note, i)) return;
    mark(reaches, i, REACH.DIRECT, cue, first);
  }
}

function markEntry(note: CuedNote, reaches: Reaches, cue: number, first: number): void {
  const { tokens } = note;
  for (let i = first; i < first + LONGEST_ENTRY && tokens[i]?.sentence === tokens[cue]!.sentence; i++) {
    if (ENTRY_END.test(tokens[i]!.text) || !/^[\p{L}\d'’/]/u.test(tokens[i]!.text)) return;
    mark(reaches, i, REACH.DIRECT, cue, first);
  }
}

/** The "none" of "Nausea: none", but not the "no" of "Lungs: no wheezes". */
export function isAnswer(note: CuedNote, cue: number): boolean {
  const { tokens, text, cues } = note;
  const before = tokens[cue - 1];
  if (!before || !hasCue(note, cue, CUE.answerNo)) return false;
  const next = tokens[cues.ends[cue]!];
  const isInColumn =
    /\t| {2}/.test(text.slice(before.end, tokens[cue]!.start)) && before.sentence === tokens[cue]!.sentence;
  const isBare = isWord(note, cue, "nought") && namesEvent(note, cue - 1);
  const isSetOff = FIELD_SEPARATOR.test(before.text) || before.text === "**" || isInColumn || isBare;
  if (next?.sentence !== tokens[cue]!.sentence) return isSetOff || isWord(note, cue, "yesOrNo");
  if (!isSetOff) return before.text === "," && next.text === "." && isWord(note, cue, "reply");
  if (next.tag === "PUNCT") return next.text !== ":" && next.text !== "/";
  const isLast = tokens[cue + 2]?.sentence !== next.sentence || tokens[cue + 2]!.tag === "PUNCT";
  if (tokens[cue + 2]?.text === ":") return true;
  return (
    isLast &&
    !isNominal(next) &&
    ((next.tag === "VERB" && !namesEvent(note, cue + 1)) || hasCue(note, cue + 1, CUE.outsidePhrase))
  );
}

/** Marks the label that an answer denies, past any other `choices` that were offered. */
export function markField(note: CuedNote, reaches: Reaches, cue: number, choices?: Set<number>): void {
  const { tokens, cues } = note;
  // A test whose result is negative did take place.
  const isResult = isWord(note, cue, "result");
  const isWordy = (i: number) => /^[\p{L}\d]./u.test(tokens[i]!.text) && !choices?.has(i);
  let last = cue - 1;
  while (last > 0 && (choices ? cue - last < 10 && !isWordy(last) : cue - last < 4 && tokens[last]!.tag === "PUNCT"))
    last--;
  for (let i = last; i >= 0 && tokens[i]!.sentence === tokens[last]!.sentence; i--) {
    const isEarlierField =
      /^[,;:|]$/.test(tokens[i]!.text) || isWord(note, i, "yesOrNo") || tokens[i - 1]?.text === ":";
    if (isEarlierField && i < last) return;
    const kind = kindAt(note, i);
    mark(reaches, i, isResult && kind !== "finding" ? REACH.ASIDE : REACH.FIELD, cue, cues.ends[cue]!);
  }
}
