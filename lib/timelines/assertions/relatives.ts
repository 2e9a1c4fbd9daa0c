import { CUE } from "../../language/packs/assertionCues.ts";
import { hasCue, isTensed, isWord, type Reading } from "../events/reading.ts";
import { createScopes, entriesUnder, mark, REACH, type Scopes } from "./scopes.ts";

/** Which tokens tell of someone other than the patient. */
export function relativeScopes(reading: Reading): Scopes {
  const scopes = createScopes(reading);
  const { tokens, sentences, sections } = reading;
  let lastNamingSection = -1;
  for (const { firstToken, endToken, section } of sentences) {
    if (sections[section]?.topic !== "family-history") continue;
    // Until the section has named a relative, "she" can only be the patient.
    let isPatients = isWord(reading, firstToken, "heOrShe") && lastNamingSection !== section;
    for (let i = firstToken; i < endToken; i++) {
      const isRelative = hasCue(reading, i, CUE.relative) && tokens[i]!.start >= sections[section]!.heading.end;
      if (isRelative) lastNamingSection = section;
      isPatients = !isRelative && (isPatients || isPatientAsSubject(reading, i));
      if (!isPatients) mark(scopes, i, REACH.FIELD, firstToken);
    }
  }
  for (let i = 0; i < tokens.length; i++) {
    if (!hasCue(reading, i, CUE.relative)) continue;
    const before = wordBefore(reading, i);
    const isHistory = reading.cues.ends[i]! > i + 1 && tokens[i]!.tag !== "DET";
    if (!isHistory && hasCue(reading, before, CUE.among)) markEarlier(reading, scopes, i, before);
    else markLater(reading, scopes, i, isHistory || isTopic(reading, i, before) ? REACH.DIRECT : REACH.ASIDE);
  }
  return scopes;
}

function isPatientAsSubject(reading: Reading, i: number): boolean {
  const { tokens } = reading;
  if (!hasCue(reading, i, CUE.patient) || isWord(reading, i + 1, "possessive")) return false;
  return tokens[i]!.relation !== "nmod" && !hasCue(reading, i + 1, CUE.informs);
}

/** The token before a noun's determiners and modifiers, or -1 at the start of the sentence. */
function wordBefore(reading: Reading, noun: number): number {
  const { tokens } = reading;
  for (let i = noun - 1; tokens[i]?.sentence === tokens[noun]!.sentence; i--) {
    const isOwner = isWord(reading, i + 1, "possessive") || isWord(reading, i, "possessive");
    if (!isOwner && !/^(?:DET|ADJ|PRON|NUM)$/.test(tokens[i]!.tag)) return i;
  }
  return -1;
}

/** Whether the clause is about this relative, who is neither a companion ("with her son") nor the informant. */
function isTopic(reading: Reading, relative: number, before: number): boolean {
  const { tokens, cues } = reading;
  let next = cues.ends[relative]!;
  if (isWord(reading, next, "who")) next++;
  else if (tokens[before]?.tag === "ADP") return false;
  else if (tokens[before]?.tag === "VERB" && tokens[relative]!.relation !== "nsubj")
    return isWord(reading, next, "having");
  else if (hasCue(reading, before, CUE.and | CUE.or) && isCompanion(reading, before - 1)) return false;
  while (tokens[next]?.tag === "AUX" || tokens[next]?.tag === "ADV") next++;
  return !hasCue(reading, next, CUE.informs);
}

/** "The patient and his wife", "with her son and daughter". */
function isCompanion(reading: Reading, i: number): boolean {
  if (hasCue(reading, i, CUE.patient)) return true;
  return hasCue(reading, i, CUE.relative) && reading.tokens[wordBefore(reading, i)]?.tag === "ADP";
}

function markLater(reading: Reading, scopes: Scopes, relative: number, reach: number): void {
  const { tokens, sentences } = reading;
  const { sentence } = tokens[relative]!;
  for (let i = relative; i < sentences[sentence]!.endToken; i++) {
    const isNewSubject =
      isWord(reading, i, "heOrShe") && /^(?:PUNCT|CCONJ)$/.test(tokens[i - 1]!.tag) && tokens[i - 1]!.text !== ":";
    const turnsInformant = tokens[i - 1]?.text === "," && isTensed(tokens[i]!) && hasCue(reading, i, CUE.informs);
    if (isNewSubject || turnsInformant || isPatientAsSubject(reading, i)) return;
    mark(scopes, i, reach, relative);
  }
  for (const { firstToken, endToken } of entriesUnder(reading, sentence)) {
    for (let i = firstToken; i < endToken; i++) mark(scopes, i, reach, relative);
  }
}

/** "Colon cancer in her father". */
function markEarlier(reading: Reading, scopes: Scopes, relative: number, preposition: number): void {
  const { tokens } = reading;
  for (let i = preposition - 1; tokens[i]?.sentence === tokens[relative]!.sentence; i--) {
    if (/^[,;:]$/.test(tokens[i]!.text)) return;
    mark(scopes, i, REACH.BACKWARD, relative);
    if (isTensed(tokens[i]!) && i < preposition - 1) return;
  }
  markLater(reading, scopes, relative, REACH.DIRECT);
}
