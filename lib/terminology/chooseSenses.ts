import type { AnalysedText } from "../language/analysedText.ts";
import { PACKS, perLanguage } from "../language/languages.ts";
import { unaccented, wordSet } from "../language/packs/wordLists.ts";
import type { FoundTerm, Group, Sense, Terminology } from "./terminology.ts";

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
const WEIGHTS = { amount: 4, cue: 3, namedElsewhere: 2.5, lead: 2, section: 1, lesserSource: -1.5 };
/** The evidence that makes a doubtful term sure. */
const ENOUGH = 2;

const PROBLEM_LISTS = new Set(["assessment", "plan", "course"]);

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
  return matches.flatMap((match) => chooseSense(terminology, text, match, spelledOut) ?? []);
}

function chooseSense(
  terminology: Terminology,
  text: AnalysedText,
  match: Match,
  spelledOut: Set<string>,
): FoundTerm | undefined {
  const { first, last, senses } = match;
  const { tokens, language } = text;
  const section = text.sections[text.sentences[tokens[first]!.sentence]!.section];
  const topic = section?.topic ?? "other";
  const amount = amountAfter(text, last);
  const isHeading = topic !== "other" && tokens[last]!.end <= section!.heading.end;
  if (senses[0]!.isAbbreviation && !amount && (isHeading || isExaminationLabel(text, match, topic))) return undefined;
  if (isPlainUse(text, match)) return undefined;

  const followsLead = PACKS[language].termWords.diagnosisLeads.has(unaccented(tokens[first - 1]?.lower ?? ""));
  const bestSource = senses.find(({ source }) => source === "own" || source === "lexicon")?.source;
  const ranked = senses
    .map((sense) => {
      const concept = terminology.concept(sense.conceptId)!;
      const evidence =
        (concept.group === amount ? WEIGHTS.amount : 0) +
        (hasCue(text, first, concept.id) ? WEIGHTS.cue : 0) +
        (sense.isAbbreviation && spelledOut.has(concept.id) ? WEIGHTS.namedElsewhere : 0) +
        (sense.isAbbreviation && followsLead && concept.group === "condition" ? WEIGHTS.lead : 0) +
        (SECTION_GROUPS[topic]?.includes(concept.group) ? WEIGHTS.section : 0);
      const score = evidence + (bestSource && sense.source !== bestSource ? WEIGHTS.lesserSource : 0);
      return { sense, concept, evidence, score };
    })
    .sort((a, b) => b.score - a.score);

  const { sense, concept, evidence } = ranked[0]!;
  // A place only hints at a stay, whose event is the verb: "brought to the ER".
  const isDoubted = sense.isDoubtful && (evidence < ENOUGH || concept.domain === "visit");
  const concepts = [...new Set(ranked.map((each) => each.concept))];
  return { first, last, concept, concepts, isSure: !isDoubted && !match.isCorrected && !isHeading };
}

/** "PE:" and "MS:" open the examination, except in a list of problems. */
function isExaminationLabel(
  { tokens, sentences, language }: AnalysedText,
  { first, last }: Match,
  topic: string,
): boolean {
  const opensSentence = sentences[tokens[first]!.sentence]!.firstToken === first;
  const mark = tokens[last + 1]?.text;
  const isLabel = mark === ":" || (mark === "-" && opensSentence);
  return isLabel && !PROBLEM_LISTS.has(topic) && wordsOf(language).plainUses.has(tokens[first]!.lower);
}

/** The group that the amount after a term speaks for: a dose for a drug, any other result for a measurement. */
export function amountAfter({ tokens, language }: AnalysedText, last: number): Group | undefined {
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

/** A title, a name, a unit, or an abbreviation in one of its other senses. */
function isPlainUse({ tokens, language }: AnalysedText, { first, last }: Match): boolean {
  const [before, after] = [tokens[first - 1], tokens[last + 1]];
  if (first < last) return false;
  const word = tokens[first]!.text;
  const { titles, doseUnits } = PACKS[language].termWords;
  if (titles.has(word) || titles.has(before?.text ?? "")) return true;
  if (doseUnits.has(word) && /\d$/.test(before?.text ?? "")) return true;
  const use = wordsOf(language).plainUses.get(word.toLowerCase());
  if (!use) return false;
  const isBeside = (words: Set<string>, token: typeof before) => token !== undefined && words.has(token.lower);
  return isBeside(use.before, before) || isBeside(use.after, after);
}
