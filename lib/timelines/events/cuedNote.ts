import type { AnalysedText, Token } from "../../language/analysedText.ts";
import { PACKS } from "../../language/languages.ts";
import type { GrammarWords } from "../../language/packs/assertionCues.ts";
import { type FoundCues, findCues } from "../../language/words/findCues.ts";
import { termCode, termKind } from "../../language/words/termKinds.ts";

/** A note with the word lists looked up once, for all the rules and features of events. */
export interface CuedNote extends AnalysedText {
  cues: FoundCues;
  /** The `termCode` of each token. */
  terms: Uint8Array;
  /** 1 for a narrative such as a case report, 0 for a working note. The two are labelled by different conventions. */
  style: number;
}

const SHORTEST_NARRATIVE = 60;
const NARRATIVE_SENTENCE = 13;
const TOKENS_PER_SIGN = 200;

export function cuedNote(analysed: AnalysedText): CuedNote {
  const { tokens, language } = analysed;
  const terms = new Uint8Array(tokens.length);
  for (let i = 0; i < tokens.length; i++) terms[i] = termCode(tokens[i]!, language);
  return { ...analysed, cues: findCues(tokens, language), terms, style: styleOf(analysed) };
}

/** A narrative has long sentences, no sections, and next to nothing that speaks of now or of what is to be done. */
function styleOf({ tokens, sentences, sections, language }: AnalysedText): number {
  if (sections.length > 2 || tokens.length < Math.max(SHORTEST_NARRATIVE, NARRATIVE_SENTENCE * sentences.length))
    return 0;
  const { immediate } = PACKS[language].grammarWords;
  const signs = tokens.filter(({ form, lower }) => form === "future" || form === "imperative" || immediate.has(lower));
  return signs.length * TOKENS_PER_SIGN < tokens.length ? 1 : 0;
}

/** Whether a token starts a cue with any of these bits. */
export const hasCue = ({ cues }: CuedNote, token: number, bits: number) => ((cues.bits[token] ?? 0) & bits) !== 0;

export function isWord({ tokens, language }: CuedNote, token: number, list: keyof GrammarWords): boolean {
  return PACKS[language].grammarWords[list].has(tokens[token]?.lower ?? "");
}

export const kindAt = ({ terms }: CuedNote, token: number) => termKind(terms[token] ?? 0);

/** Whether the word lists know a token as the name of a finding, a procedure or a drug. */
export function namesEvent(note: CuedNote, token: number): boolean {
  const kind = kindAt(note, token);
  return kind === "finding" || kind === "procedure" || kind === "drug";
}

export const isNominal = ({ tag }: Token) => tag === "NOUN" || tag === "PROPN";

export const isTensed = ({ form }: Token) =>
  form === "present" || form === "past" || form === "future" || form === "conditional";
