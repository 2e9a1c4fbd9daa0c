import { groupBy } from "../../lib/collections.ts";
import { LANGUAGES, type Language } from "../../lib/language/languages.ts";
import type { Sense } from "../../lib/terminology/terminology.ts";
import { bySource, type Draft } from "./draft.ts";

const sameSense = ({ conceptId, isAbbreviation }: Sense) => `${conceptId} ${isAbbreviation}`;

/** The senses that a key keeps in one language, the usual one first. */
function sensesIn(draft: Draft, language: Language, all: Sense[], isEveryday: boolean): Sense[] {
  const groupOf = ({ conceptId }: Sense) => draft.concepts.get(conceptId)!.group;
  const isChemical = (sense: Sense) => groupOf(sense) === "drug" || groupOf(sense) === "substance";
  const spoken = all.filter(({ languages }) => languages.includes(language));
  // A word keeps a lesser source's sense in another group: "potassium" is a drug as well as a test.
  const beats = (a: Sense, b: Sense) =>
    bySource(a, b) < 0 && a.isAbbreviation === b.isAbbreviation && (a.isAbbreviation || groupOf(a) === groupOf(b));
  // Some brands and laboratory names are everyday words: "Today", "Tempo".
  const isStray = (sense: Sense) =>
    isEveryday && isChemical(sense) && sense.source !== "lexicon" && sense.source !== "name";
  const kept = spoken
    .filter((sense) => !isStray(sense) && !spoken.some((other) => beats(other, sense)))
    .sort((a, b) => bySource(a, b) || Number(groupOf(a) === "substance") - Number(groupOf(b) === "substance"));

  return [...groupBy(kept, sameSense).values()].map((same) => {
    const { source, isAbbreviation } = same[0]!;
    const isVouchedFor = source === "lexicon" || source === "abbreviation list";
    const isDoubtful = isVouchedFor ? same.some((sense) => sense.isDoubtful) : isEveryday || isAbbreviation;
    return { ...same[0]!, languages: [language], isDoubtful };
  });
}

/** The senses that a key keeps, of all that the sources give it. The first is its meaning without context. */
export function settleSenses(draft: Draft, all: Sense[], isEveryday: (language: Language) => boolean): Sense[] {
  const senses = LANGUAGES.flatMap((language) => sensesIn(draft, language, all, isEveryday(language)));
  const alike = groupBy(senses, (sense) => `${sameSense(sense)} ${sense.isDoubtful}`);
  if (alike.size === 1) return [{ ...senses[0]!, languages: senses.flatMap(({ languages }) => languages) }];
  // "Cocaine" names the substance, and only in context the habit. The literature's wordings come last of all.
  const isNamed = senses.some(({ source, isAbbreviation }) => source === "name" && !isAbbreviation);
  const rankOf = ({ source, isDoubtful }: Sense) =>
    source === "literature" ? 2 : Number(isNamed && source === "lexicon" && isDoubtful);
  return senses.sort((a, b) => rankOf(a) - rankOf(b));
}
