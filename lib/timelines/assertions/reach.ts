import type { Sentence } from "../../language/analysedText.ts";
import { PACKS } from "../../language/languages.ts";
import { CUE } from "../../language/packs/assertionCues.ts";
import { startsLowerCase } from "../../language/text/wraps.ts";
import { type CuedNote, hasCue, isNominal, isTensed, isWord, kindAt } from "../events/cuedNote.ts";

/** How a cue reaches a token, from the least to the most certain. From LISTED on, the rules hold that it applies. */
export const REACH = { NONE: 0, BEYOND: 1, ASIDE: 2, LISTED: 3, DIRECT: 4, BACKWARD: 5, FIELD: 6 } as const;

/** For each token, how the surest cue of one family reaches it, and which token that cue is. */
export interface Reaches {
  reach: Uint8Array;
  cue: Int32Array;
  /** The token after the cue's last. */
  cueEnd: Int32Array;
}

export function createReaches({ tokens }: CuedNote): Reaches {
  const { length } = tokens;
  return { reach: new Uint8Array(length), cue: new Int32Array(length).fill(-1), cueEnd: new Int32Array(length) };
}

export function mark(reaches: Reaches, token: number, reach: number, cue: number, cueEnd = cue + 1): void {
  if (reach < reaches.reach[token]!) return;
  reaches.reach[token] = reach;
  reaches.cue[token] = cue;
  reaches.cueEnd[token] = cueEnd;
}

const LONGEST_ENTRY = 6;
const LONGEST_FOOTER = 5;
/** How far to look for the "or" that closes a list, and how far past a list to mark tokens as BEYOND it. */
const HORIZON = 25;
/** After this many entries, a list that plainly is one goes on whatever the next entry looks like. */
const LONG_LIST = 3;

/**
 * Marks the list that a cue governs, from `first` on. Its entries are reached, but not their complements: in "no pain
 * on walking or fever", the walking is only ASIDE. What comes after the list is BEYOND.
 */
export function markList(
  note: CuedNote,
  reaches: Reaches,
  cue: number,
  first: number,
  cueEnd = note.cues.ends[cue]!,
): void {
  const { tokens, sentences } = note;
  const { endToken } = sentences[tokens[first - 1]!.sentence]!;
  let entries = 0;
  let reach: number = REACH.DIRECT;
  let hasEntry = false;
  let bracketed = 0;
  for (let i = first; i < endToken; i++) {
    const token = tokens[i]!;
    if (reach === REACH.BEYOND && i - first > HORIZON) return;
    if (token.text === "(") bracketed++;
    if (token.text === ")" && --bracketed < 0) return;
    if (reach !== REACH.BEYOND && bracketed === 0) {
      if (token.text === "," || hasCue(note, i, CUE.or | CUE.and)) {
        const end = Math.min(endToken, i + HORIZON);
        const isLong = ++entries > LONG_LIST && hasCue(note, cue, CUE.deniesList);
        reach = listGoesOn(note, cue, i, end, reach, isLong) ? REACH.LISTED : REACH.BEYOND;
        if (isLong) hasEntry = false;
      } else if (isInsideTerm(note, i)) hasEntry = true;
      else if (hasEntry && endsList(note, i)) reach = REACH.BEYOND;
      else if (hasEntry && opensComplement(note, i)) reach = REACH.ASIDE;
    }
    mark(reaches, i, reach, cue, cueEnd);
    hasEntry ||= isNominal(token) || note.kinds[i] !== 0 || token.tag === "VERB" || token.relation === "obj";
  }
}

const isInsideTerm = ({ termAt }: CuedNote, i: number) => termAt[i]?.isSure && termAt[i].first < i;

function endsList(note: CuedNote, i: number): boolean {
  const token = note.tokens[i]!;
  if (hasCue(note, i, CUE.turn | CUE.condition) || token.text === ":") return true;
  if (token.tag === "DET" && isNominal(note.tokens[i - 1]!) && !hasCue(note, i, CUE.of)) return true;
  if (token.text === "-" || token.text === "–" || token.text === "—") return token.start > note.tokens[i - 1]!.end;
  return (isTensed(token) && kindAt(note, i) !== "finding") || isSubjectPronoun(note, i);
}

const isSubjectPronoun = ({ tokens }: CuedNote, i: number) =>
  tokens[i]!.tag === "PRON" && tokens[i]!.relation === "nsubj";

function opensComplement(note: CuedNote, i: number): boolean {
  const { tokens } = note;
  const { tag, form } = tokens[i]!;
  if (form === "participle" || form === "gerund")
    return PACKS[note.language].syntax.participlesOpenClauses || tokens[i + 1]?.tag === "DET";
  if (tag !== "ADP" && tag !== "SCONJ" && tag !== "PART") return false;
  if (isWord(note, i, "possessive")) return false;
  if (tokens[i - 1]!.text === "," || hasCue(note, i - 1, CUE.or | CUE.and)) return !hasCue(note, i, CUE.of);
  let noun = i - 1;
  while (tokens[noun]!.tag === "ADJ" && i - noun < 3 && noun > 0) noun--;
  while (note.cues.ends[noun - 1] === note.cues.ends[noun]) noun--;
  const passesOn = hasCue(note, i, CUE.of) || isWord(note, i, "passing");
  return !(passesOn && hasCue(note, noun, CUE.transparent)) && !hasCue(note, i + 1, CUE.transparent);
}

/** Whether the words after a comma or conjunction are one more entry, and not a statement of their own. */
function listGoesOn(note: CuedNote, cue: number, joint: number, end: number, reach: number, isLong: boolean): boolean {
  const { tokens, language } = note;
  const next = joint + 1;
  if (next >= end || hasCue(note, next, CUE.turn | CUE.patient) || isSubjectPronoun(note, next)) return false;
  if (hasCue(note, next, CUE.denies | CUE.not) && !hasCue(note, next, CUE.or)) return false;
  if (hasCue(note, joint, CUE.or) || hasCue(note, next, CUE.or | CUE.and | CUE.of)) return true;
  if (isLong && !isTensed(tokens[next]!)) return true;
  if (hasCue(note, next, CUE.affirms)) return false;
  const isPlainList = hasCue(note, cue, CUE.deniesList);
  let closer = next;
  while (closer < end && !hasCue(note, closer, CUE.or | CUE.turn | CUE.denies)) closer++;
  if (closer < end && hasCue(note, closer, CUE.or) && tokens[closer]!.text !== "/" && !isTensed(tokens[next]!))
    return true;
  if (!PACKS[language].syntax.denialsCrossCommas && !isPlainList) return false;
  if (reach === REACH.ASIDE && !isPlainList && tokens[joint]!.text !== ",") return false;
  return isBareEntry(note, next, end);
}

/** A short noun phrase with no value, verb or predicate, as in "night sweats", but not "lungs clear" or "BP 120/80". */
function isBareEntry(note: CuedNote, first: number, end: number): boolean {
  const { tokens } = note;
  let last = first;
  for (let i = first; i < end && tokens[i]!.tag !== "PUNCT" && tokens[i]!.tag !== "CCONJ"; i++) {
    const isFinding = kindAt(note, i) === "finding";
    if (tokens[i]!.tag === "ADP" && i > first) break;
    if (i - first >= LONGEST_ENTRY || tokens[i]!.tag === "NUM" || (isTensed(tokens[i]!) && !isFinding)) return false;
    last = i;
  }
  return (
    isNominal(tokens[last]!) ||
    (tokens[last]!.form === "gerund" && tokens[last + 1]?.tag !== "ADP") ||
    kindAt(note, last) === "finding"
  );
}

/** Marks what a trailing cue is said of: the noun phrases back to the start of its clause. */
export function markBackward(note: CuedNote, reaches: Reaches, cue: number, cueEnd = note.cues.ends[cue]!): void {
  const { tokens, sentences } = note;
  const { firstToken } = sentences[tokens[cue]!.sentence]!;
  let [hasEntry, isList] = [false, false];
  for (let i = cue - 1; i >= firstToken; i--) {
    const token = tokens[i]!;
    if (hasCue(note, i, CUE.turn) || (hasEntry && (isTensed(token) || token.text === ":"))) return;
    if (token.text === "," && !isList) return;
    isList ||= hasCue(note, i, CUE.or | CUE.and);
    hasEntry ||= isNominal(token);
    const isComplement =
      token.relation === "obl" || (token.relation === "nmod" && !hasCue(note, token.head, CUE.transparent));
    mark(reaches, i, isComplement ? REACH.ASIDE : REACH.BACKWARD, cue, cueEnd);
  }
}

/** Whether a cue such as "ruled out" or "possible" is said of what follows it, and not of what came before. */
export function looksAhead(note: CuedNote, cue: number): boolean {
  const { tokens, cues } = note;
  const next = tokens[cues.ends[cue]!];
  if (next?.sentence !== tokens[cue]!.sentence) return false;
  if (next.text === ":") return true;
  if (hasCue(note, cues.ends[cue]!, CUE.turn)) return tokens[cue]!.tag === "ADV";
  return next.tag !== "PUNCT" && next.tag !== "CCONJ" && next.tag !== "ADP";
}

/** The entries listed on the lines under a lead-in such as "Denies:", or none if the sentence is no lead-in. */
export function entriesUnder({ text, tokens, sentences }: CuedNote, leadIn: number): Sentence[] {
  const entries: Sentence[] = [];
  if (tokens[sentences[leadIn]!.endToken - 1]!.text !== ":") return entries;
  const opener = (sentence: Sentence) => (tokens[sentence.firstToken]!.tag === "PUNCT" ? text[sentence.start] : "");
  for (let i = leadIn + 1; i < sentences.length; i++) {
    const [entry, first] = [sentences[i]!, entries[0] ?? sentences[i]!];
    const words = tokens.slice(entry.firstToken, entry.endToken);
    if (entry.paragraph !== first.paragraph || opener(entry) !== opener(first)) break;
    if (words.some((word) => word.text === ":" || (opener(entry) === "" && isTensed(word)))) break;
    entries.push(entry);
  }
  return entries;
}

/** Marks the list after a cue, and that on the lines below if the cue's reach runs into a closing colon. */
export function markAhead(note: CuedNote, reaches: Reaches, cue: number, first = note.cues.ends[cue]!): void {
  const { tokens, sentences } = note;
  const { sentence } = tokens[cue]!;
  markList(note, reaches, cue, first, first);
  const last = sentences[sentence]!.endToken - 1;
  if (last < first || reaches.reach[last]! >= REACH.LISTED) markAfterBreak(note, reaches, cue, first);
  if (last > first && reaches.reach[last - 1]! <= REACH.BEYOND) return;
  for (const { firstToken, endToken } of entriesUnder(note, sentence)) {
    for (let i = firstToken; i < endToken; i++) mark(reaches, i, REACH.LISTED, cue, first);
  }
}

/** A sentence that a page's footer cuts within a cue's reach goes on where one next starts with a small letter. */
function markAfterBreak(note: CuedNote, reaches: Reaches, cue: number, cueEnd: number): void {
  const { tokens, sentences, language } = note;
  const next = tokens[cue]!.sentence + 1;
  const last = tokens[sentences[next - 1]!.endToken - 1]!;
  if (!PACKS[language].conventions.danglingWords.has(last.lower)) return;
  const rest = sentences
    .slice(next, next + LONGEST_FOOTER)
    .find(({ firstToken }) => startsLowerCase(tokens[firstToken]!));
  if (!rest) return;
  mark(reaches, rest.firstToken, REACH.DIRECT, cue, cueEnd);
  markList(note, reaches, cue, rest.firstToken + 1, cueEnd);
}
