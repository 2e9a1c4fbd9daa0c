import { CUE } from "../../language/packs/assertionCues.ts";
import { type CuedNote, hasCue, isNominal, isTensed, isWord, kindAt, namesEvent } from "../events/cuedNote.ts";
import { createReaches, looksAhead, mark, markAhead, markBackward, markList, REACH, type Reaches } from "./reach.ts";

/** Which tokens a negation reaches, by rule. The polarity classifier starts from this and learns the exceptions. */
export function negationReaches(note: CuedNote): Reaches {
  const reaches = createReaches(note);
  const { tokens } = note;
  for (let i = 0; i < tokens.length; i++) {
    if (tokens[i]!.lower.endsWith("-free") || isUntickedBox(note, i - 1)) mark(reaches, i, REACH.DIRECT, i);
    if (!hasCue(note, i, CUE.answerNo | CUE.not | CUE.denies | CUE.deniesList | CUE.absent)) continue;
    if (isAnswer(note, i)) markField(note, reaches, i);
    else if (isInNeitherSubject(note, i)) markNeither(note, reaches, i);
    else if (hasCue(note, i, CUE.not)) markPredicate(note, reaches, i);
    else if (hasCue(note, i, CUE.absent) && !(hasCue(note, i, CUE.denies | CUE.deniesList) && looksAhead(note, i))) {
      markBackward(note, reaches, i);
    } else if (hasCue(note, i, CUE.denies | CUE.deniesList) && !isSparingVerb(note, i + 1)) markAhead(note, reaches, i);
  }
  return reaches;
}

const isSparingVerb = (note: CuedNote, i: number) => note.tokens[i]?.tag === "VERB" && isWord(note, i, "sparing");

function isInNeitherSubject(note: CuedNote, cue: number): boolean {
  const { tokens, sentences } = note;
  const { firstToken } = sentences[tokens[cue]!.sentence]!;
  const opensWithNeither = isWord(note, firstToken, "neither") && tokens[firstToken + 1]?.tag === "DET";
  return opensWithNeither && (cue === firstToken || hasCue(note, cue, CUE.or));
}

/** "[ ] fever", "☐ fever" and "(-) fever". */
function isUntickedBox({ tokens }: CuedNote, last: number): boolean {
  const text = (i: number) => tokens[i]?.text;
  if (text(last) === "]") return text(last - 1) === "[";
  return text(last) === "☐" || (text(last) === ")" && text(last - 1) === "-" && text(last - 2) === "(");
}

const FIELD_SEPARATOR = /^[:=?|–—-]$/;

/** The "none" of "Nausea: none", but not the "no" of "Lungs: no wheezes". */
function isAnswer(note: CuedNote, cue: number): boolean {
  const { tokens, text, cues } = note;
  const before = tokens[cue - 1];
  if (!before || !hasCue(note, cue, CUE.answerNo)) return false;
  const next = tokens[cues.ends[cue]!];
  const isInColumn =
    /\t| {2}/.test(text.slice(before.end, tokens[cue]!.start)) && before.sentence === tokens[cue]!.sentence;
  const isSetOff = FIELD_SEPARATOR.test(before.text) || before.text === "**" || isInColumn;
  if (next?.sentence !== tokens[cue]!.sentence) return isSetOff || isWord(note, cue, "yesOrNo");
  if (!isSetOff) return false;
  if (next.tag === "PUNCT") return next.text !== ":" && next.text !== "/";
  const isLast = tokens[cue + 2]?.sentence !== next.sentence || tokens[cue + 2]!.tag === "PUNCT";
  if (tokens[cue + 2]?.text === ":") return true;
  return (
    isLast &&
    !isNominal(next) &&
    ((next.tag === "VERB" && !namesEvent(note, cue + 1)) || hasCue(note, cue + 1, CUE.outsidePhrase))
  );
}

function markField(note: CuedNote, reaches: Reaches, cue: number): void {
  const { tokens } = note;
  // A test whose result is negative did take place.
  const isResult = isWord(note, cue, "result");
  let last = cue - 1;
  while (last > 0 && cue - last < 4 && tokens[last]!.tag === "PUNCT") last--;
  for (let i = last; i >= 0 && tokens[i]!.sentence === tokens[last]!.sentence; i--) {
    const isEarlierField =
      /^[,;:|]$/.test(tokens[i]!.text) || isWord(note, i, "yesOrNo") || tokens[i - 1]?.text === ":";
    if (isEarlierField && i < last) return;
    mark(reaches, i, isResult && kindAt(note, i) !== "finding" ? REACH.ASIDE : REACH.FIELD, cue);
  }
}

/** "Not" negates the next verb or adjective with its objects, and the subject if that verb is passive. */
function markPredicate(note: CuedNote, reaches: Reaches, cue: number): void {
  const { tokens, sentences, cues } = note;
  const { endToken } = sentences[tokens[cue]!.sentence]!;
  let predicate = cues.ends[cue]!;
  if (isWord(note, cue, "halfNegation") && !isCompleted(note, cue, endToken)) return;
  while (predicate < endToken - 1 && /^(?:AUX|ADV|PRON|PART)$/.test(tokens[predicate]!.tag)) predicate++;
  if (predicate >= endToken || hasCue(note, predicate, CUE.hedgesLast)) return;
  mark(reaches, predicate, REACH.DIRECT, cue);
  const { tag } = tokens[predicate]!;
  if (isWord(note, predicate, "sparing") || (tag === "ADJ" && isWord(note, cue, "privative"))) return;
  const rest = tag === "VERB" || tag === "ADJ" ? predicate + 1 : predicate;
  const isCircumstance = rest > predicate && tokens[rest]?.tag === "ADP" && !isWord(note, rest, "governed");
  if (!isCircumstance && !hasCue(note, rest, CUE.turn)) markList(note, reaches, cue, rest);
  if (isPassive(note, predicate) || hasCue(note, predicate, CUE.outsidePhrase)) {
    markSubject(note, reaches, cue, predicate);
  }
}

/** A participle after "be", or with no auxiliary at all: "scan not done". */
function isPassive(note: CuedNote, verb: number): boolean {
  const { tokens } = note;
  let auxiliary = verb - 1;
  while (tokens[auxiliary]?.tag === "ADV" || tokens[auxiliary]?.tag === "PART") auxiliary--;
  return (
    tokens[verb]!.form === "participle" && (tokens[auxiliary]?.tag !== "AUX" || isWord(note, auxiliary, "passive"))
  );
}

/** "Neither the CT nor the MRI showed a mass" denies the mass, and not the scans. */
function markNeither(note: CuedNote, reaches: Reaches, cue: number): void {
  const { tokens, sentences } = note;
  const rest = tokens.slice(cue, sentences[tokens[cue]!.sentence]!.endToken);
  const verb = rest.findIndex(isTensed);
  if (verb < 0) markAhead(note, reaches, cue);
  else markList(note, reaches, cue, cue + verb + 1);
}

/** "The scan was not done" and "a rash was not seen" deny their subject, but "the pain has not resolved" does not. */
function markSubject(note: CuedNote, reaches: Reaches, cue: number, predicate: number): void {
  const { tokens, sentences } = note;
  const isSighting = kindAt(note, predicate) === "report" || hasCue(note, predicate, CUE.outsidePhrase);
  for (let i = sentences[tokens[cue]!.sentence]!.firstToken; i < cue; i++) {
    const subject = tokens[i]!.relation === "conj" ? tokens[tokens[i]!.head]! : tokens[i]!;
    const isSubject = subject.head === predicate && subject.relation === "nsubj";
    if (!isSubject && !(i === cue - 1 && (isNominal(subject) || namesEvent(note, i)))) continue;
    mark(reaches, i, isSighting || kindAt(note, i) !== "finding" ? REACH.BACKWARD : REACH.ASIDE, cue);
  }
}

/** French "ne" negates with "pas", "plus" or "jamais"; "ne … que" and "ne … pas exclu" do not. */
function isCompleted(note: CuedNote, ne: number, end: number): boolean {
  for (let i = ne + 1; i < Math.min(end, ne + 6); i++) {
    if (hasCue(note, i, CUE.hedgesLast)) return false;
    if (isWord(note, i, "completing")) return true;
  }
  return false;
}
