CREATE TABLE "chronoscope_private"."locks" (
	"key" bigint PRIMARY KEY NOT NULL,
	"institution" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."unmerged_patients" (
	"patient_id" text NOT NULL,
	"institution" text NOT NULL,
	"batch" text NOT NULL,
	CONSTRAINT "unmerged_patients_patient_id_institution_batch_pk" PRIMARY KEY("patient_id","institution","batch")
);
--> statement-breakpoint
DROP INDEX "chronoscope_private"."events_concept";--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" DROP COLUMN "wording";--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "wording" bytea;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."model_slots" ADD COLUMN "chosen_by" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."model_slots" ADD COLUMN "chosen_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "sentence_length" integer;--> statement-breakpoint
CREATE INDEX "events_concept" ON "chronoscope_private"."events" USING btree ("concept_id","institution") WHERE concept_id is not null;--> statement-breakpoint
-- Two indexes lose their last column. A large database keeps them as they are: they serve the same queries, and to build
-- them again could outlast the function that migrates.
DO $$ BEGIN
  IF pg_relation_size('chronoscope_private.events') < 2e9 THEN
    DROP INDEX chronoscope_private.events_phrase, chronoscope_private.occurrences_patient;
    CREATE INDEX events_phrase ON chronoscope_private.events (phrase_key, institution);
    CREATE INDEX occurrences_patient ON chronoscope_private.occurrences (patient_id, institution);
  END IF;
END $$;
--> statement-breakpoint
-- A sentence is cut from its note, unless it is stored.
CREATE OR REPLACE VIEW public.timeline WITH (security_invoker = true) AS
SELECT e.institution, e.document_id, e.event_id, d.patient_id, e.text, e.phrase,
  coalesce(s.text, substr(d.text, e.sentence_offset + 1, e.sentence_length)) AS sentence, e.section,
  e.start_offset, e.end_offset, e.doc_time_rel, e.polarity, e.modality, e.subject, e.happened,
  e.starts_within, e.ends_within, e.best_date, e.date_precision, e.date_basis,
  d.labels_digest IS NOT NULL AS corrected, e.phrase_key,
  e.domain, e.concept_id, e.concept_name, e.amount, e.value, e.second_value, e.unit, e.route, e.frequency,
  e.end_date, e.cue, e.side, e.verdict IS NOT NULL AS reviewed, e.verdict
FROM chronoscope_private.events e
JOIN chronoscope_private.documents d USING (document_id)
LEFT JOIN chronoscope_private.sentences s ON (s.document_id, s.start_offset) = (e.document_id, e.sentence_offset);
--> statement-breakpoint
-- A function, since two more joins would take a query on two views past the number that Postgres will reorder. Its cost is
-- stated low, or `within_days_after` would not be inlined, and would be given rows with their sentences.
CREATE FUNCTION chronoscope_private.sentence_at(note uuid, start integer, length integer) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE COST 2 AS $$
  SELECT coalesce(
    (SELECT text FROM chronoscope_private.sentences WHERE (document_id, start_offset) = (note, start)),
    (SELECT substr(text, start + 1, length) FROM chronoscope_private.documents WHERE document_id = note))
$$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.sentence_at IS
  'A sentence of a note: as stored if the note is long, and else cut from its text.';
--> statement-breakpoint
CREATE OR REPLACE VIEW public.patient_timeline WITH (security_invoker = true) AS
SELECT o.institution, o.patient_id, o.event_ids[1] AS occurrence_id, o.phrase, o.phrase_key,
  o.polarity, o.modality, o.subject, o.happened, o.planned,
  o.starts_within, o.ends_within, o.best_date, o.date_precision, o.date_basis, o.conflicting,
  cardinality(o.event_ids) AS mentions, o.first_mentioned, o.last_mentioned,
  o.event_ids[1] AS first_event_id, o.event_ids[cardinality(o.event_ids)] AS last_event_id, o.event_ids,
  e.document_id, chronoscope_private.sentence_at(e.document_id, e.sentence_offset, e.sentence_length) AS sentence, o.reviewed
FROM chronoscope_private.occurrences o
-- An outer join on a key, which the planner drops from a query that reads neither column.
LEFT JOIN chronoscope_private.events e ON e.event_id = o.event_ids[1];
--> statement-breakpoint
CREATE OR REPLACE VIEW public.facts WITH (security_invoker = true) AS
SELECT f.institution, f.patient_id, f.occurrence_id, f.phrase, f.phrase_key,
  f.polarity, f.modality, f.subject, f.happened, f.planned,
  f.starts_within, f.ends_within, f.best_date, f.date_precision, f.date_basis, f.conflicting,
  cardinality(f.event_ids) AS mentions, f.first_mentioned, f.last_mentioned,
  f.occurrence_id AS first_event_id, f.event_ids[cardinality(f.event_ids)] AS last_event_id, f.event_ids,
  e.document_id, chronoscope_private.sentence_at(e.document_id, e.sentence_offset, e.sentence_length) AS sentence,
  f.domain, f.concept_id, f.concept_name, f.amount, f.value, f.second_value, f.unit, f.route, f.frequency,
  f.end_date, f.cue, f.ongoing, f.side, f.reviewed
FROM chronoscope_private.facts f
LEFT JOIN chronoscope_private.events e ON e.event_id = f.occurrence_id;
--> statement-breakpoint
CREATE OR REPLACE VIEW public.note_nlp WITH (security_invoker = true) AS
SELECT e.serial AS note_nlp_id, n.note_id, 0 AS section_concept_id,
  substr(coalesce(s.text, substr(d.text, e.sentence_offset + 1, e.sentence_length)),
    greatest(1, least(e.start_offset - e.sentence_offset - 120, coalesce(length(s.text), e.sentence_length) - 249)),
    250)::varchar(250) AS snippet,
  e.start_offset::varchar(50) AS "offset", e.phrase::varchar(250) AS lexical_variant,
  0 AS note_nlp_concept_id, 0 AS note_nlp_source_concept_id,
  ('Chronoscope ' || CASE WHEN n.labels_digest IS NULL THEN n.model_version ELSE 'corrected labels' END)::varchar(250)
    AS nlp_system,
  processed::date AS nlp_date, processed AS nlp_datetime,
  (CASE WHEN e.happened THEN 'Y' ELSE 'N' END)::varchar(1) AS term_exists,
  (CASE e.doc_time_rel WHEN 'BEFORE' THEN 'past' WHEN 'AFTER' THEN 'future' ELSE 'present' END)::varchar(50)
    AS term_temporal,
  concat_ws(',',
    'negated=' || (e.polarity = 'NEG'), 'subject=' || CASE e.subject WHEN 'PATIENT' THEN 'patient' ELSE 'other' END,
    'uncertain=' || (e.modality = 'HEDGED'), 'conditional=' || (e.modality = 'HYPOTHETICAL'),
    'general=' || (e.modality = 'GENERIC'), 'doc_time_rel=' || e.doc_time_rel,
    'best_date=' || to_char(e.best_date, 'YYYY-MM-DD'), 'date_precision=' || e.date_precision,
    'date_basis=' || e.date_basis,
    'earliest_start=' || to_char(lower(e.starts_within), 'YYYY-MM-DD'),
    'latest_start=' || to_char(upper(e.starts_within) - 1, 'YYYY-MM-DD'))::varchar(2000) AS term_modifiers,
  e.institution, e.document_id, e.event_id
FROM chronoscope_private.events e
JOIN chronoscope_private.omop_notes n USING (document_id)
JOIN chronoscope_private.entries entry USING (entry_id)
LEFT JOIN chronoscope_private.documents d ON d.document_id = e.document_id
LEFT JOIN chronoscope_private.sentences s ON (s.document_id, s.start_offset) = (e.document_id, e.sentence_offset),
LATERAL (SELECT date_trunc('second', coalesce(entry.finished_at, entry.modified_at) AT TIME ZONE 'UTC')) AS run (processed);
--> statement-breakpoint
CREATE VIEW chronoscope_private.note_sentences WITH (security_invoker = true) AS
SELECT e.document_id, e.sentence_offset AS start_offset, e.institution,
  chronoscope_private.sentence_at(e.document_id, e.sentence_offset, e.sentence_length) AS text
FROM (SELECT DISTINCT document_id, institution, sentence_offset, sentence_length FROM chronoscope_private.events) e;
--> statement-breakpoint
-- Every join is to be hashed, whatever the statistics say: two rows can have thousands of mentions each.
CREATE FUNCTION chronoscope_private.linked_order(these uuid[], those uuid[]) RETURNS text
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE SET plan_cache_mode = force_generic_plan
SET enable_nestloop = off SET enable_mergejoin = off SET enable_seqscan = off SET enable_indexscan = off SET jit = off AS $$
DECLARE
  fewer uuid[] := CASE WHEN cardinality(these) < cardinality(those) THEN these ELSE those END;
  listed text;
  id uuid;
  notes uuid[];
BEGIN
  -- A mention's id is its note's but for the last six digits (lib/hashes.ts), which spares most pairs a query.
  IF cardinality(these) + cardinality(those) <= 100 THEN
    listed := CASE WHEN cardinality(these) < cardinality(those) THEN those ELSE these END;
    FOREACH id IN ARRAY fewer LOOP
      CONTINUE WHEN strpos(listed, left(id::text, -6)) = 0;
      notes := notes || (left(id::text, -6) || '000000')::uuid;
    END LOOP;
    IF notes IS NULL THEN RETURN NULL; END IF;
  ELSE
    notes := ARRAY(SELECT encode(overlay(uuid_send(unnest(fewer)) PLACING '\x000000' FROM 14), 'hex')::uuid);
  END IF;

  -- Only where both have a link can links put them in order.
  notes := ARRAY(
    SELECT document_id FROM (
      SELECT document_id, source_id IN (SELECT unnest(these)) OR target_id IN (SELECT unnest(these)) AS of_these,
        source_id IN (SELECT unnest(those)) OR target_id IN (SELECT unnest(those)) AS of_those
      FROM chronoscope_private.links WHERE document_id = ANY (notes) OFFSET 0) l
    WHERE of_these OR of_those GROUP BY document_id HAVING bool_or(of_these) AND bool_or(of_those));
  IF notes = '{}' THEN RETURN NULL; END IF;

  RETURN (
    WITH RECURSIVE step AS MATERIALIZED (
      SELECT CASE earlier_of WHEN 'a' THEN source_id ELSE target_id END AS earlier, earlier_point,
        CASE later_of WHEN 'a' THEN source_id ELSE target_id END AS later, later_point
      FROM chronoscope_private.links JOIN chronoscope_private.endpoint_rules USING (type)
      WHERE document_id = ANY (notes)
    ), sided (mention, side) AS NOT MATERIALIZED (
      SELECT unnest(these), 'these' UNION ALL SELECT unnest(those), 'those'
    ), reached (side, mention, point) AS (
      SELECT side, later, later_point FROM sided JOIN step ON earlier = mention
      UNION
      -- What follows an end also follows its start.
      SELECT side, later, later_point FROM reached JOIN step ON earlier = mention AND point IN (earlier_point, 'start')
    )
    SELECT CASE WHEN min(reached.side) <> max(reached.side) THEN 'both' ELSE min(reached.side) END
    FROM reached JOIN sided USING (mention) WHERE point = 'start' AND reached.side <> sided.side);
END $$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.linked_order IS
  'Whose mention starts first, by the links of the notes that tell of both: `these`, `those`, `both` or null.';
--> statement-breakpoint
CREATE OR REPLACE FUNCTION chronoscope_private.starts_within_days(
  later daterange, later_ids uuid[], earlier daterange, earlier_ids uuid[], days integer
) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE AS $$
  SELECT CASE
    WHEN later_ids = earlier_ids THEN 'not'
    -- Links can only settle an order that the dates leave open.
    WHEN NOT later && earlier OR days < 0 OR days IS NULL THEN public.within_days_after(later, earlier, days)
    ELSE coalesce(
      CASE chronoscope_private.linked_order(later_ids, earlier_ids)
        WHEN 'these' THEN 'not'
        WHEN 'both' THEN 'possibly'
        WHEN 'those' THEN CASE WHEN (upper(later) - 1) - lower(earlier) <= days THEN 'certainly' END
      END, public.within_days_after(later, earlier, days))
  END
$$;
--> statement-breakpoint
DROP FUNCTION chronoscope_private.starts_before;
