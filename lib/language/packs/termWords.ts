/** A pattern that JavaScript and Postgres read alike, and the plain text that replaces each of its matches. */
export type Rewrite = [pattern: string, replacement: string];

/** What matching a terminology needs of a language. Words are in lower case, without accents. */
export interface TermWords {
  /** Applied to a whole text in lower case, before it loses its accents and is split. */
  textRules: Rewrite[];
  /** Left out of a term's key: "pain in the chest" is "chest pain". */
  functionWords: string[];
  /** Applied in order to each word. They bring its spellings and its plural to one stem, which need not be a word. */
  wordRules: Rewrite[];
  /** A term that holds both of these keeps its order: a left to right shunt is no right to left shunt. */
  sides: [left: string, right: string];
  /** May stand between a head and its site: "pain over her knee". */
  siteLinks: Set<string>;
  /** Sets of words that may stand for each other in a term, with commas between the sets. */
  alternatives: string;
  /** Say on which side, how badly or for how long, and leave the kind of thing as it is. */
  qualifiers: Set<string>;
  /** Turn the meaning of the word after them, so that neither is read alone. */
  negatingPrefixes: Set<string>;
  /** As written. Neither they nor the name after them is a term: "Ms", "Dr. Parkinson". */
  titles: Set<string>;
  /** Everyday words that spell an abbreviation, and that the treebank is too small to hold. */
  ordinaryWords: Set<string>;
  /** May follow a comma or bracket inside a term: "diabetes mellitus, type 2". */
  subtypeWords: Set<string>;
  /** Come just before a diagnosis: "known MS". */
  diagnosisLeads: Set<string>;
  /** After a number, these make it a dose. */
  doseUnits: Set<string>;
  /** May stand between a test and its result. */
  resultLinks: Set<string>;
  /** Results that are no numbers. */
  resultWords: Set<string>;
  /** For a concept that shares an abbreviation with others, the words of a sentence that speak for it. */
  senseCues: Record<string, string>;
  /** For an abbreviation or a word with other senses, the words just before or after it which show that it is no clinical term: "98% on RA". */
  plainUses: Record<string, { before?: string; after?: string }>;
}
