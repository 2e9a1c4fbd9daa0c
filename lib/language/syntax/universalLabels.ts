import type { Token } from "../analysedText.ts";

// Model files refer to these by position: add to the end only.
const TAGS = "NOUN PROPN ADJ ADV ADP DET PRON NUM CCONJ SCONJ PART PUNCT SYM INTJ X".split(" ");
const FORMS: Token["form"][] = [
  "present",
  "past",
  "future",
  "conditional",
  "imperative",
  "infinitive",
  "participle",
  "gerund",
];

/** What the tagger chooses from: a universal part of speech, with a form for verbs and auxiliaries. */
export const WORD_CLASSES: Pick<Token, "tag" | "form">[] = [
  ...TAGS.map((tag) => ({ tag, form: "" as const })),
  ...["VERB", "AUX"].flatMap((tag) => FORMS.map((form) => ({ tag, form }))),
];

export const RELATIONS =
  `dep root nsubj obj iobj csubj ccomp xcomp obl vocative expl advcl advmod discourse aux cop mark
  nmod appos nummod acl amod det case conj cc fixed flat compound list parataxis punct`.split(/\s+/);
