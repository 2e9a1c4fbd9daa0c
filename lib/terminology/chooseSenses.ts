import type { AnalysedText } from "../language/analysedText.ts";
import { PACKS, perLanguage } from "../language/languages.ts";
import { unaccented, wordSet } from "../language/packs/wordLists.ts";
import type { FoundTerm } from "./findTerms.ts";
import type { Concept, Group, Sense, Terminology } from "./terminology.ts";

/** A known term over some tokens, before its meaning is chosen. */
export interface Match {
  first: number;
  last: number;
  /** How many stems it has. */
  size: number;
  senses: readonly Sense[];
  isCorrected: boolean;
}

/** What each kind of evidence adds to a sense. Without any, the usual sense wins. */
const WEIGHTS = { amount: 4, cue: 3, namedElsewhere: 2.5, section: 1, lesserSource: -1.5 };

const SECTION_GROUPS: Record<string, Group[]> = {
  medications: ["drug"],
  allergies: ["allergy", "drug"],
  results: ["measurement"],
  "past-history": ["condition"],
  "family-history": ["condition"],
  assessment: ["condition"],
  "social-history": ["habit"],
};

const wordsOf = perLanguage(({ termWords: { senseCues, plainUses } }) => ({
  cues: new Map(Object.entries(senseCues).map(([id, cues]) => [id, wordSet(cues)])),
  plainUses: new Map(
    Object.entries(plainUses).map(([term, { before = "", after = "" }]) => [
      term,
      { before: wordSet(before), after: wordSet(after) },
    ]),
  ),
}));

/** Decides what each match means from its neighbours, its section and the rest of the text. */
export function chooseSenses(terminology: Terminology, text: AnalysedText, matches: Match[]): FoundTerm[] {
  const spelledOut = new Set(
    matches.flatMap(({ senses: [usual] }) => (usual!.isAbbreviation || usual!.isDoubtful ? [] : usual!.conceptId)),
  );
  return matches.flatMap((match) => {
    const { first, last, senses } = match;
    const section = text.sections[text.sentences[text.tokens[first]!.sentence]!.section];
    const amount = amountAfter(text, last);
    const inKnownHeading =
      section !== undefined && section.topic !== "other" && text.tokens[last]!.end <= section.heading.end;
    if (senses[0]!.isAbbreviation && ((inKnownHeading && !amount) || isPlainUse(text, match))) return [];

    const evidenceFor = (sense: Sense, { id, group }: Concept) =>
      (group === amount ? WEIGHTS.amount : 0) +
      (hasCue(text, first, id) ? WEIGHTS.cue : 0) +
      (sense.isAbbreviation && spelledOut.has(id) ? WEIGHTS.namedElsewhere : 0) +
      (SECTION_GROUPS[section?.topic ?? ""]?.includes(group) ? WEIGHTS.section : 0);
    const bestSource = senses.find(({ source }) => source === "own" || source === "lexicon")?.source;
    const ranked = senses
      .map((sense) => {
        const concept = terminology.concept(sense.conceptId)!;
        const evidence = evidenceFor(sense, concept);
        const score = evidence + (bestSource && sense.source !== bestSource ? WEIGHTS.lesserSource : 0);
        return { sense, concept, evidence, score };
      })
      .sort((a, b) => b.score - a.score);

    const { sense, concept, evidence } = ranked[0]!;
    const opensLine = sense.isAbbreviation && text.tokens[last + 1]?.text === ":" && !amount;
    if (opensLine && wordsOf(text.language).plainUses.has(text.tokens[first]!.lower)) return [];
    const isDoubted = sense.isDoubtful && evidence < WEIGHTS.namedElsewhere;
    const isSure = !isDoubted && !match.isCorrected && !inKnownHeading;
    return { first, last, concept, concepts: [...new Set(ranked.map((each) => each.concept))], isSure };
  });
}

/** The group that the amount after a term speaks for: a dose for a drug, any other result for a measurement. */
function amountAfter({ tokens, language }: AnalysedText, last: number): Group | undefined {
  const { doseUnits, resultLinks, resultWords } = PACKS[language].termWords;
  const wordAt = (i: number) => unaccented(tokens[i]?.lower ?? "");
  let next = last + 1;
  while (next < last + 3 && resultLinks.has(wordAt(next))) next++;
  if (resultWords.has(wordAt(next))) return "measurement";
  const figure = /^\d[\d.,/]*(\D*)$/.exec(wordAt(next));
  if (!figure || /^(19|20)\d\d$|\/.*\//.test(figure[0])) return undefined;
  const unit = figure[1] ? next : next + 1;
  // "mg/dL" measures a level, and "mg/day" a dose.
  const isConcentration = wordAt(unit + 1) === "/" && /^[dm]?l$/.test(wordAt(unit + 2));
  return doseUnits.has(figure[1] || wordAt(unit)) && !isConcentration ? "drug" : "measurement";
}

function hasCue({ tokens, sentences, language }: AnalysedText, at: number, id: string): boolean {
  const cues = wordsOf(language).cues.get(id);
  if (!cues) return false;
  const { firstToken, endToken } = sentences[tokens[at]!.sentence]!;
  return tokens.slice(firstToken, endToken).some(({ lower }) => cues.has(unaccented(lower)));
}

function isPlainUse({ tokens, language }: AnalysedText, { first, last }: Match): boolean {
  const use = first === last ? wordsOf(language).plainUses.get(tokens[first]!.lower) : undefined;
  if (!use) return false;
  const [before, after] = [tokens[first - 1], tokens[last + 1]];
  const isBeside = (words: Set<string>, token: typeof before) => token !== undefined && words.has(token.lower);
  return isBeside(use.before, before) || isBeside(use.after, after);
}
