import { LANGUAGES, type Language } from "../language/languages.ts";
import { hashText, mix } from "../learning/hash.ts";
import { decodeModelFile, encodeModelFile, readingModel, type Sections } from "../learning/modelFile.ts";
import {
  type Concept,
  domainOf,
  GROUPS,
  type Sense,
  SOURCES,
  type Term,
  type Terminology,
  type WordList,
} from "./terminology.ts";
import { hashOfKey } from "./termKey.ts";

// Concepts and terms are two tables of tab-separated rows, sorted by a hash, which refer to each other by row number.
// Nothing is parsed until it is asked for, so loading takes little more than reading the file.

const KIND = "terminology";
const RADIX = 36;

export interface TerminologyContent {
  concepts: Concept[];
  terms: Term[];
  words: [list: WordList, language: Language, stems: Iterable<string>][];
}

const bytesOf = (numbers: Iterable<number>) => new Uint8Array(Int32Array.from(numbers).buffer);
const numbersOf = (bytes: Uint8Array) => new Int32Array(new Uint8Array(bytes).buffer);
const packNumbers = (numbers: number[]) => numbers.map((number) => number.toString(RADIX)).join(" ");
const unpackNumbers = (text: string) => (text === "" ? [] : text.split(" ").map((n) => Number.parseInt(n, RADIX)));

const WORD_LISTS: WordList[] = ["terms", "everyday", "known"];
const hashOfWord = (list: WordList, language: Language, stem: string) =>
  mix(hashText(stem), LANGUAGES.indexOf(language) * WORD_LISTS.length + WORD_LISTS.indexOf(list));

function flagsOf({ source, languages, isAbbreviation, isDoubtful }: Sense): number {
  const spoken = languages.reduce((bits, language) => bits | (1 << LANGUAGES.indexOf(language)), 0);
  return (spoken << 5) | (SOURCES.indexOf(source) << 2) | (Number(isAbbreviation) << 1) | Number(isDoubtful);
}

function senseOf(conceptId: string, flags: number): Sense {
  return {
    conceptId,
    source: SOURCES[(flags >> 2) & 7]!,
    languages: LANGUAGES.filter((_, i) => (flags >> 5) & (1 << i)),
    isAbbreviation: (flags & 2) !== 0,
    isDoubtful: (flags & 1) !== 0,
  };
}

function sortedByHash<Item>(items: Item[], hashOf: (item: Item) => number) {
  return items.map((item) => ({ item, hash: hashOf(item) })).sort((a, b) => a.hash - b.hash);
}

function encodeTable(name: string, hashes: number[], rows: string[][]): Sections {
  const lines = rows.map((row) => Buffer.from(row.join("\t")));
  let end = 0;
  return {
    [`${name} hashes`]: bytesOf(hashes),
    [`${name} ends`]: bytesOf(lines.map((line) => (end += line.length))),
    [`${name} rows`]: Buffer.concat(lines),
  };
}

/** Finds the first place of a hash in a sorted list, or -1. Hashes are spread evenly, so their top bits say where. */
function hashFinder(hashes: Int32Array): (hash: number) => number {
  const bucketOf = (hash: number) => (hash >> 16) + 0x8000;
  const starts = new Int32Array(0x10000).fill(hashes.length);
  for (let i = hashes.length - 1; i >= 0; i--) starts[bucketOf(hashes[i]!)] = i;
  return (hash) => {
    let i = starts[bucketOf(hash)]!;
    while (i < hashes.length && hashes[i]! < hash) i++;
    return i < hashes.length && hashes[i] === hash ? i : -1;
  };
}

const NOTHING: readonly never[] = [];

/** A table whose rows are parsed when they are first asked for. */
function decodeTable<Row>(name: string, sections: Sections, parse: (cells: string[]) => Row) {
  const [hashes, ends] = [numbersOf(sections[`${name} hashes`]!), numbersOf(sections[`${name} ends`]!)];
  const { buffer, byteOffset, length } = sections[`${name} rows`]!;
  const text = Buffer.from(buffer, byteOffset, length);
  const firstWith = hashFinder(hashes);
  const parsed = new Map<number, Row>();
  const cellsAt = (row: number) => text.toString("utf8", ends[row - 1] ?? 0, ends[row]).split("\t");
  const at = (row: number) => parsed.get(row) ?? parsed.set(row, parse(cellsAt(row))).get(row)!;
  function withHash(hash: number): readonly Row[] {
    const first = firstWith(hash);
    if (first < 0) return NOTHING;
    const rows: Row[] = [];
    for (let row = first; hashes[row] === hash; row++) rows.push(at(row));
    return rows;
  }
  return { cellsAt, at, withHash };
}

export function encodeTerminology(content: TerminologyContent): Uint8Array {
  const concepts = sortedByHash(content.concepts, ({ id }) => hashText(id));
  const terms = sortedByHash(content.terms, ({ key }) => hashOfKey(key));
  const rowOf = new Map(concepts.map(({ item }, row) => [item.id, row]));
  const termRows = concepts.map(() => new Set<number>());
  for (const [row, { item }] of terms.entries())
    for (const { conceptId } of item.senses) termRows[rowOf.get(conceptId)!]!.add(row);

  const conceptCells = concepts.map(({ item: { id, name, group, parents, isDrugClass, descendants } }, row) => [
    id,
    name,
    packNumbers([GROUPS.indexOf(group), Number(isDrugClass), descendants, ...parents.map((id) => rowOf.get(id)!)]),
    packNumbers([...termRows[row]!]),
  ]);
  const termCells = terms.map(({ item: { key, senses } }) => [
    key,
    ...senses.map((sense) => packNumbers([rowOf.get(sense.conceptId)!, flagsOf(sense)])),
  ]);
  const words = content.words.flatMap(([list, language, stems]) =>
    [...stems].map((stem) => hashOfWord(list, language, stem)),
  );
  const hashesOf = (rows: { hash: number }[]) => rows.map(({ hash }) => hash);
  return encodeModelFile({
    header: { kind: KIND, language: LANGUAGES.join(" ") },
    sections: {
      ...encodeTable("concept", hashesOf(concepts), conceptCells),
      ...encodeTable("term", hashesOf(terms), termCells),
      words: bytesOf(Int32Array.from(new Set(words)).sort()),
    },
  });
}

/** `name` is for messages. */
export function decodeTerminology(bytes: Uint8Array, name: string): Terminology {
  const { sections } = decodeModelFile(bytes, name, KIND);
  return readingModel(name, () => terminologyIn(sections));
}

function terminologyIn(sections: Sections): Terminology {
  const idAt = (row: number): string => concepts.cellsAt(row)[0]!;
  const concepts = decodeTable("concept", sections, ([id, name, numbers, termRows]) => {
    const [groupIndex, isDrugClass, descendants, ...parents] = unpackNumbers(numbers!);
    const group = GROUPS[groupIndex!]!;
    const concept: Concept = {
      id: id!,
      name: name!,
      group,
      domain: domainOf(group),
      parents: parents.map(idAt),
      isDrugClass: isDrugClass === 1,
      descendants: descendants!,
    };
    return { concept, termRows: termRows! };
  });
  const terms = decodeTable("term", sections, ([key, ...senses]) => ({
    key: key!,
    senses: senses.map(unpackNumbers).map(([concept, flags]) => senseOf(idAt(concept!), flags!)),
  }));
  const placeOfWord = hashFinder(numbersOf(sections.words!));
  const entryOf = (id: string) => concepts.withHash(hashText(id)).find(({ concept }) => concept.id === id);
  return {
    concept: (id) => entryOf(id)?.concept,
    termsWithHash: terms.withHash,
    termsOf: (id) => unpackNumbers(entryOf(id)?.termRows ?? "").map(terms.at),
    hasWord: (list, language, stem) => placeOfWord(hashOfWord(list, language, stem)) >= 0,
  };
}
