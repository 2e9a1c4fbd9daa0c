import { join } from "node:path";
import { groupBy } from "../lib/collections.ts";
import { DEFAULT_LANGUAGE, LANGUAGES, type Language } from "../lib/language/languages.ts";
import { packagePath } from "../lib/packagePath.ts";
import { type Concept, domainOf, type Sense, type Term } from "../lib/terminology/terminology.ts";
import { encodeTerminology, type TerminologyContent } from "../lib/terminology/terminologyFile.ts";
import { stemsOf, termKey } from "../lib/terminology/termKey.ts";
import { readTreebanks, readUnlabelled, UNLABELLED_NOTES } from "./rebuildLanguage.ts";
import { ancestorIds, type Draft, type DraftConcept, isCombination } from "./terminology/draft.ts";
import { applyLexicon, banOf } from "./terminology/lexicon.ts";
import { readMesh } from "./terminology/mesh.ts";
import { settleSenses } from "./terminology/settleSenses.ts";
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
  // A word that clinical text has only once may be a typing error itself.
  const seen = new Set([...frequentStems(prose, 1), ...frequentStems(readUnlabelled(data, language), 2)]);
  // Instruments and their makers have capitals, and many are one letter from a term: "osteotome", "LigaSure".
  const notes = (UNLABELLED_NOTES[language] ?? []).flatMap((name) =>
    readUnlabelled(data, name).map((text) => text.toLowerCase()),
  );
  return { everyday: frequentStems(prose, 2), seen, inNotes: frequentStems(notes, 3) };
}

/** "Myocardial infarction", but "Non-Hodgkin lymphoma": a word keeps its capital unless it is seen without one. */
function inSentenceCase(name: string, seen: Set<string>): string {
  return name
    .replace(/(?<=[ -])\p{Lu}\p{Ll}+\b/gu, (word) => (seen.has(termKey(word)) ? word.toLowerCase() : word))
    .replace(/^\p{Ll}(?=\p{Ll})/u, (letter) => letter.toUpperCase());
}

function finishConcepts(draft: Draft, seen: Set<string>): Concept[] {
  const conceptAt = (id: string) => draft.concepts.get(id)!;
  const kept = [...draft.concepts.values()].filter(({ group }) => group);
  for (const { parents } of kept) for (const id of parents) if (!conceptAt(id).group) parents.delete(id);
  const below = groupBy(
    kept.flatMap(({ id }) => [...ancestorIds(draft, id)]),
    (id) => id,
  );
  const hasKinds = new Set(kept.flatMap((concept) => (isCombination(concept) ? [] : [...concept.parents])));
  // The lexicon does not mark its classes: they have kinds, and are no kind of an ingredient.
  const isClass = ({ id, parents, isDrugClass }: DraftConcept): boolean =>
    isDrugClass || (id.startsWith("CS:") && hasKinds.has(id) && [...parents].map(conceptAt).every(isClass));
  return kept.map((concept) => ({
    id: concept.id,
    name: inSentenceCase(concept.name, seen),
    group: concept.group!,
    domain: domainOf(concept.group!),
    parents: [...concept.parents].sort(),
    isDrugClass: concept.group === "drug" && isClass(concept),
    descendants: below.get(concept.id)?.length ?? 0,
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
    const senses = settleSenses(draft, allowed, (language) => words.get(language)!.everyday.has(key));
    return senses.length > 0 ? [{ key, senses }] : [];
  });
  // A slip is never taken for an obscure brand: the suture "Mersilene" is one letter from a brand of betahistine.
  const isCommon = ({ source, isDoubtful }: Sense) => !isDoubtful && (source === "lexicon" || source === "name");
  const wordLists = [...words].flatMap(([language, { everyday, seen, inNotes }]): TerminologyContent["words"] => {
    const stemsIn = (key: string, senses: readonly Sense[]) =>
      senses.some(({ languages }) => languages.includes(language)) ? key.split(" ") : [];
    return [
      ["terms", language, terms.flatMap(({ key, senses }) => stemsIn(key, senses.filter(isCommon)))],
      ["everyday", language, everyday],
      ["known", language, [...seen, ...inNotes, ...[...draft.senses].flatMap(([key, senses]) => stemsIn(key, senses))]],
    ];
  });
  const concepts = finishConcepts(draft, words.get(DEFAULT_LANGUAGE)!.seen);
  return encodeTerminology({ concepts, terms, words: wordLists });
}
