import type { TermRow } from "../../documents/batches/tables/termTable.ts";
import { InputError } from "../../errors.ts";
import { isLanguage, LANGUAGES } from "../../language/languages.ts";
import { unaccented } from "../../language/packs/wordLists.ts";
import { DOMAINS } from "../../terminology/domains.ts";
import { faultsOfOwnTerms, type OwnTerm } from "../../terminology/ownTerms.ts";
import { lookUp, type Terminology } from "../../terminology/terminology.ts";
import { termKey } from "../../terminology/termKey.ts";

const MAX_CELL_LENGTH = 200;
const MAX_FAULTS_SHOWN = 20;
const ID = /^[a-z][\w.-]*:\S+$/i;

type Definition = Pick<OwnTerm, "name" | "domain" | "parents">;

/** The senses that a row claims: its term's key, in each of its languages. */
const sensesClaimed = ({ term, language }: OwnTerm) =>
  (language ? [language] : LANGUAGES).map((each) => `${each} ${termKey(term)}`);

/**
 * The terms of a table, followed by those `stored` ones that it does not replace. If any row cannot be used, the error
 * names each by its place.
 */
export function resolveTerms(shipped: Terminology, rows: TermRow[], stored: OwnTerm[]): OwnTerm[] {
  const idOf = idFinder(shipped, rows, stored);
  const faults = new Map<string, string>();
  const claimed = new Map<string, { place: string; conceptId: string }>();
  const read = rows.flatMap((row) => {
    const term = row.error ?? termOf(shipped, row, idOf);
    if (typeof term === "string") {
      faults.set(row.place, term);
      return [];
    }
    const senses = sensesClaimed(term);
    const rival = senses.map((sense) => claimed.get(sense)).find((each) => each && each.conceptId !== term.conceptId);
    if (rival) faults.set(row.place, `the same term has another concept above (${rival.place})`);
    else for (const sense of senses) claimed.set(sense, { place: row.place, conceptId: term.conceptId });
    return [{ place: row.place, term }];
  });
  const kept = stored.flatMap((term) => {
    const languages = (term.language ? [term.language] : LANGUAGES).filter(
      (_, at) => !claimed.has(sensesClaimed(term)[at]!),
    );
    const left = languages.length === LANGUAGES.length ? [term] : languages.map((language) => ({ ...term, language }));
    return left.map((each) => ({ place: `The stored term "${term.term}"`, term: each }));
  });

  // Each row carries its concept's whole definition, so that any of them can be replaced later.
  const definitions = definitionsOf(
    shipped,
    read.map(({ term }) => term),
    stored,
  );
  const terms = [
    ...read.map(({ term }) => ({ ...definitions.get(term.conceptId), ...term })),
    ...kept.map(({ term }) => ({ ...term, ...definitions.get(term.conceptId) })),
  ];
  const places = [...read, ...kept].map(({ place }) => place);
  for (const { index, fault } of faultsOfOwnTerms(shipped, terms)) faults.set(places[index]!, fault);
  if (faults.size === 0) return terms;

  const lines = [...new Set([...rows.map(({ place }) => place), ...places])]
    .filter((place) => faults.has(place))
    .map((place) => `${place}: ${faults.get(place)}.`);
  const more = lines.length > MAX_FAULTS_SHOWN ? [`And ${lines.length - MAX_FAULTS_SHOWN} more.`] : [];
  throw new InputError(["No term was imported.", ...lines.slice(0, MAX_FAULTS_SHOWN), ...more].join("\n"));
}

const ownId = (name: string) =>
  `OWN:${unaccented(name.toLowerCase())
    .replaceAll("+", " plus ")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")}`;

/** Finds a concept by its id or its name, among the table's, the stored ones and the shipped ones. */
function idFinder(shipped: Terminology, rows: TermRow[], stored: OwnTerm[]): (written: string) => string | undefined {
  const own = new Map<string, string>();
  const add = (id: string, name: string | null | undefined) => {
    if (shipped.concept(id)) return;
    if (!own.has(id.toUpperCase())) own.set(id.toUpperCase(), id);
    if (name && !own.has(termKey(name))) own.set(termKey(name), own.get(id.toUpperCase())!);
  };
  const shippedId = (written: string) =>
    (lookUp(shipped, written) ?? shipped.concept(written.replace(/^(mesh[: ]*)?/i, "MESH:").toUpperCase()))?.id;
  for (const { conceptId, name } of stored) add(conceptId, name);
  for (const { conceptId, name, term, domain, parents } of rows) {
    const called = name ?? term;
    if (!called || !(domain ?? parents)) continue;
    if (conceptId && ID.test(conceptId) && !shippedId(conceptId)) add(conceptId, called);
    else if (!conceptId && !shippedId(called)) add(ownId(called), called);
  }
  return (written) => own.get(written.toUpperCase()) ?? own.get(termKey(written)) ?? shippedId(written);
}

/** The term, or what is wrong with its row. */
function termOf(shipped: Terminology, row: TermRow, idOf: ReturnType<typeof idFinder>): OwnTerm | string {
  const { place, error, ...cells } = row;
  if (Object.values(cells).some((cell) => cell && (cell.length > MAX_CELL_LENGTH || /[\p{Cc}\p{Cs}]/u.test(cell)))) {
    return `a cell is longer than ${MAX_CELL_LENGTH} characters, or holds a control character`;
  }
  if (!row.term) return "its term is empty";
  const domain = DOMAINS.find((each) => [each, `${each}s`].includes(row.domain?.toLowerCase() ?? ""));
  if (row.domain && !domain) return `its domain "${row.domain}" is not one of ${DOMAINS.join(", ")}`;
  const language = row.language?.toLowerCase().split(/[-_]/)[0];
  if (language !== undefined && !isLanguage(language)) {
    return `its language "${row.language}" is not one of ${LANGUAGES.join(", ")}`;
  }
  const written = row.conceptId ?? row.name ?? ((domain ?? row.parents) ? row.term : undefined);
  if (!written) return "it names no concept: give a `concept_id` or a `name`";
  const conceptId = idOf(written);
  if (!conceptId) {
    return `"${written}" is not a known concept. A new one needs a domain or a parent, and an id with a prefix (LOCAL:12) or none`;
  }
  // A mistyped code must not pass for a new concept.
  if (/^(MESH|CS):/i.test(conceptId) && !shipped.concept(conceptId)) {
    return `${written} is not a known concept. A new one needs an id with a prefix of its own (LOCAL:12), or none`;
  }
  const parents = row.parents
    ?.split(/ ?[|;] ?/)
    .filter(Boolean)
    .map((parent) => idOf(parent) ?? parent);
  const isRenamed = row.name !== undefined && lookUp(shipped, row.name)?.id !== conceptId;
  return {
    term: row.term,
    conceptId,
    ...(language && { language }),
    ...(isRenamed && row.conceptId && { name: row.name }),
    ...(domain && domain !== shipped.concept(conceptId)?.domain && { domain }),
    ...(parents && { parents }),
    ...(!row.conceptId && !shipped.concept(conceptId) && (domain ?? parents) && { name: written }),
  };
}

/** What the table says of a concept replaces what was stored. A new one is named by its term, in its parent's domain. */
function definitionsOf(shipped: Terminology, read: OwnTerm[], stored: OwnTerm[]): Map<string, Definition> {
  const definitions = new Map<string, Definition>();
  for (const { term, language, conceptId, ...definition } of [...stored, ...read.toReversed()]) {
    definitions.set(conceptId, { ...definitions.get(conceptId), ...definition });
  }
  for (const { term, conceptId } of read.filter(({ conceptId }) => !shipped.concept(conceptId))) {
    const definition = definitions.get(conceptId)!;
    const above = new Set(definition.parents);
    for (const id of above) {
      definition.domain ??= definitions.get(id)?.domain ?? shipped.concept(id)?.domain;
      if (definition.domain) break;
      for (const parent of definitions.get(id)?.parents ?? []) above.add(parent);
    }
    definition.name ??= term;
  }
  return definitions;
}
