import type { DateOrder } from "../language/languages.ts";
import type { Block } from "../language/text/layout.ts";
import type { Day } from "../timelines/timeline.ts";

export const KINDS = ["notes", "guidelines", "annotations"] as const;
export type Kind = (typeof KINDS)[number];

/** Each has a row in formats/formats.ts. */
export type Format = "text" | "markdown" | "html" | "mhtml" | "cda" | "docx" | "rtf" | "doc" | "pdf" | "image";

/** A document before it is read. */
export interface Content {
  format: Format;
  bytes: Uint8Array;
}

export interface Document {
  /** For text and Markdown, the decoded file as it is. */
  text: string;
  blocks: Block[];
  warnings: string[];
}

export interface ReadOptions {
  encoding?: string | undefined;
  /** Reads a document that lies inside this one. */
  readEmbedded(content: Content, encoding?: string): Promise<Document>;
}

export interface Metadata {
  noteId?: string;
  patientId?: string;
  createdAt?: Day;
  /** A lower-case ISO 639-1 code; there may be no model for it. */
  language?: string;
  dateOrder?: DateOrder;
  encoding?: string;
  /** An IANA name. A timestamp with a zone of its own is dated by the day that it was there. */
  timeZone?: string;
  /** The moment behind `createdAt`, in milliseconds since 1970, if it was written with a zone. */
  instant?: number;
  sex?: Sex;
  birthDate?: Day;
  /** Of several copies of a note, the one with the highest is shown: a version's number, or a time. */
  revision?: number;
  /** The note_ids of other notes, which are no longer shown once this one is. */
  replaces?: string[];
  /** What was amiss with its row or message. They join the document's own. */
  warnings?: string[];
}

export type Sex = "female" | "male" | "other";

/** One file of a batch, on a disk or in a bucket. */
export interface Source {
  /** Relative to the batch, with forward slashes. */
  path: string;
  open(): Promise<AsyncIterable<Uint8Array>>;
}

/**
 * What unpacking a source yields. `path` is unique within a batch: `a.txt`, `x.zip/a.txt`, or `notes.csv#12` for
 * row 12 of a table.
 */
export type Entry =
  | DocumentEntry
  | ManifestEntry
  | LabelFileEntry
  | FailedEntry
  | WithdrawalEntry
  | PatientEntry
  | BinaryEntry
  | ReferenceEntry;

export interface DocumentEntry {
  type: "document";
  path: string;
  content: Content;
  /** From its own row or resource only. A row's text is UTF-8, and `encoding` says so. */
  metadata: Metadata;
}

export interface ManifestEntry {
  type: "manifest";
  path: string;
  /** Each `path` is relative to the batch, like an entry's. A row with a bad value has an `error`, which fails its file. */
  rows: { path: string; metadata: Metadata; error?: string }[];
}

/** Anafora, XMI or brat labels. */
export interface LabelFileEntry {
  type: "labels";
  path: string;
  bytes: Uint8Array;
}

export interface FailedEntry {
  type: "failure";
  path: string;
  error: string;
  metadata: Metadata;
}

/** Takes a note off the timeline, whether it came before or comes later. */
export interface WithdrawalEntry {
  type: "withdrawal";
  path: string;
  metadata: Metadata & { noteId: string };
}

/** The sex and birth date for a patient's notes in other files. */
export interface PatientEntry {
  type: "patient";
  path: string;
  metadata: Metadata & { patientId: string };
}

/** The content of a note in another file, which refers to it by `id`. */
export interface BinaryEntry {
  type: "binary";
  path: string;
  id: string;
  content: Content;
  metadata: Pick<Metadata, "encoding">;
}

/** A note whose content is the `BinaryEntry` with this `id`. */
export interface ReferenceEntry {
  type: "reference";
  path: string;
  id: string;
  metadata: Metadata;
}

export const BINARY_MISSING =
  "Its content is in a Binary that has not come, and a URL is never fetched: send the export's Binary file too, or the `data` inline";
