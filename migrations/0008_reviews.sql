CREATE TABLE "chronoscope_private"."predictions" (
	"document_id" uuid PRIMARY KEY NOT NULL,
	"institution" text NOT NULL,
	"contents" json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."reviews" (
	"review_id" uuid PRIMARY KEY NOT NULL,
	"serial" bigint GENERATED ALWAYS AS IDENTITY (sequence name "chronoscope_private"."reviews_serial_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"institution" text NOT NULL,
	"document_id" uuid NOT NULL,
	"patient_id" text,
	"text_hash" text NOT NULL,
	"kind" text NOT NULL,
	"text" text NOT NULL,
	"start_offset" integer NOT NULL,
	"end_offset" integer NOT NULL,
	"verdict" text NOT NULL,
	"changes" jsonb NOT NULL,
	"outcome" json NOT NULL,
	"reviewer" text NOT NULL,
	"cohort" text,
	"reviewed_at" timestamp with time zone DEFAULT now() NOT NULL,
	"undone_at" timestamp with time zone
);
--> statement-breakpoint
ALTER TABLE "chronoscope_private"."scope_nodes" ADD COLUMN "verdict" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "verdict" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."facts" ADD COLUMN "reviewed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."occurrences" ADD COLUMN "reviewed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."predictions" ADD CONSTRAINT "predictions_document_id_documents_document_id_fk" FOREIGN KEY ("document_id") REFERENCES "chronoscope_private"."documents"("document_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "reviews_document" ON "chronoscope_private"."reviews" USING btree ("document_id");--> statement-breakpoint
CREATE INDEX "reviews_patient" ON "chronoscope_private"."reviews" USING btree ("patient_id","institution");--> statement-breakpoint
CREATE INDEX "reviews_order" ON "chronoscope_private"."reviews" USING btree ("institution","serial");
--> statement-breakpoint
CREATE OR REPLACE VIEW public.timeline WITH (security_invoker = true) AS
SELECT e.institution, e.document_id, e.event_id, d.patient_id, e.text, e.phrase, s.text AS sentence, e.section,
  e.start_offset, e.end_offset, e.doc_time_rel, e.polarity, e.modality, e.subject, e.happened,
  e.starts_within, e.ends_within, e.best_date, e.date_precision, e.date_basis,
  d.labels_digest IS NOT NULL AS corrected, e.phrase_key,
  e.domain, e.concept_id, e.concept_name, e.amount, e.value, e.second_value, e.unit, e.route, e.frequency,
  e.end_date, e.cue, e.side, e.verdict IS NOT NULL AS reviewed, e.verdict
FROM chronoscope_private.events e
JOIN chronoscope_private.documents d USING (document_id)
LEFT JOIN chronoscope_private.sentences s ON (s.document_id, s.start_offset) = (e.document_id, e.sentence_offset);
--> statement-breakpoint
CREATE OR REPLACE VIEW public.patient_timeline WITH (security_invoker = true) AS
SELECT o.institution, o.patient_id, o.event_ids[1] AS occurrence_id, o.phrase, o.phrase_key,
  o.polarity, o.modality, o.subject, o.happened, o.planned,
  o.starts_within, o.ends_within, o.best_date, o.date_precision, o.date_basis, o.conflicting,
  cardinality(o.event_ids) AS mentions, o.first_mentioned, o.last_mentioned,
  o.event_ids[1] AS first_event_id, o.event_ids[cardinality(o.event_ids)] AS last_event_id, o.event_ids,
  e.document_id, s.text AS sentence, o.reviewed
FROM chronoscope_private.occurrences o
-- Outer joins on keys, which the planner drops from a query that reads neither column.
LEFT JOIN chronoscope_private.events e ON e.event_id = o.event_ids[1]
LEFT JOIN chronoscope_private.sentences s ON (s.document_id, s.start_offset) = (e.document_id, e.sentence_offset);
--> statement-breakpoint
CREATE OR REPLACE VIEW public.facts WITH (security_invoker = true) AS
SELECT f.institution, f.patient_id, f.occurrence_id, f.phrase, f.phrase_key,
  f.polarity, f.modality, f.subject, f.happened, f.planned,
  f.starts_within, f.ends_within, f.best_date, f.date_precision, f.date_basis, f.conflicting,
  cardinality(f.event_ids) AS mentions, f.first_mentioned, f.last_mentioned,
  f.occurrence_id AS first_event_id, f.event_ids[cardinality(f.event_ids)] AS last_event_id, f.event_ids,
  e.document_id, s.text AS sentence,
  f.domain, f.concept_id, f.concept_name, f.amount, f.value, f.second_value, f.unit, f.route, f.frequency,
  f.end_date, f.cue, f.ongoing, f.side, f.reviewed
FROM chronoscope_private.facts f
LEFT JOIN chronoscope_private.events e ON e.event_id = f.occurrence_id
LEFT JOIN chronoscope_private.sentences s ON (s.document_id, s.start_offset) = (e.document_id, e.sentence_offset);
--> statement-breakpoint
CREATE OR REPLACE VIEW public.scope_nodes WITH (security_invoker = true) AS
SELECT institution, document_id, node_id, kind, text, lead_in, start_offset, end_offset, page,
  verdict IS NOT NULL AS reviewed, verdict
FROM chronoscope_private.scope_nodes;
--> statement-breakpoint
CREATE VIEW public.reviews WITH (security_invoker = true) AS
SELECT r.institution, r.review_id, r.document_id, d.patient_id, r.kind, r.text, r.start_offset, r.end_offset,
  r.verdict, r.changes, r.reviewer, r.reviewed_at, r.cohort, r.text_hash = d.text_hash AS in_force
FROM chronoscope_private.reviews r
JOIN chronoscope_private.documents d USING (document_id)
WHERE r.undone_at IS NULL;
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON COLUMN public.timeline.reviewed IS 'True if a person has checked it. It then shows what they decided. A mention that they rejected is only in `reviews`.';
  COMMENT ON COLUMN public.timeline.verdict IS '`confirmed`, `corrected` or `added`. Null until it is reviewed.';
  COMMENT ON COLUMN public.patient_timeline.reviewed IS 'True if a person has checked any of its mentions.';
  COMMENT ON COLUMN public.facts.reviewed IS 'True if a person has checked any of its mentions.';
  COMMENT ON COLUMN public.scope_nodes.reviewed IS 'True if a person has checked it. A segment that they rejected is only in `reviews`.';
  COMMENT ON COLUMN public.scope_nodes.verdict IS '`confirmed` or `corrected`. Null until it is reviewed.';
  COMMENT ON VIEW public.reviews IS 'A row for each verdict on a mention or a guideline''s segment, unless it was undone. Of several on one thing, the latest decides.';
  COMMENT ON COLUMN public.reviews.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.reviews.review_id IS 'The review.';
  COMMENT ON COLUMN public.reviews.document_id IS 'The document, in `documents`.';
  COMMENT ON COLUMN public.reviews.patient_id IS 'The document''s patient, if it has one.';
  COMMENT ON COLUMN public.reviews.kind IS '`mention`, `condition` or `recommendation`.';
  COMMENT ON COLUMN public.reviews.text IS 'The words that were reviewed.';
  COMMENT ON COLUMN public.reviews.start_offset IS 'Where `text` starts in the document''s text, in code points from 0. Join `timeline` on it and `document_id`.';
  COMMENT ON COLUMN public.reviews.end_offset IS 'Where it ends.';
  COMMENT ON COLUMN public.reviews.verdict IS '`confirmed`, `rejected`, `corrected`, or `added` for a fact that was missed.';
  COMMENT ON COLUMN public.reviews.changes IS 'What the reviewer set: a mention''s `concept`, `domain`, `status` or `date`, or a segment''s `span` or `parent`.';
  COMMENT ON COLUMN public.reviews.reviewer IS 'The name given to `serve --reviewer`.';
  COMMENT ON COLUMN public.reviews.reviewed_at IS 'When it was given.';
  COMMENT ON COLUMN public.reviews.cohort IS 'The search whose evidence was being checked, if any.';
  COMMENT ON COLUMN public.reviews.in_force IS 'False if the document has since been replaced by one with another text.';
END $$;
--> statement-breakpoint
-- `record_review` runs as the owner, so only reviewers' roles are given this schema.
CREATE SCHEMA chronoscope_review;
--> statement-breakpoint
-- The caller is the session's role: within `record_review`, current_user is the owner.
CREATE FUNCTION chronoscope_review.may_review(institution text) RETURNS boolean
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT pg_has_role(caller, (SELECT relowner FROM pg_class WHERE oid = 'chronoscope_private.reviews'::regclass), 'usage')
    OR EXISTS (SELECT FROM pg_roles WHERE rolname = 'chronoscope_reviewer_' || institution AND pg_has_role(caller, oid, 'usage'))
  FROM coalesce(nullif(current_setting('role'), 'none')::name, session_user) caller
$$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_review.may_review IS
  'Whether the caller owns the database, or has the role of this institution''s reviewers.';
--> statement-breakpoint
CREATE FUNCTION chronoscope_review.insert_rows(target name, given jsonb, forced jsonb) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  names text := (
    SELECT string_agg(quote_ident(attname), ', ') FROM pg_attribute
    WHERE attrelid = format('chronoscope_private.%I', target)::regclass AND attnum > 0 AND attidentity = ''
      AND ((given -> 0) || forced) ? attname);
BEGIN
  IF given -> 0 IS NULL THEN RETURN; END IF;
  EXECUTE format('INSERT INTO chronoscope_private.%1$I (%2$s) SELECT %2$s FROM jsonb_array_elements($1) AS given (each_row),
    jsonb_populate_record(NULL::chronoscope_private.%1$I, each_row || $2)', target, names) USING given, forced;
END $$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_review.insert_rows IS
  'Inserts rows into a private table, with the `forced` values in place of their own. It has its caller''s rights.';
--> statement-breakpoint
CREATE FUNCTION chronoscope_review.record_review(document uuid, review jsonb, undone uuid, changes jsonb) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  d record;
  forced jsonb;
  target record;
  old_phrases text[];
  old_concepts text[];
  concept_table name;
BEGIN
  SELECT institution, patient_id, text_hash INTO d FROM chronoscope_private.documents WHERE document_id = document;
  IF NOT FOUND OR NOT chronoscope_review.may_review(d.institution) THEN
    RAISE insufficient_privilege USING MESSAGE = 'This role cannot review that document.';
  END IF;
  PERFORM pg_advisory_xact_lock(hashtext('chronoscope'), hashtext(d.institution));
  forced := to_jsonb(d) || jsonb_build_object('document_id', document);

  -- Nothing changes without a review that stays on record, even once it is undone.
  IF review IS NOT NULL THEN
    PERFORM chronoscope_review.insert_rows('reviews', jsonb_build_array(review),
      forced || jsonb_build_object('reviewed_at', now(), 'undone_at', NULL));
  ELSE
    UPDATE chronoscope_private.reviews SET undone_at = now()
    WHERE review_id = undone AND document_id = document AND undone_at IS NULL;
    IF NOT FOUND THEN RAISE insufficient_privilege USING MESSAGE = 'There is no review to record or undo.'; END IF;
  END IF;
  IF NOT EXISTS (SELECT FROM chronoscope_private.predictions WHERE document_id = document) THEN
    PERFORM chronoscope_review.insert_rows('predictions', changes #> '{predictions,rows}', forced);
  END IF;

  SELECT array_agg(phrase_key), array_agg(concept_id) INTO old_phrases, old_concepts FROM chronoscope_private.events
  WHERE document_id = document AND changes #> '{events,gone}' ? event_id::text;
  -- Only this document's rows, and its patient's merged ones. Those whose key is `gone` are replaced, or else all.
  FOR target IN SELECT * FROM (VALUES
    ('events', 'document_id = $1', 'event_id'), ('sentences', 'document_id = $1', NULL),
    ('links', 'document_id = $1', NULL), ('scope_nodes', 'document_id = $1', NULL),
    ('scope_edges', 'document_id = $1', NULL), ('criteria', 'document_id = $1', NULL),
    ('occurrences', 'patient_id = $2', 'phrase_key'), ('facts', 'patient_id = $2', 'occurrence_id')
  ) allowed (name, scope, key) WHERE changes ? name LOOP
    EXECUTE format('DELETE FROM chronoscope_private.%I WHERE %s AND institution = $3 AND %s',
      target.name, target.scope, coalesce('$4 ? ' || target.key || '::text', 'true'))
    USING document, d.patient_id, d.institution, changes -> target.name -> 'gone';
    PERFORM chronoscope_review.insert_rows(target.name, changes -> target.name -> 'rows', forced);
  END LOOP;

  -- The lists of phrases and concepts keep to what is in use. A concept that is already listed is never changed.
  INSERT INTO chronoscope_private.phrase_terms (term, institution, phrase_key)
  SELECT term, d.institution, added ->> 'phrase_key'
  FROM jsonb_array_elements(changes #> '{events,rows}') added, regexp_split_to_table(added ->> 'phrase_key', ' ') term
  ON CONFLICT DO NOTHING;
  DELETE FROM chronoscope_private.phrase_terms t USING unnest(old_phrases) old_key, regexp_split_to_table(old_key, ' ') word
  WHERE (t.term, t.institution, t.phrase_key) = (word, d.institution, old_key) AND NOT EXISTS (
    SELECT FROM chronoscope_private.events e WHERE (e.phrase_key, e.institution) = (old_key, d.institution));
  FOREACH concept_table IN ARRAY '{concept_terms,concept_ancestors,concepts}'::name[] LOOP
    PERFORM chronoscope_review.insert_rows(concept_table, jsonb_agg(given), forced)
    FROM jsonb_array_elements(changes -> concept_table -> 'rows') given WHERE NOT EXISTS (
      SELECT FROM chronoscope_private.concepts c WHERE (c.concept_id, c.institution) = (given ->> 'concept_id', d.institution));
  END LOOP;
  old_concepts := ARRAY(
    SELECT above.ancestor_id FROM chronoscope_private.concept_ancestors above
    WHERE above.concept_id = ANY (old_concepts) AND above.institution = d.institution AND NOT EXISTS (
      SELECT FROM chronoscope_private.concept_ancestors a JOIN chronoscope_private.events USING (concept_id, institution)
      WHERE a.ancestor_id = above.ancestor_id AND institution = d.institution OFFSET 0));
  FOREACH concept_table IN ARRAY '{concept_terms,concept_ancestors,concepts}'::name[] LOOP
    EXECUTE format('DELETE FROM chronoscope_private.%I WHERE concept_id = ANY ($1) AND institution = $2', concept_table)
    USING old_concepts, d.institution;
  END LOOP;
END $$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_review.record_review IS
  'Adds or undoes a review, and stores the rows that follow from it, for that document and its patient alone.';
