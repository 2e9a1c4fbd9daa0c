import { sql } from "drizzle-orm";
import { boolean, date, doublePrecision, index, integer, primaryKey, real, text, uuid } from "drizzle-orm/pg-core";
import type { Sex } from "../../documents/document.ts";
import type { Side } from "../../language/packs/recordWords.ts";
import type { Domain } from "../../terminology/domains.ts";
import type {
  DocTimeRel,
  EventDates,
  LinkType,
  Modality,
  Polarity,
  Subject,
  TimeClass,
} from "../../timelines/timeline.ts";
import { daterange, packedIntegers, privateSchema } from "./columns.ts";
import { documents } from "./documents.ts";

export type Verdict = "confirmed" | "rejected" | "corrected" | "added";

// The large tables have no foreign keys, which would cost a look-up for every row: replaceResults.ts clears them.

const assertionColumns = () => ({
  polarity: text().$type<Polarity>().notNull(),
  modality: text().$type<Modality>().notNull(),
  subject: text().$type<Subject>().notNull(),
  happened: boolean().notNull(),
});

const dateColumns = () => ({
  startsWithin: daterange().notNull(),
  endsWithin: daterange().notNull(),
  bestDate: date(),
  datePrecision: text().$type<NonNullable<EventDates["datePrecision"]>>(),
  dateBasis: text().$type<NonNullable<EventDates["dateBasis"]>>(),
});

const factColumns = () => ({
  domain: text().$type<Domain>(),
  conceptId: text(),
  conceptName: text(),
  side: text().$type<Side>(),
  amount: text(),
  value: doublePrecision(),
  secondValue: doublePrecision(),
  unit: text(),
  route: text(),
  frequency: text(),
  endDate: date(),
  cue: text(),
});

const mergedColumns = () => ({
  institution: text().notNull(),
  patientId: text().notNull(),
  phraseKey: text().notNull(),
  phrase: text().notNull(),
  ...assertionColumns(),
  planned: boolean().notNull(),
  ...dateColumns(),
  conflicting: boolean().notNull(),
  firstMentioned: date(),
  lastMentioned: date(),
  /** Oldest mention first. */
  eventIds: uuid().array().notNull(),
  reviewed: boolean().notNull().default(false),
});

/** To cut a sentence out of a longer note would mean unpacking too much of it, so its sentences are stored too. */
export const LONG_NOTE_CHARACTERS = 12_000;

/** Of long notes, and of all that the first release stored. */
export const sentences = privateSchema.table(
  "sentences",
  {
    documentId: uuid().notNull(),
    startOffset: integer().notNull(),
    institution: text().notNull(),
    text: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.documentId, table.startOffset] })],
);

/** The sentences of every note that hold an event, stored or cut from its text. */
export const noteSentences = privateSchema
  .view("note_sentences", {
    documentId: uuid("document_id").notNull(),
    startOffset: integer("start_offset").notNull(),
    institution: text().notNull(),
    text: text().notNull(),
  })
  .existing();

export const events = privateSchema.table(
  "events",
  {
    eventId: uuid().primaryKey(),
    /** For OMOP, whose ids are 32 bits. It wraps around rather than stop an upload. */
    serial: integer().notNull().generatedAlwaysAsIdentity({ cycle: true }),
    documentId: uuid().notNull(),
    institution: text().notNull(),
    patientId: text(),
    text: text().notNull(),
    phrase: text().notNull(),
    phraseKey: text().notNull(),
    /** It only introduces another event, as "showed" does, and so is no occurrence. */
    reporting: boolean().notNull().default(false),
    section: text(),
    sentenceOffset: integer().notNull(),
    /** Null if the first release stored it. */
    sentenceLength: integer(),
    startOffset: integer().notNull(),
    endOffset: integer().notNull(),
    docTimeRel: text().$type<DocTimeRel>().notNull(),
    ...assertionColumns(),
    ...dateColumns(),
    ...factColumns(),
    // What merging needs to know of a mention: see `OccurrenceMention` and `FactMention`.
    site: text(),
    stopped: boolean().notNull().default(false),
    chronic: boolean().notNull().default(false),
    history: boolean().notNull().default(false),
    wording: packedIntegers(),
    verdict: text().$type<Verdict>(),
  },
  (table) => [
    // Postgres stores a key once for all the rows that share it, so these are small only without the patient.
    index("events_document").on(table.documentId),
    index("events_concept").on(table.conceptId, table.institution).where(sql`concept_id is not null`),
    index("events_phrase").on(table.phraseKey, table.institution),
  ],
);

/** The words of each phrase in use. Search is by equality, the one operator that can use an index under row security. */
export const phraseTerms = privateSchema.table(
  "phrase_terms",
  { term: text().notNull(), institution: text().notNull(), phraseKey: text().notNull() },
  (table) => [primaryKey({ columns: [table.term, table.institution, table.phraseKey] })],
);

export const times = privateSchema.table(
  "times",
  {
    timeId: uuid().primaryKey(),
    documentId: uuid().notNull(),
    institution: text().notNull(),
    text: text().notNull(),
    startOffset: integer().notNull(),
    endOffset: integer().notNull(),
    class: text().$type<TimeClass>().notNull(),
    value: text(),
    period: daterange(),
  },
  (table) => [index("times_document").on(table.documentId)],
);

export const links = privateSchema.table(
  "links",
  {
    documentId: uuid().notNull(),
    institution: text().notNull(),
    sourceId: uuid().notNull(),
    type: text().$type<LinkType>().notNull(),
    targetId: uuid().notNull(),
    score: real(),
  },
  (table) => [index("links_document").on(table.documentId)],
);

export const occurrences = privateSchema.table("occurrences", mergedColumns(), (table) => [
  index("occurrences_patient").on(table.patientId, table.institution),
  index("occurrences_phrase").on(table.phraseKey, table.institution),
]);

export const facts = privateSchema.table(
  "facts",
  {
    occurrenceId: uuid().primaryKey(),
    ...mergedColumns(),
    ...factColumns(),
    ongoing: boolean().notNull(),
    /** The `topicOf` each of its mentions, which tell when it must be merged again. */
    topics: text().array().notNull(),
  },
  (table) => [
    index("facts_patient").on(table.patientId, table.institution),
    index("facts_concept").on(table.conceptId, table.institution, table.patientId),
    index("facts_phrase").on(table.phraseKey, table.institution),
  ],
);

/** Patients whose `occurrences` and `facts` lag behind their events until more of a batch is stored. */
export const unmergedPatients = privateSchema.table(
  "unmerged_patients",
  { patientId: text().notNull(), institution: text().notNull(), batch: text().notNull() },
  (table) => [primaryKey({ columns: [table.patientId, table.institution, table.batch] })],
);

/** What a note says of its patient. `sex` and `birthDate` are its metadata's, and the rest comes from its text. */
export const patientDetails = privateSchema.table("patient_details", {
  documentId: uuid()
    .primaryKey()
    .references(() => documents.documentId, { onDelete: "cascade" }),
  institution: text().notNull(),
  sex: text().$type<Sex>(),
  birthDate: date(),
  writtenSex: text().$type<Sex>(),
  writtenBirthDate: date(),
  bornWithin: daterange(),
});
