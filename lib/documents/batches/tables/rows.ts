import type { Field, Fields } from "../../metadata/columns.ts";

/** A row that is not empty. Its number is the one that a spreadsheet shows. */
export interface Row {
  number: number;
  /** None where the row could not be cut into cells. What is left of it may then follow as rows. */
  cells: string[];
  /** Set where each cell has an address, so that none can have shifted. */
  aligned?: boolean;
  /** Set where the last cell has no quotes, so that it may go on in the next line. */
  separator?: string;
  error?: string;
}

export interface TableRecord {
  /** What follows # in the record's path. */
  key: string;
  /** How messages name it: "Row 12". */
  place: string;
  /** With an error, only what can be trusted. */
  fields: Fields;
  /** It names no row, since rows move. */
  warning?: string;
  error?: string;
}

/** The column that makes a table one of notes, or a manifest. */
export type MainField = Extract<Field, "text" | "file">;
