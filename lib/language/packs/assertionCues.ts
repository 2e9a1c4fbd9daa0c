/** A bit for each thing that a word or phrase can signal. */
export const CUE = {
  /** Negates the list that follows: "no", "pas de". */
  denies: 1,
  /** Like `denies`, and so plainly opens a list that commas do not end it: "negative for". */
  deniesList: 2,
  /** Negates a verb or adjective: "not", "jamais". */
  not: 4,
  /** Negates what came before: "was ruled out". */
  absent: 8,
  /** Negates the label of a form's field: "Nausea: none". */
  answerNo: 16,
  /** Ends the reach of a cue: "but", "reports". */
  turn: 32,
  /** Passes a cue on to its complement: "no evidence of". */
  transparent: 64,
  /** Joins the entries of a list. */
  or: 128,
  and: 256,
  /** Opens an entry that states something of its own: "no fever, mild cough". */
  affirms: 512,
  hedgesNext: 1024,
  hedgesLast: 2048,
  /** Makes its whole sentence conditional: "if". */
  condition: 4096,
  /** Makes what follows a mere possibility: "risk of". */
  supposes: 8192,
  relative: 16384,
  /** Makes a relative the source of the news, and not its subject: "mother reports". */
  informs: 32768,
  /** Brings the text back to the patient. */
  patient: 65536,
  /** Says that a relative had what came before: "chez le père". */
  among: 131072,
  /** Opens an event of several words: "follow up". */
  compound: 262144,
  /** Opens a complement that belongs in an event's phrase: "shortness of breath". */
  of: 524288,
  /** A modifier that does not belong in an event's phrase: "further", "last". */
  outsidePhrase: 1048576,
  /** Looks like a cue but is none: "not only". */
  inert: 2097152,
  /** Makes what came before a mere possibility: "may be needed". */
  supposesLast: 4194304,
  /** Looks for what follows, which need not be there, unless "for" gives it as the reason: "assessment of". */
  screens: 8388608,
} as const;

/** A bit for each circumstance that a phrase can give to what follows it, or to what came before. */
export const CIRCUMSTANCE = { plansNext: 1, plansLast: 2, pastNext: 4, allergyNext: 8, allergyLast: 16 } as const;

/** Phrases for each cue, without accents, their tokens apart by spaces and the phrases by commas. */
export type AssertionCues = Record<keyof typeof CUE | keyof typeof CIRCUMSTANCE, string>;

/** Single words that the rules test for in one place, where they are no cue by themselves. */
export interface GrammarWords {
  /** Prepositions, besides `of`, through which a transparent noun passes a cue on: "no evidence for". */
  passing: Set<string>;
  /** Verbs whose object stands even when they are negated: "did not relieve the pain". */
  sparing: Set<string>;
  /** Prepositions that lead a negated verb to what it denies: "does not complain of". */
  governed: Set<string>;
  passive: Set<string>;
  /** A negation that is part of an adjective: "non productive cough". */
  privative: Set<string>;
  /** Words that the terminology codes as what they deny: "afebrile" is fever. */
  lacking: Set<string>;
  /** Says the same of the word before it: "pain free". */
  spared: Set<string>;
  /** Verbs that tell a patient to get in touch, and the words that then lead to the warning signs. */
  alerting: Set<string>;
  alertingAbout: Set<string>;
  /** Nouns that stand for the drug before them: "heparin infusion". */
  carrying: Set<string>;
  neither: Set<string>;
  hisOrHer: Set<string>;
  /** Half a negation, and the words that complete it: "ne … pas". */
  halfNegation: Set<string>;
  completing: Set<string>;
  /** Answers that give a test's result, and so do not deny the test. */
  result: Set<string>;
  /** Words of a note written at the bedside or to a colleague, which a case report avoids. */
  immediate: Set<string>;
  yesOrNo: Set<string>;
  versus: Set<string>;
  contrast: Set<string>;
  /** Conditions too slight to put advice in doubt: "if needed". */
  need: Set<string>;
  heOrShe: Set<string>;
  /** Pronouns, possessives, titles and nouns that tell a person's sex. */
  masculine: Set<string>;
  feminine: Set<string>;
  /** What a note on a living patient can only say of someone else. */
  dying: Set<string>;
  /** Verbs whose negation denies their subject: "a mass is not seen". */
  sighting: Set<string>;
  /** Answers that need no colon: "tabac 0". */
  nought: Set<string>;
  /** Answers that may follow a comma: "Alcohol, denies." */
  reply: Set<string>;
  testResult: Set<string>;
  who: Set<string>;
  /** Gives a relative a disease without a verb: "a sister with lupus". */
  having: Set<string>;
  possessive: Set<string>;
  /** Nouns that take a number within a phrase: "type 2". */
  numbered: Set<string>;
  /** Words for times that can also be part of a phrase: "night sweats". */
  timeOfDay: Set<string>;
}
