import { CUE } from "../../language/packs/assertionCues.ts";
import { type CuedNote, hasCue, isNominal, isWord, kindAt } from "../events/cuedNote.ts";
import {
  createReaches,
  entriesUnder,
  looksAhead,
  mark,
  markAhead,
  markBackward,
  REACH,
  type Reaches,
} from "./reach.ts";

/** Which tokens are put in doubt: "possible pneumonia", "pneumonia is unlikely", "?pneumonia". */
export function hedgeReaches(note: CuedNote): Reaches {
  const reaches = createReaches(note);
  const { tokens } = note;
  for (let i = 0; i < tokens.length; i++) {
    if (!hasCue(note, i, CUE.hedgesNext | CUE.hedgesLast)) continue;
    const isQuery = tokens[i]!.text === "?" && tokens[i + 1]?.start === tokens[i]!.end;
    const canLookAhead = hasCue(note, i, CUE.hedgesNext);
    if (isQuery || (canLookAhead && (!hasCue(note, i, CUE.hedgesLast) || looksAhead(note, i)))) {
      markAhead(note, reaches, i);
      if (tokens[i]!.tag === "VERB") markSupposedCause(note, reaches, i);
    } else if (!isWord(note, i + 1, "yesOrNo")) markBackward(note, reaches, i);
    if (isWord(note, i, "versus")) markAhead(note, reaches, i);
  }
  return exceptTheKnown(note, reaches);
}

/** A verb of belief reaches past its list, to the end of the clause: "I suspect the cough is caused by reflux". */
function markSupposedCause(note: CuedNote, reaches: Reaches, cue: number): void {
  const { tokens } = note;
  for (let i = cue + 1; tokens[i]?.sentence === tokens[cue]!.sentence; i++) {
    if (tokens[i]!.tag === "PUNCT" || tokens[i]!.tag === "CCONJ" || (tokens[i]!.tag === "SCONJ" && i > cue + 1)) return;
    if (reaches.reach[i] === REACH.BEYOND && kindAt(note, i) === "finding") mark(reaches, i, REACH.LISTED, cue);
  }
}

/** Which tokens are only supposed: a condition, what depends on it, a risk or an option. */
export function suppositionReaches(note: CuedNote): Reaches {
  const reaches = createReaches(note);
  for (let i = 0; i < note.tokens.length; i++) {
    if (hasCue(note, i, CUE.condition)) markConditional(note, reaches, i);
    else if (hasCue(note, i, CUE.supposes) || isScreening(note, i)) markAhead(note, reaches, i);
    else if (hasCue(note, i, CUE.supposesLast)) markBackward(note, reaches, i);
    else if (isWord(note, i, "alerting")) markWarningSigns(note, reaches, i);
  }
  return exceptTheKnown(note, reaches);
}

const LONGEST_ADDRESSEE = 7;

/** "Contact the surgeon's office for fever or pain", but not "he contacted" or "a phone call about fever". */
function markWarningSigns(note: CuedNote, reaches: Reaches, verb: number): void {
  const { tokens, sentences } = note;
  const { firstToken, endToken } = sentences[tokens[verb]!.sentence]!;
  const { form } = tokens[verb]!;
  if (form !== "imperative" && form !== "infinitive" && (verb > firstToken || hasCue(note, verb + 1, CUE.of))) return;
  for (let i = verb + 1; i < Math.min(endToken - 1, verb + LONGEST_ADDRESSEE + 2); i++) {
    if (!isWord(note, i, "alertingAbout")) continue;
    markAhead(note, reaches, verb, i + 1);
    return;
  }
}

const isScreening = (note: CuedNote, i: number) => hasCue(note, i, CUE.screens) && !isWord(note, i - 1, "passing");

/** "If her back pain persists" and "I suspect his cough is viral" take the pain and the cough for granted. */
function exceptTheKnown(note: CuedNote, reaches: Reaches): Reaches {
  const { tokens } = note;
  for (let owner = 0; owner < tokens.length; owner++) {
    if (reaches.reach[owner] === REACH.NONE || !isWord(note, owner, "hisOrHer")) continue;
    for (let i = owner + 1; tokens[i]?.sentence === tokens[owner]!.sentence; i++) {
      if (tokens[i]!.tag !== "ADJ" && !isNominal(tokens[i]!)) break;
      if (kindAt(note, i) === "finding") reaches.reach[i] = Math.min(reaches.reach[i]!, REACH.ASIDE);
    }
  }
  return reaches;
}

function markConditional(note: CuedNote, reaches: Reaches, cue: number): void {
  const { tokens, sentences, cues } = note;
  const { sentence } = tokens[cue]!;
  const { firstToken, endToken } = sentences[sentence]!;
  const divides = (i: number) => isWord(note, i, "contrast");
  // "If needed" leaves the advice standing.
  const isAside = isWord(note, cues.ends[cue]!, "need");
  let reach: number = REACH.DIRECT;
  for (let i = cue + 1; i < endToken && !divides(i); i++) {
    if (tokens[i]!.text === ",") reach = REACH.LISTED;
    mark(reaches, i, reach, cue);
  }
  reach = isAside ? REACH.ASIDE : REACH.BACKWARD;
  for (let i = cue - 1; i >= firstToken && !divides(i); i--) {
    const isFact = tokens[i]!.form === "past" || (i < cue - 1 && (tokens[i]!.text === "," || hasCue(note, i, CUE.and)));
    if (isFact) reach = REACH.BEYOND;
    // In "ibuprofen for her headache if it recurs", the headache is real.
    mark(reaches, i, kindAt(note, i) === "finding" ? Math.min(reach, REACH.ASIDE) : reach, cue);
  }
  for (const entry of entriesUnder(note, sentence)) {
    for (let i = entry.firstToken; i < entry.endToken; i++) mark(reaches, i, REACH.LISTED, cue);
  }
}
