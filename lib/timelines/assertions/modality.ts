import { CUE } from "../../language/packs/assertionCues.ts";
import { hasCue, isNominal, isWord, kindAt, type Reading } from "../events/reading.ts";
import { createScopes, entriesUnder, looksAhead, mark, markAhead, markBackward, REACH, type Scopes } from "./scopes.ts";

/** Which tokens are put in doubt: "possible pneumonia", "pneumonia is unlikely", "?pneumonia". */
export function hedgeScopes(reading: Reading): Scopes {
  const scopes = createScopes(reading);
  const { tokens } = reading;
  for (let i = 0; i < tokens.length; i++) {
    if (!hasCue(reading, i, CUE.hedgesNext | CUE.hedgesLast)) continue;
    const isQuery = tokens[i]!.text === "?" && tokens[i + 1]?.start === tokens[i]!.end;
    const canLookAhead = hasCue(reading, i, CUE.hedgesNext);
    if (isQuery || (canLookAhead && (!hasCue(reading, i, CUE.hedgesLast) || looksAhead(reading, i)))) {
      markAhead(reading, scopes, i);
      if (tokens[i]!.tag === "VERB") markSupposedCause(reading, scopes, i);
    } else if (!isWord(reading, i + 1, "yesOrNo")) markBackward(reading, scopes, i);
    if (isWord(reading, i, "versus")) markAhead(reading, scopes, i);
  }
  return exceptTheKnown(reading, scopes);
}

/** A verb of belief reaches past its list, to the end of the clause: "I suspect the cough is caused by reflux". */
function markSupposedCause(reading: Reading, scopes: Scopes, cue: number): void {
  const { tokens } = reading;
  for (let i = cue + 1; tokens[i]?.sentence === tokens[cue]!.sentence; i++) {
    if (tokens[i]!.tag === "PUNCT" || tokens[i]!.tag === "CCONJ" || (tokens[i]!.tag === "SCONJ" && i > cue + 1)) return;
    if (scopes.reach[i] === REACH.BEYOND && kindAt(reading, i) === "finding") mark(scopes, i, REACH.LISTED, cue);
  }
}

/** Which tokens are only supposed: a condition, what depends on it, a risk or an option. */
export function suppositionScopes(reading: Reading): Scopes {
  const scopes = createScopes(reading);
  for (let i = 0; i < reading.tokens.length; i++) {
    if (hasCue(reading, i, CUE.condition)) markConditional(reading, scopes, i);
    else if (hasCue(reading, i, CUE.supposes)) markAhead(reading, scopes, i);
    else if (hasCue(reading, i, CUE.supposesLast)) markBackward(reading, scopes, i);
  }
  return exceptTheKnown(reading, scopes);
}

/** "If her back pain persists" and "I suspect his cough is viral" take the pain and the cough for granted. */
function exceptTheKnown(reading: Reading, scopes: Scopes): Scopes {
  const { tokens } = reading;
  for (let owner = 0; owner < tokens.length; owner++) {
    if (scopes.reach[owner] === REACH.NONE || !isWord(reading, owner, "hisOrHer")) continue;
    for (let i = owner + 1; tokens[i]?.sentence === tokens[owner]!.sentence; i++) {
      if (tokens[i]!.tag !== "ADJ" && !isNominal(tokens[i]!)) break;
      if (kindAt(reading, i) === "finding") scopes.reach[i] = Math.min(scopes.reach[i]!, REACH.ASIDE);
    }
  }
  return scopes;
}

function markConditional(reading: Reading, scopes: Scopes, cue: number): void {
  const { tokens, sentences, cues } = reading;
  const { sentence } = tokens[cue]!;
  const { firstToken, endToken } = sentences[sentence]!;
  const divides = (i: number) => isWord(reading, i, "contrast");
  // "If needed" leaves the advice standing.
  const isAside = isWord(reading, cues.ends[cue]!, "need");
  let reach: number = REACH.DIRECT;
  for (let i = cue + 1; i < endToken && !divides(i); i++) {
    if (tokens[i]!.text === ",") reach = REACH.LISTED;
    mark(scopes, i, reach, cue);
  }
  reach = isAside ? REACH.ASIDE : REACH.BACKWARD;
  for (let i = cue - 1; i >= firstToken && !divides(i); i--) {
    const isFact =
      tokens[i]!.form === "past" || (i < cue - 1 && (tokens[i]!.text === "," || hasCue(reading, i, CUE.and)));
    if (isFact) reach = REACH.BEYOND;
    // In "ibuprofen for her headache if it recurs", the headache is real.
    mark(scopes, i, kindAt(reading, i) === "finding" ? Math.min(reach, REACH.ASIDE) : reach, cue);
  }
  for (const entry of entriesUnder(reading, sentence)) {
    for (let i = entry.firstToken; i < entry.endToken; i++) mark(scopes, i, REACH.LISTED, cue);
  }
}
