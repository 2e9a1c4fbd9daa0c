import { deflateSync, inflateSync } from "node:zlib";
import type { Case } from "../../learning/c45Tree.ts";
import type { Cue } from "./cue.ts";
import { CUES, IN_FRAME } from "./cues.ts";

/** The cases that a tree was learned from. They hold no text. */
export interface CueTable {
  /** Each column's cue: its name, then its values in order. */
  cues: string[];
  /** A byte for each column and one for the class, compressed. */
  rows: Uint8Array;
}

const signatureOf = ({ name, values }: Cue) => [name, ...(values ?? [])].join(" ");
const SIGNATURES = CUES.map(signatureOf);
const LEARNED = CUES.filter((cue) => cue !== IN_FRAME).map(signatureOf);

export const cueTableOf = (cues: string[], plainRows: Uint8Array): CueTable => ({ cues, rows: deflateSync(plainRows) });

/** A table of `cases` that has, of today's cues, those in `wanted`. */
export function packCases(cases: Case[], wanted = LEARNED): CueTable {
  const columns = [...SIGNATURES.keys()].filter((cue) => wanted.includes(SIGNATURES[cue]!));
  const rows = cases.map(({ values, positive }) =>
    String.fromCharCode(...columns.map((cue) => values[cue]!), Number(positive)),
  );
  // Sorted rows compress better.
  return cueTableOf(
    columns.map((cue) => SIGNATURES[cue]!),
    Buffer.from(rows.sort().join(""), "latin1"),
  );
}

/** Columns are found by name. A cue that the table lacks is 0 throughout, so no tree that is learned will test it. */
export function unpackCases(table: CueTable): Case[] {
  const columns = SIGNATURES.map((signature) => table.cues.indexOf(signature));
  const rows = inflateSync(table.rows);
  const width = table.cues.length + 1;
  return Array.from({ length: rows.length / width }, (_, row) => ({
    values: columns.map((column) => (column < 0 ? 0 : rows[row * width + column]!)),
    positive: rows[row * width + width - 1] === 1,
  }));
}
