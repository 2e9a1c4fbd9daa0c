import { PACKS } from "../../language/languages.ts";
import { CUE } from "../../language/packs/assertionCues.ts";
import { type CuedNote, hasCue, isNominal, isTensed, isWord, kindAt, namesEvent } from "../events/cuedNote.ts";
import { isAnswer, markField, markSigns } from "./forms.ts";
import { createReaches, looksAhead, mark, markAhead, markBackward, markList, REACH, type Reaches } from "./reach.ts";

/** Which tokens a negation reaches, by rule. The polarity classifier starts from this and learns the exceptions. */
export function negationReaches(note: CuedNote): Reaches {
  const reaches = createReaches(note);
  const { tokens } = note;
  const choices = markSigns(note, reaches);
  for (let i = 0; i < tokens.length; i++) {
    if (namesLack(note, i)) mark(reaches, i, REACH.DIRECT, i);
    if (!hasCue(note, i, CUE.answerNo | CUE.not | CUE.denies | CUE.deniesList | CUE.absent) || choices.has(i)) continue;
    if (isAnswer(note, i)) markField(note, reaches, i);
    else if (isInNeitherSubject(note, i)) markNeither(note, reaches, i);
    else if (hasCue(note, i, CUE.not)) markPredicate(note, reaches, i);
    else if (looksBack(note, i)) markBackward(note, reaches, i);
    else if (hasCue(note, i, CUE.denies | CUE.deniesList) && !isSparingVerb(note, i + 1) && !isFigure(note, i))
      markAhead(note, reaches, i);
  }
  return reaches;
}

/** "Afebrile", "seizure-free" and "pain free", but not the first word of "pleural free fluid". */
export function namesLack(note: CuedNote, i: number): boolean {
  const { tokens, language } = note;
  const { lower } = tokens[i]!;
  const dash = lower.lastIndexOf("-");
  if (isWord(note, i, "lacking") || (dash > 0 && PACKS[language].grammarWords.spared.has(lower.slice(dash + 1))))
    return true;
  if (!isWord(note, i + 1, "spared") || !namesEvent(note, i)) return false;
  const next = tokens[i + 2];
  return (
    next?.sentence !== tokens[i]!.sentence || !(isNominal(next) || next.tag === "ADJ" || hasCue(note, i + 2, CUE.of))
  );
}

/** "Surgery was postponed today", but not "he postponed surgery". */
function looksBack(note: CuedNote, cue: number): boolean {
  if (!hasCue(note, cue, CUE.absent)) return false;
  return !hasCue(note, cue, CUE.denies | CUE.deniesList) || isWord(note, cue - 1, "passive") || !looksAhead(note, cue);
}

const isSparingVerb = (note: CuedNote, i: number) => note.tokens[i]?.tag === "VERB" && isWord(note, i, "sparing");

/** A nought denies in "0 tabac", but not in "EVA 0 au repos" or "0 mg". */
const isFigure = (note: CuedNote, i: number) =>
  /^\d/.test(note.tokens[i]!.text) && (!namesEvent(note, i + 1) || kindAt(note, i - 1) === "measure");

function isInNeitherSubject(note: CuedNote, cue: number): boolean {
  const { tokens, sentences } = note;
  const { firstToken } = sentences[tokens[cue]!.sentence]!;
  const opensWithNeither = isWord(note, firstToken, "neither") && tokens[firstToken + 1]?.tag === "DET";
  return opensWithNeither && (cue === firstToken || hasCue(note, cue, CUE.or));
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
  if (isWord(note, predicate, "sighting") && !tokens[rest]?.relation.endsWith("obj"))
    markSighted(note, reaches, cue, predicate);
  if (isPassive(note, predicate) || hasCue(note, predicate, CUE.outsidePhrase)) {
    markSubject(note, reaches, cue, predicate);
  }
}

/** "Ascites is not seen", however it was parsed. */
function markSighted(note: CuedNote, reaches: Reaches, cue: number, predicate: number): void {
  const isBare = predicate === cue + 1 && namesEvent(note, cue - 1);
  const isPassing = (i: number) => isWord(note, i, "passive");
  if (isPassing(cue - 1) || isPassing(cue + 1) || isBare) markBackward(note, reaches, cue);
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
    if (hasCue(note, i, CUE.hedgesLast | CUE.inert)) return false;
    if (isWord(note, i, "completing")) return true;
  }
  return false;
}
