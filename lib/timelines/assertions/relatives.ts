import { CUE } from "../../language/packs/assertionCues.ts";
import { type CuedNote, hasCue, isTensed, isWord } from "../events/cuedNote.ts";
import { createReaches, entriesUnder, mark, REACH, type Reaches } from "./reach.ts";

/** Which tokens tell of someone other than the patient. */
export function relativeReaches(note: CuedNote): Reaches {
  const reaches = createReaches(note);
  const { tokens, sentences, sections } = note;
  let lastNamingSection = -1;
  for (const { firstToken, endToken, section } of sentences) {
    if (sections[section]?.topic !== "family-history") continue;
    // Until the section has named a relative, "she" can only be the patient.
    let isPatients = isWord(note, firstToken, "heOrShe") && lastNamingSection !== section;
    for (let i = firstToken; i < endToken; i++) {
      const isRelative = hasCue(note, i, CUE.relative) && tokens[i]!.start >= sections[section]!.heading.end;
      if (isRelative) lastNamingSection = section;
      isPatients = !isRelative && (isPatients || isPatientAsSubject(note, i));
      if (!isPatients) mark(reaches, i, REACH.FIELD, firstToken);
    }
  }
  for (let i = 0; i < tokens.length; i++) {
    if (!hasCue(note, i, CUE.relative)) continue;
    const before = wordBefore(note, i);
    const isHistory = note.cues.ends[i]! > i + 1 && tokens[i]!.tag !== "DET";
    if (!isHistory && hasCue(note, before, CUE.among)) markEarlier(note, reaches, i, before);
    else markLater(note, reaches, i, isHistory || isTopic(note, i, before) ? REACH.DIRECT : REACH.ASIDE);
  }
  return reaches;
}

function isPatientAsSubject(note: CuedNote, i: number): boolean {
  const { tokens } = note;
  if (!hasCue(note, i, CUE.patient) || isWord(note, i + 1, "possessive")) return false;
  return tokens[i]!.relation !== "nmod" && !hasCue(note, i + 1, CUE.informs);
}

/** The token before a noun's determiners and modifiers, or -1 at the start of the sentence. */
function wordBefore(note: CuedNote, noun: number): number {
  const { tokens } = note;
  for (let i = noun - 1; tokens[i]?.sentence === tokens[noun]!.sentence; i--) {
    const isOwner = isWord(note, i + 1, "possessive") || isWord(note, i, "possessive");
    if (!isOwner && !/^(?:DET|ADJ|PRON|NUM)$/.test(tokens[i]!.tag)) return i;
  }
  return -1;
}

/** Whether the clause is about this relative, who is neither a companion ("with her son") nor the informant. */
function isTopic(note: CuedNote, relative: number, before: number): boolean {
  const { tokens, cues } = note;
  let next = cues.ends[relative]!;
  if (isWord(note, next, "who")) next++;
  else if (tokens[before]?.tag === "ADP") return false;
  else if (tokens[before]?.tag === "VERB" && tokens[relative]!.relation !== "nsubj")
    return isWord(note, next, "having");
  else if (hasCue(note, before, CUE.and | CUE.or) && isCompanion(note, before - 1)) return false;
  while (tokens[next]?.tag === "AUX" || tokens[next]?.tag === "ADV") next++;
  return !hasCue(note, next, CUE.informs);
}

/** "The patient and his wife", "with her son and daughter". */
function isCompanion(note: CuedNote, i: number): boolean {
  if (hasCue(note, i, CUE.patient)) return true;
  return hasCue(note, i, CUE.relative) && note.tokens[wordBefore(note, i)]?.tag === "ADP";
}

function markLater(note: CuedNote, reaches: Reaches, relative: number, reach: number): void {
  const { tokens, sentences } = note;
  const { sentence } = tokens[relative]!;
  for (let i = relative; i < sentences[sentence]!.endToken; i++) {
    const isNewSubject =
      isWord(note, i, "heOrShe") && /^(?:PUNCT|CCONJ)$/.test(tokens[i - 1]!.tag) && tokens[i - 1]!.text !== ":";
    const turnsInformant = tokens[i - 1]?.text === "," && isTensed(tokens[i]!) && hasCue(note, i, CUE.informs);
    if (isNewSubject || turnsInformant || isPatientAsSubject(note, i)) return;
    mark(reaches, i, reach, relative);
  }
  for (const { firstToken, endToken } of entriesUnder(note, sentence)) {
    for (let i = firstToken; i < endToken; i++) mark(reaches, i, reach, relative);
  }
}

/** "Colon cancer in her father". */
function markEarlier(note: CuedNote, reaches: Reaches, relative: number, preposition: number): void {
  const { tokens } = note;
  for (let i = preposition - 1; tokens[i]?.sentence === tokens[relative]!.sentence; i--) {
    if (/^[,;:]$/.test(tokens[i]!.text)) return;
    mark(reaches, i, REACH.BACKWARD, relative);
    if (isTensed(tokens[i]!) && i < preposition - 1) return;
  }
  markLater(note, reaches, relative, REACH.DIRECT);
}
