import type { Language } from "./languages.ts";
import type { Span } from "./text/layout.ts";

export interface Token extends Span {
  text: string;
  /** Lower case, with typographic apostrophes made plain. */
  lower: string;
  /** The hash of `lower`, so that features need no strings. */
  hash: number;
  /** Index in `sentences`. */
  sentence: number;
  /** Universal part of speech: NOUN, VERB, ADP… */
  tag: string;
  /** A verb's tense or mood, else "". */
  form: "" | "present" | "past" | "future" | "conditional" | "imperative" | "infinitive" | "participle" | "gerund";
  /** Index of the syntactic head in `tokens`, or -1 for a root. */
  head: number;
  /** Universal dependency label, without subtype. */
  relation: string;
}

export interface Sentence extends Span {
  /** Half-open range in `tokens`. */
  firstToken: number;
  endToken: number;
  /** Paragraphs are separated by a blank line, and counted from 0. */
  paragraph: number;
  /** Index in `sections`, or -1 before the first heading. */
  section: number;
}

/** A heading and the text under it. */
export interface Section extends Span {
  heading: Span;
  /** What the heading means in any language ("family-history", "plan"), or "other". */
  topic: string;
}

export interface AnalysedText {
  text: string;
  language: Language;
  tokens: Token[];
  sentences: Sentence[];
  sections: Section[];
}
