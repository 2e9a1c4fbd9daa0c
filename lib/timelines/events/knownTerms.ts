import { withFields } from "../../collections.ts";
import type { AnalysedText } from "../../language/analysedText.ts";
import { PACKS } from "../../language/languages.ts";
import { hashText } from "../../learning/hash.ts";
import { findTerms } from "../../terminology/findTerms.ts";
import { ancestorsOf, type Concept, type FoundTerm, GROUPS, type Terminology } from "../../terminology/terminology.ts";

export interface KnownTerm extends FoundTerm {
  /** The token that would head its event: "pain" in "chest pain", "shortness" in "shortness of breath". */
  head: number;
}

/** The terminology's terms in a note, laid out for features. */
export interface KnownTerms {
  terminology: Terminology;
  terms: KnownTerm[];
  /** For each token, the term that holds it. */
  termAt: (KnownTerm | undefined)[];
  /** For each token, a small number for its term's group, its place in the term and how sure the term is; else 0. */
  termSorts: Uint8Array;
}

const [ALONE, HEAD, BEFORE_HEAD, AFTER_HEAD] = [0, 1, 2, 3];

export function knownTerms(analysed: AnalysedText, terminology: Terminology): KnownTerms {
  const terms = findTerms(terminology, analysed).map((term) => withFields(term, { head: headOf(analysed, term) }));
  const termAt = new Array<KnownTerm | undefined>(analysed.tokens.length).fill(undefined);
  const termSorts = new Uint8Array(analysed.tokens.length);
  for (const term of terms) {
    const { first, last, head, concept, isSure } = term;
    for (let i = first; i <= last; i++) {
      const place = first === last ? ALONE : i === head ? HEAD : i < head ? BEFORE_HEAD : AFTER_HEAD;
      termAt[i] = term;
      termSorts[i] = (GROUPS.indexOf(concept.group) + 1) * 8 + place * 2 + Number(isSure);
    }
  }
  return { terminology, terms, termAt, termSorts };
}

function headOf({ tokens, language }: AnalysedText, { first, last }: FoundTerm): number {
  if (PACKS[language].syntax.adjectivesFollow) return first;
  let head = first;
  for (let i = first + 1; i <= last && tokens[i]!.tag !== "ADP"; i++) {
    if (/^\p{L}./u.test(tokens[i]!.text) && tokens[i]!.tag !== "NUM") head = i;
  }
  return head;
}

/** Narrower concepts say little more than the words themselves. */
const SMALLEST_CLASS = 25;
const MOST_CLASSES = 6;
const classes = new WeakMap<Concept, number[]>();

/** Hashes of the broadest things that a concept is a kind of, such as neoplasms or diagnostic imaging. */
export function classesOf(terminology: Terminology, concept: Concept | undefined): readonly number[] {
  if (!concept) return [];
  if (!classes.has(concept)) {
    const broad = [concept, ...ancestorsOf(terminology, concept.id)]
      .filter(({ descendants }) => descendants >= SMALLEST_CLASS)
      .sort((a, b) => b.descendants - a.descendants);
    classes.set(
      concept,
      broad.slice(0, MOST_CLASSES).map(({ id }) => hashText(id)),
    );
  }
  return classes.get(concept)!;
}
