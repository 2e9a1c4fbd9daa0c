import { firstWhere } from "../collections.ts";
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
const numbersOf = (bytes: Uint8Array) => new Int32Array(Uint8Array.from(bytes).buffer);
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

function decodeTable(name: string, sections: Sections) {
  const [hashes, ends] = [numbersOf(sections[`${name} hashes`]!), numbersOf(sections[`${name} ends`]!)];
  const { buffer, byteOffset, length } = sections[`${name} rows`]!;
  const text = Buffer.from(buffer, byteOffset, length);
  return {
    cells: (row: number) => text.toString("utf8", ends[row - 1] ?? 0, ends[row]).split("\t"),
    rowsWith(hash: number): number[] {
      const rows: number[] = [];
      for (let row = firstWhere(hashes, (other) => other >= hash); hashes[row] === hash; row++) rows.push(row);
      return rows;
    },
  };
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
  const { concepts, terms, words } = readingModel(name, () => ({
    concepts: decodeTable("concept", sections),
    terms: decodeTable("term", sections),
    words: numbersOf(sections.words!),
  }));
  const idAt = (row: number) => concepts.cells(row)[0]!;

  const conceptAt = remembering((row) => {
    const [id, name, numbers, termRows] = concepts.cells(row) as [string, string, string, string];
    const [groupIndex, isDrugClass, descendants, ...parents] = unpackNumbers(numbers);
    const group = GROUPS[groupIndex!]!;
    const concept: Concept = {
      id,
      name,
      group,
      domain: domainOf(group),
      parents: parents.map(idAt),
      isDrugClass: isDrugClass === 1,
      descendants: descendants!,
    };
    return { concept, termRows: unpackNumbers(termRows) };
  });
  const termAt = remembering((row): Term => {
    const [key, ...senses] = terms.cells(row);
    return { key: key!, senses: senses.map(unpackNumbers).map(([concept, flags]) => senseOf(idAt(concept!), flags!)) };
  });
  const entryOf = (id: string) =>
    concepts
      .rowsWith(hashText(id))
      .map(conceptAt)
      .find(({ concept }) => concept.id === id);

  return {
    concept: (id) => entryOf(id)?.concept,
    termsWithHash: (hash) => terms.rowsWith(hash).map(termAt),
    termsOf: (id) => entryOf(id)?.termRows.map(termAt) ?? [],
    hasWord(list, language, stem) {
      const hash = hashOfWord(list, language, stem);
      return words[firstWhere(words, (other) => other >= hash)] === hash;
    },
  };
}

function remembering<Value>(parse: (row: number) => Value): (row: number) => Value {
  const values = new Map<number, Value>();
  return (row) => values.get(row) ?? values.set(row, parse(row)).get(row)!;
}
