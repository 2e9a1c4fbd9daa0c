import type pg from "pg";
import { termKey } from "../../lib/terminology/termKey.ts";
import { phraseKey } from "../../lib/timelines/occurrences/searchTerms.ts";

export const PATIENTS = 4000;
const NOTES_A_PATIENT = 5;
const EVENTS_A_NOTE = 50;
/** Notes of another institution, which row security has to pass over. */
const OTHER_NOTES = 2000;
const RARE_PHRASES = 20_000;
/** Each phrase is a concept, and the rare ones lie under this many of them. */
const CLASSES = 200;

/** In a thousand events. The rest are rare phrases, a few of them far more common than the others. */
const COMMON_PHRASES = {
  fever: 12,
  "high fevers": 3,
  "low-grade fever": 3,
  colectomy: 2,
  "sigmoid colectomy": 1,
  pain: 20,
  "chest pain": 15,
  "abdominal pain": 15,
};

/**
 * Writes rows straight into the tables, seeded. A patient's notes are 20 days apart and interleaved with everyone
 * else's, as a feed would deliver them. No mentions are merged, which leaves the most occurrences to search.
 */
export async function fillDatabase(client: pg.Client, institution: string): Promise<void> {
  const common = Object.entries(COMMON_PHRASES).flatMap(([phrase, share]) => Array<string>(share).fill(phrase));
  const phrases = [...common, ...Array.from({ length: RARE_PHRASES }, (_, rank) => `term ${rank}`)];
  const ownNotes = PATIENTS * NOTES_A_PATIENT;
  await client.query("SET search_path = chronoscope_private; SET synchronous_commit = off; SELECT setseed(0.5)");
  await client.query(
    `CREATE TEMP TABLE phrases AS
     SELECT phrase, phrase_key, term_key, rank::int - 1 AS rank, 'B:' || phrase AS concept_id,
       'B:' || coalesce(substring(phrase FROM 'fever|colectomy|pain'), 'term ' || rank % ${CLASSES}) AS parent_id
     FROM unnest($1::text[], $2::text[], $3::text[]) WITH ORDINALITY given (phrase, phrase_key, term_key, rank)`,
    [phrases, phrases.map(phraseKey), phrases.map(termKey)],
  );
  await client.query(`
    CREATE TEMP TABLE notes AS
    SELECT n, left(md5(n::text), 26) AS prefix, (left(md5(n::text), 26) || '000000')::uuid AS id,
      CASE WHEN n < ${ownNotes} THEN '${institution}' ELSE 'other' END AS institution, 'p' || n % ${PATIENTS} AS patient,
      date '2020-01-01' + n % 1000 + 20 * (n / ${PATIENTS}) AS day
    FROM generate_series(0, ${ownNotes + OTHER_NOTES - 1}) n;

    INSERT INTO batches (institution, kind, batch) SELECT DISTINCT institution, 'notes', 'bench' FROM notes;

    INSERT INTO entries (entry_id, institution, kind, batch, path, source, source_stamp, position, modified_at, file,
      fingerprint, own_metadata, source_metadata, metadata, status, document_id)
    SELECT id, institution, 'notes', 'bench', n, n, '', 0, now(), n, '', '{}', '{}', '{}', 'done', id FROM notes;

    INSERT INTO documents (document_id, entry_id, institution, kind, batch, name, patient_id, created_at, language, text,
      text_hash, warnings, model_version, optimal)
    SELECT id, id, institution, 'notes', 'bench', n, patient, day, 'en', text, prefix, '{}', 'bench', true
    FROM notes, LATERAL (SELECT string_agg(repeat(md5(prefix || w), 2), ' ') FROM generate_series(1, 40) w) words (text);

    INSERT INTO events (event_id, document_id, institution, patient_id, text, phrase, phrase_key, sentence_offset,
      sentence_length, start_offset, end_offset, doc_time_rel, polarity, modality, subject, happened, starts_within, ends_within,
      best_date, date_precision, date_basis, domain, concept_id, concept_name)
    SELECT (prefix || lpad(to_hex(e + 1), 6, '0'))::uuid, id, institution, patient, phrase, phrase, phrase_key,
      100 * (e / 2), 100, 50 * e, 50 * e + 5, 'BEFORE', CASE WHEN affirmed THEN 'POS' ELSE 'NEG' END, 'ACTUAL', 'PATIENT',
      affirmed, days, days, day - ago, 'day', 'stated', 'condition', concept_id, phrase
    FROM (
      SELECT notes.*, e, random() < 0.8 AS affirmed, (random() * 20)::int AS ago, random() AS vagueness,
        CASE WHEN random() < ${common.length / 1000} THEN floor(random() * ${common.length})
          ELSE ${common.length} + floor(${RARE_PHRASES} ^ random()) - 1 END::int AS rank
      FROM notes, generate_series(0, ${EVENTS_A_NOTE - 1}) e
    ) drawn
    JOIN phrases USING (rank),
    -- Half are known to the day, a fifth to the month, and the rest only to be before their note.
    LATERAL (SELECT daterange(CASE WHEN vagueness < 0.5 THEN day - ago WHEN vagueness < 0.7 THEN day - ago - 30 END,
      day - CASE WHEN vagueness < 0.7 THEN ago ELSE 0 END, '[]')) bounds (days)
    ORDER BY n, e;

    INSERT INTO links
    SELECT id, institution, (prefix || lpad(to_hex(e / 5 * 5 + 1), 6, '0'))::uuid,
      CASE WHEN e % 5 = 4 THEN 'BEFORE' ELSE 'CONTAINS' END, (prefix || lpad(to_hex(e + 2), 6, '0'))::uuid, 1
    FROM notes, generate_series(0, ${EVENTS_A_NOTE - 2}) e WHERE e % 5 <> 3 ORDER BY n;

    INSERT INTO occurrences (institution, patient_id, phrase_key, phrase, polarity, modality, subject, happened, planned,
      starts_within, ends_within, best_date, date_precision, date_basis, conflicting, event_ids)
    SELECT institution, patient_id, phrase_key, phrase, polarity, modality, subject, happened, false,
      starts_within, ends_within, best_date, date_precision, date_basis, false, ARRAY[event_id]
    FROM events;

    INSERT INTO facts (occurrence_id, institution, patient_id, phrase_key, phrase, polarity, modality, subject, happened,
      planned, starts_within, ends_within, best_date, date_precision, date_basis, conflicting, event_ids, domain,
      concept_id, concept_name, ongoing, topics)
    SELECT event_id, institution, patient_id, phrase_key, phrase, polarity, modality, subject, happened,
      false, starts_within, ends_within, best_date, date_precision, date_basis, false, ARRAY[event_id], domain,
      concept_id, concept_name, false, ARRAY[concept_id]
    FROM events;

    CREATE TEMP TABLE known AS SELECT DISTINCT ON (institution, concept_id) *
    FROM phrases, unnest(ARRAY['${institution}', 'other']) institution;
    INSERT INTO concepts SELECT concept_id, institution, phrase, 'condition', false, '' FROM known;
    INSERT INTO concept_terms SELECT term_key, institution, concept_id FROM known;
    INSERT INTO concept_ancestors SELECT DISTINCT concept_id, institution, unnest(ARRAY[concept_id, parent_id]) FROM known;

    INSERT INTO phrase_terms
    SELECT unnest(string_to_array(phrase_key, ' ')), institution, phrase_key
    FROM (SELECT DISTINCT institution, phrase_key FROM events) used;

    ANALYZE;
    RESET search_path`);
}
