import type { TimeGrammar, WordTable } from "../../language/packs/timeGrammar.ts";

const indexes = new WeakMap<WordTable<unknown>, Map<string, unknown>>();

export function meaningOf<Meaning>(table: WordTable<Meaning>, spelling: string | undefined): Meaning | undefined {
  if (spelling === undefined) return undefined;
  let index = indexes.get(table);
  if (!index) {
    index = new Map(Object.entries(table).flatMap(([key, meaning]) => key.split("|").map((word) => [word, meaning])));
    indexes.set(table, index);
  }
  return index.get(spelling) as Meaning | undefined;
}

/** Reads "3", "2,5", "21st" and "twenty-one". */
export function numberOf({ words }: TimeGrammar, spelling: string | undefined): number | undefined {
  if (spelling === undefined) return undefined;
  const listed = meaningOf(words.numbers, spelling);
  if (listed !== undefined) return listed;
  if (/^\d/.test(spelling)) return Number.parseFloat(spelling.replace(",", ".").replace(/[a-z].*/, ""));
  return spelling.split(/[ -]/).reduce((sum, word) => sum + (meaningOf(words.numbers, word) ?? 0), 0);
}
