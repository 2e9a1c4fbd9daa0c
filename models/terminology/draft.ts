import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { LANGUAGES, type Language } from "../../lib/language/languages.ts";
import { type Group, looksAbbreviated, type Sense, SOURCES, type Source } from "../../lib/terminology/terminology.ts";
import { termKey } from "../../lib/terminology/termKey.ts";

export interface DraftConcept {
  id: string;
  name: string;
  /** None for what is not clinical, which is left out unless the lexicon uses it. */
  group: Group | undefined;
  parents: Set<string>;
  isDrugClass: boolean;
}

/** A terminology while its sources are being read. */
export interface Draft {
  concepts: Map<string, DraftConcept>;
  /** By key. */
  senses: Map<string, Sense[]>;
}

export function addTerm(
  draft: Draft,
  term: string,
  conceptId: string,
  source: Source,
  languages: readonly Language[] = LANGUAGES,
  isDoubtful = false,
): void {
  const key = termKey(term);
  if (!/[a-z]/.test(key)) return;
  // As plain words, the laboratory codes "ML 7" and "G 25" would be found in every dose.
  const isAbbreviation = looksAbbreviated(term) || (source !== "lexicon" && /^\d+ [a-z]{1,2}$/.test(key));
  if (!draft.senses.has(key)) draft.senses.set(key, []);
  draft.senses.get(key)!.push({ conceptId, source, languages, isAbbreviation, isDoubtful });
}

/** The lexicon names a combination or regimen by its ingredients: "amoxicillin + clavulanate". */
export const isCombination = ({ name }: DraftConcept) => name.includes(" + ");

export const bySource = (a: Sense, b: Sense) => SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source);

/** The clinical concept that a term names so far. */
export function conceptOf(draft: Draft, term: string): DraftConcept | undefined {
  return (draft.senses.get(termKey(term)) ?? [])
    .filter(({ isDoubtful }) => !isDoubtful)
    .toSorted(bySource)
    .map(({ conceptId }) => draft.concepts.get(conceptId)!)
    .find(({ group }) => group);
}

export function ancestorIds(draft: Draft, id: string): Set<string> {
  const ids = new Set(draft.concepts.get(id)!.parents);
  for (const next of ids) for (const parent of draft.concepts.get(next)!.parents) ids.add(parent);
  return ids;
}

/** The cells of a tab-separated file without quoting, perhaps gzipped. */
export function readRows(path: string): string[][] {
  const bytes = readFileSync(path);
  const lines = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().split(/\r?\n/);
  return lines.map((line) => line.split("\t"));
}

/** Without the header and empty lines. */
export const readRecords = (path: string) =>
  readRows(path)
    .slice(1)
    .filter((cells) => cells.length > 1);
