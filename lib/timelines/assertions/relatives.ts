import { CUE } from "../../language/packs/assertionCues.ts";
import { type CuedNote, hasCue, isHeading, isTensed, isWord, namesEvent } from "../events/cuedNote.ts";
import { createReaches, entriesUnder, mark, REACH, type Reaches } from "./reach.ts";

const MOST_FOLLOWING = 3;

/** Which tokens tell of someone other than the patient. */
export function relativeReaches(note: CuedNote): Reaches {
  const reaches = createReaches(note);
  const { tokens, sentences, sections } = note;
  let lastNamingSection = -1;
  const patient = patientsSex(note);
  let heading = sentences[0]!;
  for (const sentence of sentences) {
    const { firstToken, endToken, section } = sentence;
    if (sections[section]?.topic !== "family-history") continue;
    if (isHeading(note, firstToken)) heading = sentence;
    // Until the section has named a relative, "she" can only be the patient.
    let isPatients = isWord(note, firstToken, "heOrShe") && lastNamingSection !== section;
    for (let i = firstToken; i < endToken; i++) {
      const isRelative = hasCue(note, i, CUE.relative) && tokens[i]!.start >= sections[section]!.heading.end;
      if (isRelative) lastNamingSection = section;
      isPatients = !isRelative && (isPatients || isPatientAsSubject(note, i));
      if (!isPatients) mark(reaches, i, REACH.FIELD, heading.firstToken, heading.endToken);
    }
  }
  for (let i = 0; i < tokens.length; i++) {
    if (!hasCue(note, i, CUE.relative)) continue;
    const before = wordBefore(note, i);
    const isHistory = note.cues.ends[i]! > i + 1 && tokens[i]!.tag !== "DET";
    if (!isHistory && hasCue(note, before, CUE.among)) markEarlier(note, reaches, i, before, patient);
    else if (!isHistory && isTagOn(note, i, before)) markTagged(note, reaches, i, before);
    else if (isHistory || isTopic(note, i, before)) {
      markLater(note, reaches, i, REACH.DIRECT, patient);
      markNextSentences(note, reaches, i, patient);
    } else markLater(note, reaches, i, REACH.ASIDE, patient);
  }
  return reaches;
}

type Sex = "masculine" | "feminine" | undefined;

const sexAt = (note: CuedNote, i: number): Sex =>
  isWord(note, i, "masculine") ? "masculine" : isWord(note, i, "feminine") ? "feminine" : undefined;

/** By the first word that tells it, up to the first relative: after that, "he" may be either. */
function patientsSex(note: CuedNote): Sex {
  for (let i = 0; i < note.tokens.length && !hasCue(note, i, CUE.relative); i++) {
    if (sexAt(note, i)) return sexAt(note, i);
  }
  return undefined;
}

/** How surely the clause that a pronoun opens is still about a relative. */
function reachOfPronoun(note: CuedNote, pronoun: number, relative: number, patient: Sex): number {
  const sex = sexAt(note, pronoun);
  if (sex !== (sexAt(note, relative) ?? sex)) return REACH.NONE;
  const verbs = [1, 2, 3].map((step) => pronoun + step);
  if (verbs.some((i) => isWord(note, i, "dying")) || (patient && patient !== sex)) return REACH.LISTED;
  return REACH.BEYOND;
}

/** "Her father had a stroke. He died of it." */
function markNextSentences(note: CuedNote, reaches: Reaches, relative: number, patient: Sex): void {
  const { tokens, sentences } = note;
  const { sentence } = tokens[relative]!;
  for (const { firstToken, endToken, paragraph } of sentences.slice(sentence + 1, sentence + 1 + MOST_FOLLOWING)) {
    if (paragraph !== sentences[sentence]!.paragraph) return;
    const isDeath = isWord(note, firstToken, "dying");
    if (!isDeath && !isWord(note, firstToken, "heOrShe")) return;
    const reach = isDeath ? REACH.LISTED : reachOfPronoun(note, firstToken, relative, patient);
    if (reach === REACH.NONE) return;
    for (let i = firstToken; i < endToken && !isPatientAsSubject(note, i); i++) mark(reaches, i, reach, relative);
  }
}

/** "Colon cancer (father)" and "Glaucoma - aunt", where the relative has no clause of their own. */
function isTagOn(note: CuedNote, relative: number, before: number): boolean {
  const { tokens, cues } = note;
  const next = tokens[cues.ends[relative]!];
  const opener = tokens[before]?.text ?? "";
  const closes = next?.sentence !== tokens[relative]!.sentence || /^[),.;/]$/.test(next.text);
  const addsDetail = opener === "(" && /^(?:CCONJ|ADP|NUM)$/.test(next?.tag ?? "");
  const isEntry = [1, 2, 3].some((step) => namesEvent(note, before - step));
  return /^[(:–—-]$/.test(opener) && (closes || addsDetail) && isEntry;
}

function markTagged(note: CuedNote, reaches: Reaches, relative: number, opener: number): void {
  const { tokens } = note;
  for (let i = opener - 1; tokens[i]?.sentence === tokens[relative]!.sentence; i--) {
    if (/^[,;:)]$/.test(tokens[i]!.text) || isTensed(tokens[i]!)) return;
    mark(reaches, i, REACH.BACKWARD, relative);
  }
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

function markLater(note: CuedNote, reaches: Reaches, relative: number, reach: number, patient: Sex): void {
  const { tokens, sentences } = note;
  const { sentence } = tokens[relative]!;
  for (let i = relative; i < sentences[sentence]!.endToken; i++) {
    const isNewSubject =
      isWord(note, i, "heOrShe") && /^(?:PUNCT|CCONJ)$/.test(tokens[i - 1]!.tag) && tokens[i - 1]!.text !== ":";
    const staysRelative = isNewSubject && reachOfPronoun(note, i, relative, patient) === REACH.LISTED;
    const turnsInformant = tokens[i - 1]?.text === "," && isTensed(tokens[i]!) && hasCue(note, i, CUE.informs);
    if ((isNewSubject && !staysRelative) || turnsInformant || isPatientAsSubject(note, i)) return;
    mark(reaches, i, reach, relative, note.cues.ends[relative]);
  }
  for (const { firstToken, endToken } of entriesUnder(note, sentence)) {
    for (let i = firstToken; i < endToken; i++) mark(reaches, i, reach, relative);
  }
}

/** "Colon cancer in her father". */
function markEarlier(note: CuedNote, reaches: Reaches, relative: number, preposition: number, patient: Sex): void {
  const { tokens } = note;
  for (let i = preposition - 1; tokens[i]?.sentence === tokens[relative]!.sentence; i--) {
    if (/^[,;:]$/.test(tokens[i]!.text)) return;
    mark(reaches, i, REACH.BACKWARD, relative);
    if (isTensed(tokens[i]!) && i < preposition - 1) return;
  }
  markLater(note, reaches, relative, REACH.DIRECT, patient);
}
