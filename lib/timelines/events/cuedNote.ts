import { withFields } from "../../collections.ts";
import type { AnalysedText, Token } from "../../language/analysedText.ts";
import { PACKS } from "../../language/languages.ts";
import { CUE, type GrammarWords } from "../../language/packs/assertionCues.ts";
import type { TermKind } from "../../language/packs/clinicalTerms.ts";
import { type FoundCues, findCues } from "../../language/words/findCues.ts";
import { termCode, termKind } from "../../language/words/termKinds.ts";
import { mix } from "../../learning/hash.ts";
import type { Group, Terminology } from "../../terminology/terminology.ts";
import { type KnownTerms, knownTerms } from "./knownTerms.ts";

/** A note with its cues, word lists and terms looked up once, for all the rules and features of events. */
export interface CuedNote extends AnalysedText, KnownTerms {
  cues: FoundCues;
  /** The `termCode` of each token. */
  kinds: Uint8Array;
  /** For each sentence, the hash of the heading or field label that it stands under: "Plan", "HEENT". */
  labels: Int32Array;
  /** 1 for a narrative such as a case report, 0 for a working note. The two are labelled by different conventions. */
  style: number;
}

const SHORTEST_NARRATIVE = 60;
const NARRATIVE_SENTENCE = 13;
const TOKENS_PER_SIGN = 200;
const LONGEST_LABEL = 5;
const JOINING = CUE.and | CUE.or | CUE.of;

const KINDS_OF_GROUPS: Partial<Record<Group, TermKind>> = {
  condition: "finding",
  habit: "finding",
  drug: "drug",
  procedure: "procedure",
  measurement: "measure",
  anatomy: "anatomy",
};

export function cuedNote(analysed: AnalysedText, terminology: Terminology): CuedNote {
  const { tokens, language } = analysed;
  const known = knownTerms(analysed, terminology);
  const kinds = new Uint8Array(tokens.length);
  for (let i = 0; i < tokens.length; i++) kinds[i] = termCode(tokens[i]!, language);
  const cues = findCues(tokens, language);
  // "Migraine without aura" denies nothing that follows it.
  for (const { first, last, isSure } of known.terms) {
    for (let i = first + 1; isSure && i < last; i++) cues.bits[i]! &= JOINING;
  }
  return withFields(analysed, { ...known, cues, kinds, labels: labelsOf(analysed), style: styleOf(analysed) });
}

function labelsOf({ tokens, sentences, sections }: AnalysedText): Int32Array {
  let label = 0;
  return Int32Array.from(sentences, ({ firstToken, endToken, section }, index) => {
    if (section !== sentences[index - 1]?.section) label = 0;
    const headingEnd = sections[section]?.heading.end ?? 0;
    let words = 0;
    for (let i = firstToken; i < Math.min(endToken, firstToken + LONGEST_LABEL + 1); i++) {
      const { text, hash, tag, end } = tokens[i]!;
      if (tag !== "PUNCT") words = mix(words, hash);
      if (text !== ":" && end !== headingEnd) continue;
      label = words;
      break;
    }
    return label;
  });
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

/** What a token names, by the word lists or else by the term that it heads. */
export function kindAt({ kinds, termAt }: CuedNote, token: number): TermKind {
  const term = termAt[token];
  const byTerm = term?.isSure && term.head === token ? KINDS_OF_GROUPS[term.concept.group] : undefined;
  return kinds[token] ? termKind(kinds[token]) : (byTerm ?? "unknown");
}

/** Whether a token is known as the name of a finding, a procedure or a drug. */
export function namesEvent(note: CuedNote, token: number): boolean {
  const kind = kindAt(note, token);
  return kind === "finding" || kind === "procedure" || kind === "drug";
}

export const isHeading = ({ tokens, sentences, sections }: AnalysedText, token: number) =>
  tokens[token]!.end <= (sections[sentences[tokens[token]!.sentence]!.section]?.heading.end ?? 0);

export const topicAt = ({ tokens, sentences, sections }: AnalysedText, token: number) =>
  sections[sentences[tokens[token]!.sentence]!.section]?.topic ?? "";

export const isNominal = ({ tag }: Token) => tag === "NOUN" || tag === "PROPN";

export const isTensed = ({ form }: Token) =>
  form === "present" || form === "past" || form === "future" || form === "conditional";
