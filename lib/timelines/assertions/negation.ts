import { CUE } from "../../language/packs/assertionCues.ts";
import { hasCue, isNominal, isTensed, isWord, kindAt, namesEvent, type Reading } from "../events/reading.ts";
import { createScopes, looksAhead, mark, markAhead, markBackward, markList, REACH, type Scopes } from "./scopes.ts";

/** Which tokens a negation reaches, by rule. The polarity classifier starts from this and learns the exceptions. */
export function negationScopes(reading: Reading): Scopes {
  const scopes = createScopes(reading);
  const { tokens } = reading;
  for (let i = 0; i < tokens.length; i++) {
    if (tokens[i]!.lower.endsWith("-free") || isUntickedBox(reading, i - 1)) mark(scopes, i, REACH.DIRECT, i);
    if (!hasCue(reading, i, CUE.answerNo | CUE.not | CUE.denies | CUE.deniesList | CUE.absent)) continue;
    if (isAnswer(reading, i)) markField(reading, scopes, i);
    else if (isInNeitherSubject(reading, i)) markNeither(reading, scopes, i);
    else if (hasCue(reading, i, CUE.not)) markPredicate(reading, scopes, i);
    else if (
      hasCue(reading, i, CUE.absent) &&
      !(hasCue(reading, i, CUE.denies | CUE.deniesList) && looksAhead(reading, i))
    ) {
      markBackward(reading, scopes, i);
    } else if (hasCue(reading, i, CUE.denies | CUE.deniesList) && !isSparingVerb(reading, i + 1))
      markAhead(reading, scopes, i);
  }
  return scopes;
}

const isSparingVerb = (reading: Reading, i: number) =>
  reading.tokens[i]?.tag === "VERB" && isWord(reading, i, "sparing");

function isInNeitherSubject(reading: Reading, cue: number): boolean {
  const { tokens, sentences } = reading;
  const { firstToken } = sentences[tokens[cue]!.sentence]!;
  const opensWithNeither = isWord(reading, firstToken, "neither") && tokens[firstToken + 1]?.tag === "DET";
  return opensWithNeither && (cue === firstToken || hasCue(reading, cue, CUE.or));
}

/** "[ ] fever", "☐ fever" and "(-) fever". */
function isUntickedBox({ tokens }: Reading, last: number): boolean {
  const text = (i: number) => tokens[i]?.text;
  if (text(last) === "]") return text(last - 1) === "[";
  return text(last) === "☐" || (text(last) === ")" && text(last - 1) === "-" && text(last - 2) === "(");
}

const FIELD_SEPARATOR = /^[:=?|–—-]$/;

/** The "none" of "Nausea: none", but not the "no" of "Lungs: no wheezes". */
function isAnswer(reading: Reading, cue: number): boolean {
  const { tokens, text, cues } = reading;
  const before = tokens[cue - 1];
  if (!before || !hasCue(reading, cue, CUE.answerNo)) return false;
  const next = tokens[cues.ends[cue]!];
  const isInColumn =
    /\t| {2}/.test(text.slice(before.end, tokens[cue]!.start)) && before.sentence === tokens[cue]!.sentence;
  const isSetOff = FIELD_SEPARATOR.test(before.text) || before.text === "**" || isInColumn;
  if (next?.sentence !== tokens[cue]!.sentence) return isSetOff || isWord(reading, cue, "yesOrNo");
  if (!isSetOff) return false;
  if (next.tag === "PUNCT") return next.text !== ":" && next.text !== "/";
  const isLast = tokens[cue + 2]?.sentence !== next.sentence || tokens[cue + 2]!.tag === "PUNCT";
  if (tokens[cue + 2]?.text === ":") return true;
  return (
    isLast &&
    !isNominal(next) &&
    ((next.tag === "VERB" && !namesEvent(reading, cue + 1)) || hasCue(reading, cue + 1, CUE.outsidePhrase))
  );
}

function markField(reading: Reading, scopes: Scopes, cue: number): void {
  const { tokens } = reading;
  // A test whose result is negative did take place.
  const isResult = isWord(reading, cue, "result");
  let last = cue - 1;
  while (last > 0 && cue - last < 4 && tokens[last]!.tag === "PUNCT") last--;
  for (let i = last; i >= 0 && tokens[i]!.sentence === tokens[last]!.sentence; i--) {
    const isEarlierField =
      /^[,;:|]$/.test(tokens[i]!.text) || isWord(reading, i, "yesOrNo") || tokens[i - 1]?.text === ":";
    if (isEarlierField && i < last) return;
    mark(scopes, i, isResult && kindAt(reading, i) !== "finding" ? REACH.ASIDE : REACH.FIELD, cue);
  }
}

/** "Not" negates the next verb or adjective with its objects, and the subject if that verb is passive. */
function markPredicate(reading: Reading, scopes: Scopes, cue: number): void {
  const { tokens, sentences, cues } = reading;
  const { endToken } = sentences[tokens[cue]!.sentence]!;
  let predicate = cues.ends[cue]!;
  if (isWord(reading, cue, "halfNegation") && !isCompleted(reading, cue, endToken)) return;
  while (predicate < endToken - 1 && /^(?:AUX|ADV|PRON|PART)$/.test(tokens[predicate]!.tag)) predicate++;
  if (predicate >= endToken || hasCue(reading, predicate, CUE.hedgesLast)) return;
  mark(scopes, predicate, REACH.DIRECT, cue);
  const { tag } = tokens[predicate]!;
  if (isWord(reading, predicate, "sparing") || (tag === "ADJ" && isWord(reading, cue, "privative"))) return;
  const rest = tag === "VERB" || tag === "ADJ" ? predicate + 1 : predicate;
  const isCircumstance = rest > predicate && tokens[rest]?.tag === "ADP" && !isWord(reading, rest, "governed");
  if (!isCircumstance && !hasCue(reading, rest, CUE.turn)) markList(reading, scopes, cue, rest);
  if (isPassive(reading, predicate) || hasCue(reading, predicate, CUE.outsidePhrase)) {
    markSubject(reading, scopes, cue, predicate);
  }
}

/** A participle after "be", or with no auxiliary at all: "scan not done". */
function isPassive(reading: Reading, verb: number): boolean {
  const { tokens } = reading;
  let auxiliary = verb - 1;
  while (tokens[auxiliary]?.tag === "ADV" || tokens[auxiliary]?.tag === "PART") auxiliary--;
  return (
    tokens[verb]!.form === "participle" && (tokens[auxiliary]?.tag !== "AUX" || isWord(reading, auxiliary, "passive"))
  );
}

/** "Neither the CT nor the MRI showed a mass" denies the mass, and not the scans. */
function markNeither(reading: Reading, scopes: Scopes, cue: number): void {
  const { tokens, sentences } = reading;
  const rest = tokens.slice(cue, sentences[tokens[cue]!.sentence]!.endToken);
  const verb = rest.findIndex(isTensed);
  if (verb < 0) markAhead(reading, scopes, cue);
  else markList(reading, scopes, cue, cue + verb + 1);
}

/** "The scan was not done" and "a rash was not seen" deny their subject, but "the pain has not resolved" does not. */
function markSubject(reading: Reading, scopes: Scopes, cue: number, predicate: number): void {
  const { tokens, sentences } = reading;
  const isSighting = kindAt(reading, predicate) === "report" || hasCue(reading, predicate, CUE.outsidePhrase);
  for (let i = sentences[tokens[cue]!.sentence]!.firstToken; i < cue; i++) {
    const subject = tokens[i]!.relation === "conj" ? tokens[tokens[i]!.head]! : tokens[i]!;
    const isSubject = subject.head === predicate && subject.relation === "nsubj";
    if (!isSubject && !(i === cue - 1 && (isNominal(subject) || namesEvent(reading, i)))) continue;
    mark(scopes, i, isSighting || kindAt(reading, i) !== "finding" ? REACH.BACKWARD : REACH.ASIDE, cue);
  }
}

/** French "ne" negates with "pas", "plus" or "jamais"; "ne … que" and "ne … pas exclu" do not. */
function isCompleted(reading: Reading, ne: number, end: number): boolean {
  for (let i = ne + 1; i < Math.min(end, ne + 6); i++) {
    if (hasCue(reading, i, CUE.hedgesLast)) return false;
    if (isWord(reading, i, "completing")) return true;
  }
  return false;
}
