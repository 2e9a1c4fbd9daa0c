import { sql } from "drizzle-orm";
import { bigint, boolean, index, integer, jsonb, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Format, Kind, Metadata } from "../../documents/document.ts";
import { bytea, moment, privateSchema } from "./columns.ts";

const batchColumns = () => ({
  institution: text().notNull(),
  kind: text().$type<Kind>().notNull(),
  batch: text().notNull(),
});

export const batches = privateSchema.table(
  "batches",
  {
    ...batchColumns(),
    /** A hash of the local folder that the batch is named after, so that two folders called "notes" stay apart. */
    origin: text(),
    startedAt: moment().notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.institution, table.kind, table.batch] })],
);

/** An uploaded file: a document, or a table or archive of them. */
export const sources = privateSchema.table(
  "sources",
  {
    ...batchColumns(),
    path: text().notNull(),
    version: text().notNull(),
    /** What a manifest said about how to unpack it. When that changes, it is unpacked again. */
    hints: jsonb().$type<Metadata>().notNull(),
    /** The version of the code that unpacked it. Newer code may read it better, so it does not skip the file. */
    unpackedBy: text(),
    state: text().$type<"unpacking" | "unpacked" | "abandoned">().notNull(),
    /** How many of its entries are recorded, so that an interrupted unpacking goes on from there. */
    progress: integer().notNull().default(0),
    /** How many documents its earlier version had, and this one has not. */
    dropped: integer().notNull().default(0),
    updatedAt: moment().notNull().defaultNow(),
  },
  (table) => [
    primaryKey({ columns: [table.institution, table.kind, table.batch, table.path] }),
    index("sources_unpacking").on(table.institution).where(sql`state = 'unpacking'`),
  ],
);

export const manifestRows = privateSchema.table(
  "manifest_rows",
  {
    ...batchColumns(),
    file: text().notNull(),
    manifest: text().notNull(),
    source: text().notNull(),
    sourceStamp: text().notNull(),
    metadata: jsonb().$type<Metadata>().notNull(),
    error: text(),
    /** The row named an erased patient. It stays, emptied, to keep its file out. */
    erased: boolean().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.institution, table.kind, table.batch, table.file, table.manifest] }),
    index("manifest_rows_source").on(table.source),
  ],
);

/** One arrival of a document. A note that is sent in three extracts has three entries, and one row in `documents`. */
export const entries = privateSchema.table(
  "entries",
  {
    entryId: uuid().primaryKey(),
    /** The order in which notes came, which decides whose a note_id is. */
    arrival: bigint({ mode: "number" }).notNull().generatedByDefaultAsIdentity(),
    ...batchColumns(),
    path: text().notNull(),
    source: text().notNull(),
    /** Entries that keep an older value when their source is fully unpacked are no longer in it. */
    sourceStamp: text().notNull(),
    position: integer().notNull(),
    modifiedAt: moment().notNull(),
    /** The path that a manifest would name: a row's is its table's. */
    file: text().notNull(),
    /** Finds a row again wherever it has moved in its table. It is its id, unless that was made from its row number. */
    rowKey: uuid(),
    /** The documents that it withdraws or replaces. */
    withdraws: uuid().array(),
    /** `Patient/ID` or `Binary/ID`: what it is, if it is `attached`, and otherwise where its content is. */
    link: text(),
    /** In annotation batches, a hash of what a text and its label files have in common. */
    stem: text(),
    format: text().$type<Format | "labels">(),
    /** Null while it is only in a work file, and for what could not be unpacked. Kept so that it can be read again. */
    content: bytea(),
    fingerprint: text().notNull(),
    /** Finds its labels. Until it is read, the hash of its bytes, which is the same for plain UTF-8. */
    textHash: text(),
    ownMetadata: jsonb().$type<Metadata>().notNull(),
    sourceMetadata: jsonb().$type<Metadata>().notNull(),
    /** Its own metadata, else the manifest's, else its source's. */
    metadata: jsonb().$type<Metadata>().notNull(),
    manifestError: text(),
    /** A label file, a Patient or a Binary is `attached` to notes, and is not a document itself. */
    status: text().$type<"pending" | "done" | "failed" | "attached">().notNull(),
    error: text(),
    /** The chunk that is to process it next. */
    chunk: text(),
    /** The labels to show in place of predictions. */
    labelsId: uuid(),
    /** Raised whenever its inputs change, so that a result computed from older inputs is not stored. */
    revision: integer().notNull().default(0),
    /** The document that it was last read as, and for which patient. */
    documentId: uuid(),
    readPatientId: text(),
    /** It is set aside: its note_id came first for another patient, or comes again in its file with other text. */
    conflict: boolean().notNull().default(false),
    finishedAt: moment(),
  },
  (table) => [
    index("entries_source").on(table.institution, table.kind, table.batch, table.source),
    index("entries_unread").on(table.institution).where(sql`status in ('pending', 'failed') or conflict`),
    index("entries_chunk").on(table.chunk).where(sql`chunk is not null`),
    index("entries_document").on(table.documentId).where(sql`document_id is not null`),
    index("entries_row_key").on(table.rowKey).where(sql`row_key <> entry_id`),
    index("entries_withdraws").using("gin", table.withdraws).where(sql`withdraws is not null`),
    index("entries_link").on(table.link).where(sql`link is not null`),
    index("entries_patient").on(sql`(metadata ->> 'patientId')`),
    index("entries_stem").on(table.stem).where(sql`stem is not null`),
    index("entries_labelled_text").on(table.textHash).where(sql`stem is not null`),
  ],
);

export const statedPatient = sql<string | null>`${entries.metadata} ->> 'patientId'`;

export const statedNoteId = sql<string | null>`${entries.metadata} ->> 'noteId'`;

/** Work that is not finished. A row is written with the entries and queued afterwards, so that a crash loses neither. */
export const chunks = privateSchema.table("chunks", {
  /** Also the key of its work file. */
  chunk: text().primaryKey(),
  arrival: bigint({ mode: "number" }).notNull().generatedAlwaysAsIdentity(),
  ...batchColumns(),
  dispatched: boolean().notNull().default(false),
});

/** Always empty: `db/locks.ts` inserts a key and deletes it again. */
export const locks = privateSchema.table("locks", {
  key: bigint({ mode: "bigint" }).primaryKey(),
  institution: text().notNull(),
});

export const tombstones = privateSchema.table("tombstones", {
  hash: text().primaryKey(),
  /** For an erased patient and their texts: the patient's own hash. */
  liftedWith: text(),
  erasedAt: moment().notNull().defaultNow(),
});
