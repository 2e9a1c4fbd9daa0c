import { sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { documentOfPart } from "../../hashes.ts";
import { columnList, givenRows } from "../db/bulk.ts";
import { selectRows } from "../db/database.ts";
import type { Writer } from "../db/writer.ts";
import { unpackIntegers } from "../schema/columns.ts";
import { documents } from "../schema/documents.ts";
import { events } from "../schema/timelines.ts";
import type { Mention } from "./mergedRows.ts";

/** What is to be merged again of a patient's record. */
export interface Scope {
  patientId: string;
  /** All of it, whatever its phrase or topic. */
  whole: boolean;
  phraseKeys: Set<string>;
  topics: Set<string>;
  /** Their mentions are at hand. */
  exceptNotes: Set<string>;
}

/** What a mention has in common with its copies in later notes. A long record is mostly copies, so this is read once. */
const SHARED = [
  ...(["phrase", "phraseKey", "reporting", "docTimeRel", "polarity", "modality", "subject", "happened"] as const),
  ...(["datePrecision", "dateBasis", "domain", "conceptId", "conceptName", "side", "site", "amount", "value"] as const),
  ...(["secondValue", "unit", "route", "frequency", "cue", "stopped", "chronic", "history", "verdict"] as const),
];

type Copies = Pick<Mention, (typeof SHARED)[number]> & { patientId: string; wording: string | null; copies: string };

/** The stored mentions within these scopes, by patient. */
export async function readMentions({ tx, institution }: Writer, scopes: Scope[]): Promise<Map<string, Mention[]>> {
  const given = givenRows(
    scopes.map(({ patientId, whole, phraseKeys, topics, exceptNotes }) => ({
      patient: patientId,
      whole,
      keys: [...phraseKeys],
      topics: [...topics],
      notes: [...exceptNotes],
    })),
    { patient: "text", whole: "boolean", keys: "text[]", topics: "text[]", notes: "uuid[]" },
  );
  // Subqueries that the planner cannot flatten: each patient and note is one probe of an index, whatever the statistics say.
  const rows = await selectRows<Copies>(
    tx,
    sql`select patient as "patientId", alike.* from ${given}, lateral (
          select ${sql.raw(SHARED.map((key) => `${toSnakeCase(key)} as "${key}"`).join(", "))},
            encode(wording, 'hex') as wording,
            string_agg(concat(event_id, ' ', start_offset, ' ', note_date, ' ', best_date, ' ', end_date, ' ',
              lower(starts_within), ' ', upper(starts_within) - 1, ' ', lower(ends_within), ' ', upper(ends_within) - 1), ',') as copies
          from (select document_id as note, created_at as note_date from ${documents}
            where (patient_id, institution) = (patient, ${institution}) and document_id <> all(notes) offset 0) d,
          lateral (select * from ${events} where document_id = note offset 0) e
          where whole or phrase_key = any(keys) or (domain is not null and coalesce(concept_id, phrase_key) = any(topics))
          group by ${sql.raw(columnList(SHARED))}, e.wording) alike`,
  );
  const mentions = new Map(rows.map((row) => [row.patientId, [] as Mention[]]));
  for (const row of rows) {
    const theirs = mentions.get(row.patientId)!;
    const wording = row.wording === null ? null : unpackIntegers(row.wording);
    for (const copy of row.copies.split(",")) theirs.push(mentionOf(row, wording, copy));
  }
  return mentions;
}

function mentionOf(shared: Copies, wording: number[] | null, copy: string): Mention {
  const [eventId, startOffset, noteDate, bestDate, endDate, firstStart, lastStart, firstEnd, lastEnd] = copy.split(" ");
  // Written out, since copying an object of this size takes longer than merging it.
  return {
    eventId: eventId!,
    documentId: documentOfPart(eventId!),
    noteDate: noteDate || null,
    startOffset: Number(startOffset),
    bestDate: bestDate || null,
    endDate: endDate || null,
    startsWithin: { first: firstStart || null, last: lastStart || null },
    endsWithin: { first: firstEnd || null, last: lastEnd || null },
    wording,
    phrase: shared.phrase,
    phraseKey: shared.phraseKey,
    reporting: shared.reporting,
    docTimeRel: shared.docTimeRel,
    polarity: shared.polarity,
    modality: shared.modality,
    subject: shared.subject,
    happened: shared.happened,
    datePrecision: shared.datePrecision,
    dateBasis: shared.dateBasis,
    domain: shared.domain,
    conceptId: shared.conceptId,
    conceptName: shared.conceptName,
    side: shared.side,
    site: shared.site,
    amount: shared.amount,
    value: shared.value,
    secondValue: shared.secondValue,
    unit: shared.unit,
    route: shared.route,
    frequency: shared.frequency,
    cue: shared.cue,
    stopped: shared.stopped,
    chronic: shared.chronic,
    history: shared.history,
    verdict: shared.verdict,
  };
}
