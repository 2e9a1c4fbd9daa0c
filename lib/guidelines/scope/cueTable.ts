import type { Case } from "../../learning/c45Tree.ts";
import { CUES } from "./cues.ts";

/** The cases that a tree was learned from. They hold no text. */
export interface CueTable {
  /** Each column's cue: its name, then its values in order. */
  cues: string[];
  /** A byte for each column, and one for the class. */
  rows: Uint8Array;
}

const SIGNATURES = CUES.map(({ name, values }) => [name, ...(values ?? [])].join(" "));

/** A table of `cases` that has, of today's cues, those in `wanted`. */
export function packCases(cases: Case[], wanted = SIGNATURES): CueTable {
  const columns = [...SIGNATURES.keys()].filter((cue) => wanted.includes(SIGNATURES[cue]!));
  const width = columns.length + 1;
  const rows = new Uint8Array(cases.length * width);
  cases.forEach(({ values, positive }, row) => {
    rows.set([...columns.map((cue) => values[cue]!), Number(positive)], row * width);
  });
  return { cues: columns.map((cue) => SIGNATURES[cue]!), rows };
}

/** Columns are found by name. A cue that the table lacks is 0 throughout, so no tree that is learned will test it. */
export function unpackCases({ cues, rows }: CueTable): Case[] {
  const columns = SIGNATURES.map((signature) => cues.indexOf(signature));
  const width = cues.length + 1;
  return Array.from({ length: rows.length / width }, (_, row) => ({
    values: Uint8Array.from(columns, (column) => (column < 0 ? 0 : rows[row * width + column]!)),
    positive: rows[row * width + cues.length] === 1,
  }));
}
