import type { AmountWords } from "./amountWords.ts";
import type { AssertionCues, GrammarWords } from "./assertionCues.ts";
import type { ClinicalTerms } from "./clinicalTerms.ts";
import type { CriteriaWords } from "./criteriaWords.ts";
import type { DocumentWords } from "./documentWords.ts";
import type { GuidelineWords } from "./guidelineWords.ts";
import type { RecordWords } from "./recordWords.ts";
import type { TermWords } from "./termWords.ts";
import type { TextConventions } from "./textConventions.ts";
import type { TimeGrammar } from "./timeGrammar.ts";
import type { WordRoles } from "./wordRoles.ts";

/** How to read 03/04/2019: month first or day first. */
export type DateOrder = "mdy" | "dmy";

/** All that the code knows of a language. The models learn the rest. */
export interface LanguagePack {
  recognition: Recognition;
  /** The usual order, for a note that does not show its own. */
  dateOrder: DateOrder;
  documents: DocumentWords;
  conventions: TextConventions;
  syntax: SyntaxHabits;
  genre: GenreWords;
  terms: ClinicalTerms;
  termWords: TermWords;
  /** Events by the annotation guidelines that only introduce another, such as "showed", and say nothing alone. */
  reportingWords: Set<string>;
  cues: AssertionCues;
  grammarWords: GrammarWords;
  wordRoles: WordRoles;
  amounts: AmountWords;
  time: TimeGrammar;
  guidelines: GuidelineWords;
  criteria: CriteriaWords;
  record: RecordWords;
}

/** How to tell that a text or a table's row is in this language. */
export interface Recognition {
  /** Frequent words, but for those that double as clinical abbreviations in another language ("os", "el", "im"). */
  commonWords: Set<string>;
  /** A word with one of these letters counts as half a common word. */
  tellingLetters?: RegExp;
  /** Its concept ids in OMOP's vocabulary. */
  omopConcepts: string[];
}

export interface SyntaxHabits {
  /** "douleur thoracique", against "chest pain". */
  adjectivesFollow: boolean;
  /** A participle after a noun opens a clause of its own, with or without an object. */
  participlesOpenClauses: boolean;
  /** A denial reaches over a bare comma, as in "no fever, cough", and need not be repeated for each entry. */
  denialsCrossCommas: boolean;
}

export interface GenreWords {
  /** How a case report opens: with the patient's age, or by announcing a case. */
  introduction: RegExp;
  /** Words that tie a text to the moment of its writing, or to its writer and reader. */
  hereAndNow: Set<string>;
}
