import { readdirSync } from "node:fs";
import { join } from "node:path";
import { LANGUAGES } from "../../lib/language/languages.ts";
import { GROUPS } from "../../lib/terminology/terminology.ts";
import { termKey } from "../../lib/terminology/termKey.ts";
import { addTerm, ancestorIds, conceptOf, type Draft, isCombination, readRows } from "./draft.ts";

const HEADER = ["id", "name", "domain", "parents", ...LANGUAGES].join("\t");
const ID = /^(MESH:[CD]\d{6,9}|CS:[a-z0-9]+(-[a-z0-9]+)*)$/;

interface Row {
  /** The file and line, for messages. */
  place: string;
  id: string;
  name: string;
  domain: string;
  parents: string[];
  /** For each of LANGUAGES. */
  terms: string[][];
}

const listIn = (cell = "") => cell.split("|").flatMap((item) => item.trim() || []);

function readLexicon(folder: string, faults: string[]): Row[] {
  const files = readdirSync(folder).filter((file) => file.endsWith(".tsv"));
  return files.sort().flatMap((file) =>
    readRows(join(folder, file)).flatMap((cells, i) => {
      const place = `${file}:${i + 1}`;
      const [id = "", name = "", domain = "", parents, ...terms] = cells;
      if (i === 0 && cells.join("\t") !== HEADER) faults.push(`${place}: the header must be ${HEADER}`);
      if (i === 0 || id.startsWith("#") || cells.join("").trim() === "") return [];
      if (!ID.test(id)) faults.push(`${place}: "${id}" is no MESH: or CS: id`);
      else if (terms.length > LANGUAGES.length) faults.push(`${place}: it has more cells than the header`);
      else
        return { place, id, name, domain, parents: listIn(parents), terms: LANGUAGES.map((_, n) => listIn(terms[n])) };
      return [];
    }),
  );
}

/** Adds the lexicon's concepts, edges and terms, or throws with every fault by its line. Returns the terms that it bans. */
export function applyLexicon(draft: Draft, folder: string): Set<string> {
  const faults: string[] = [];
  const rows = readLexicon(folder, faults);
  for (const { place, id, name, domain } of rows) {
    const group = GROUPS.find((each) => each === domain);
    if (domain && !group) faults.push(`${place}: the domain must be one of ${GROUPS.join(", ")}`);
    if (!draft.concepts.has(id) && name && group && !id.startsWith("MESH:D"))
      draft.concepts.set(id, { id, name, group, parents: new Set(), isDrugClass: false });
    const concept = draft.concepts.get(id);
    if (!concept || !group) continue;
    concept.group = group;
    // "Breast cancer" is sought under Breast Neoplasms, but a benign tumour there must not be called a cancer.
    if (name && !concept.name.endsWith(" Neoplasms")) concept.name = name;
  }

  const known = rows.filter(({ place, id, parents }) => {
    const unknown = [id, ...parents.map((parent) => parent.replace(/^-/, ""))].find(
      (each) => !draft.concepts.has(each),
    );
    if (unknown) faults.push(`${place}: ${unknown} is not in MeSH, and no row gives it a name and a domain`);
    return !unknown;
  });
  for (const { place, id, terms } of known)
    if (!draft.concepts.get(id)!.group && terms.flat().some((term) => !term.startsWith("-")))
      faults.push(`${place}: ${id} is outside MeSH's clinical branches, so it needs a domain`);
  // A combination is what its ingredients are. MeSH adds actions that none of them has.
  const combinations = [...draft.concepts.values()].filter(isCombination);
  for (const { parents } of combinations) parents.clear();
  removeEdges(draft, known);
  for (const { place, id, parents } of known)
    for (const parent of parents.filter((each) => !each.startsWith("-"))) {
      if (parent === id || ancestorIds(draft, parent).has(id))
        faults.push(`${place}: ${parent} is itself a kind of ${id}`);
      else draft.concepts.get(id)!.parents.add(parent);
    }
  if (faults.length > 0) throw new Error(`The lexicon has faults:\n${faults.join("\n")}`);
  const bans = addTerms(draft, known);
  for (const combination of combinations)
    for (const name of combination.name.split(" + ")) {
      const ingredient = conceptOf(draft, name);
      if (ingredient?.group === "drug" || ingredient?.group === "substance") combination.parents.add(ingredient.id);
    }
  return bans;
}

/** "Not a kind of X" also cuts the edges to what is itself a kind of X, once all direct edges are gone. */
function removeEdges(draft: Draft, rows: Row[]): void {
  const cuts = rows.flatMap(({ id, parents }) =>
    parents
      .filter((parent) => parent.startsWith("-"))
      .map((parent) => [draft.concepts.get(id)!, parent.slice(1)] as const),
  );
  for (const [concept, broader] of cuts) concept.parents.delete(broader);
  for (const [{ parents }, broader] of cuts)
    for (const parent of parents) if (ancestorIds(draft, parent).has(broader)) parents.delete(parent);
}

export const banOf = (key: string, conceptId: string) => `${key}\t${conceptId}`;

function addTerms(draft: Draft, rows: Row[]): Set<string> {
  const bans = new Set<string>();
  for (const { id, name, domain, terms } of rows) {
    // A brand is the same word in every language.
    const isDrug = draft.concepts.get(id)!.group === "drug" && !draft.concepts.get(id)!.isDrugClass;
    // A row that only mends edges repeats the name for its reader, and claims no term.
    if (name && domain) addTerm(draft, name, id, "lexicon", isDrug ? LANGUAGES : ["en"]);
    for (const [i, language] of LANGUAGES.entries())
      for (const term of terms[i]!) {
        if (term.startsWith("-")) bans.add(banOf(termKey(term), id));
        else addTerm(draft, term.replace(/\?$/, ""), id, "lexicon", [language], term.endsWith("?"));
      }
  }
  return bans;
}
