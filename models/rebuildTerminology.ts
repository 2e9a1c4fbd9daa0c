import { join } from "node:path";
import { groupBy } from "../lib/collections.ts";
import { LANGUAGES, type Language } from "../lib/language/languages.ts";
import { packagePath } from "../lib/packagePath.ts";
import { type Concept, domainOf, type Sense, type Term } from "../lib/terminology/terminology.ts";
import { encodeTerminology, type TerminologyContent } from "../lib/terminology/terminologyFile.ts";
import { stemsOf } from "../lib/terminology/termKey.ts";
import { readTreebanks, readUnlabelled } from "./rebuildLanguage.ts";
import { ancestorIds, bySource, type Draft } from "./terminology/draft.ts";
import { applyLexicon, banOf } from "./terminology/lexicon.ts";
import { readMesh } from "./terminology/mesh.ts";
import { addAbbreviations, addDrugCentral, addFrenchBrands, addLiterature } from "./terminology/termLists.ts";

/** The stems of the words that occur at least so often in small letters, which names do not. */
function frequentStems(texts: string[], atLeast: number): Set<string> {
  const counts = new Map<string, number>();
  for (const text of texts)
    for (const word of text.match(/(?<!\p{L})\p{Ll}+(?!\p{L})/gu) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  return new Set([...counts].flatMap(([word, count]) => (count >= atLeast ? stemsOf(word) : [])));
}

function readWords(data: string, language: Language) {
  const prose = readTreebanks(data, language, "train").map(({ tokens }) => tokens.map(({ text }) => text).join(" "));
  // What occurs once or twice may be a typing error itself.
  return {
    everyday: frequentStems(prose, 2),
    seen: frequentStems([...prose, ...prose, ...readUnlabelled(data, language)], 2),
  };
}

/** The senses of one key that are kept, the usual one first. */
function settle(draft: Draft, senses: Sense[], isEveryday: (language: Language) => boolean): Sense[] {
  const groupOf = ({ conceptId }: Sense) => draft.concepts.get(conceptId)!.group;
  const sorted = senses.toSorted(bySource);
  const winners = LANGUAGES.flatMap((language) => {
    const spoken = sorted.filter(({ languages }) => languages.includes(language));
    const isBeaten = (sense: Sense) =>
      spoken.some(
        (other) =>
          bySource(other, sense) < 0 &&
          other.isAbbreviation === sense.isAbbreviation &&
          (sense.isAbbreviation || groupOf(other) === groupOf(sense)),
      );
    // Some brands and laboratory names are everyday words: "Today", "Tempo".
    const isStray = (sense: Sense) => isEveryday(language) && sense.source !== "lexicon" && sense.source !== "name";
    const isChemical = (sense: Sense) => groupOf(sense) === "drug" || groupOf(sense) === "substance";
    return spoken
      .filter((sense) => !isBeaten(sense) && !(isStray(sense) && isChemical(sense)))
      .map((sense) => {
        const isDoubtful =
          sense.source === "lexicon"
            ? spoken.some(
                (other) =>
                  other.conceptId === sense.conceptId &&
                  other.source === "lexicon" &&
                  other.isDoubtful &&
                  other.isAbbreviation === sense.isAbbreviation,
              )
            : sense.isDoubtful ||
              isEveryday(language) ||
              (sense.isAbbreviation && sense.source !== "abbreviation list");
        return { ...sense, languages: [language], isDoubtful };
      });
  });
  const merged = [
    ...groupBy(winners, (sense) => `${sense.conceptId} ${sense.isAbbreviation} ${sense.isDoubtful}`).values(),
  ].map((same) => ({ ...same[0]!, languages: [...new Set(same.flatMap(({ languages }) => languages))] }));
  // With no context, "cocaine" and "potassium" name the substance, and not the habit or test that they may stand for.
  const standsForOther = (sense: Sense) =>
    Number(
      sense.source === "lexicon" &&
        sense.isDoubtful &&
        merged.some((other) => other.source === "name" && !other.isAbbreviation),
    );
  return merged.sort(
    (a, b) =>
      Number(a.source === "literature") - Number(b.source === "literature") || standsForOther(a) - standsForOther(b),
  );
}

function finishConcepts(draft: Draft): Concept[] {
  const kept = [...draft.concepts.values()].filter(({ group }) => group);
  for (const { parents } of kept) for (const id of parents) if (!draft.concepts.get(id)!.group) parents.delete(id);
  const below = groupBy(
    kept.flatMap(({ id }) => [...ancestorIds(draft, id)]),
    (id) => id,
  );
  const isCombination = (id: string) => draft.concepts.get(id)!.name.includes(" + ");
  const hasKinds = new Set(kept.flatMap(({ id, parents }) => (isCombination(id) ? [] : [...parents])));
  return kept.map(({ id, name, group, parents, isDrugClass }) => ({
    id,
    name: name.replace(/^\p{Ll}(?=\p{Ll})/u, (letter) => letter.toUpperCase()),
    group: group!,
    domain: domainOf(group!),
    parents: [...parents].sort(),
    isDrugClass:
      group === "drug" &&
      (isDrugClass ||
        (id.startsWith("CS:") &&
          hasKinds.has(id) &&
          [...parents].every((each) => draft.concepts.get(each)!.isDrugClass))),
    descendants: below.get(id)?.length ?? 0,
  }));
}

/** The bytes of models/terminology.model, from the data folder and models/lexicon. */
export function rebuildTerminology(data: string): Uint8Array {
  const folder = join(data, "terminology");
  const draft: Draft = { concepts: new Map(), senses: new Map() };
  readMesh(draft, folder);
  const bans = applyLexicon(draft, packagePath("models", "lexicon"));
  addDrugCentral(draft, folder);
  addFrenchBrands(draft, folder);
  addAbbreviations(draft, folder);
  addLiterature(draft, join(data, "concepts", "bc5cdr-train.tsv"));

  const words = new Map(LANGUAGES.map((language) => [language, readWords(data, language)]));
  const terms = [...draft.senses].flatMap(([key, all]): Term[] => {
    const allowed = all.filter(
      ({ conceptId }) => draft.concepts.get(conceptId)!.group && !bans.has(banOf(key, conceptId)),
    );
    const senses = settle(draft, allowed, (language) => words.get(language)!.everyday.has(key));
    return senses.length > 0 ? [{ key, senses }] : [];
  });
  const stemsIn = (language: Language, entries: Iterable<readonly [string, readonly Sense[]]>) =>
    [...entries].flatMap(([key, senses]) =>
      senses.some(({ languages }) => languages.includes(language)) ? key.split(" ") : [],
    );
  const wordLists = [...words].flatMap(([language, { everyday, seen }]): TerminologyContent["words"] => [
    [
      "terms",
      language,
      stemsIn(
        language,
        terms.map(({ key, senses }) => [key, senses] as const),
      ),
    ],
    ["everyday", language, everyday],
    ["known", language, [...seen, ...stemsIn(language, draft.senses)]],
  ]);
  return encodeTerminology({ concepts: finishConcepts(draft), terms, words: wordLists });
}
