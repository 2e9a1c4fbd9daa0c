CREATE TABLE "chronoscope_private"."concept_ancestors" (
	"concept_id" text NOT NULL,
	"institution" text NOT NULL,
	"ancestor_id" text NOT NULL,
	CONSTRAINT "concept_ancestors_concept_id_institution_ancestor_id_pk" PRIMARY KEY("concept_id","institution","ancestor_id")
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."concept_terms" (
	"term_key" text NOT NULL,
	"institution" text NOT NULL,
	"concept_id" text NOT NULL,
	CONSTRAINT "concept_terms_term_key_institution_concept_id_pk" PRIMARY KEY("term_key","institution","concept_id")
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."concepts" (
	"concept_id" text NOT NULL,
	"institution" text NOT NULL,
	"name" text NOT NULL,
	"domain" text,
	"general" boolean NOT NULL,
	"digest" text NOT NULL,
	CONSTRAINT "concepts_concept_id_institution_pk" PRIMARY KEY("concept_id","institution")
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."own_terms" (
	"institution" text PRIMARY KEY NOT NULL,
	"digest" text NOT NULL,
	"terms" json NOT NULL,
	"imported_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."facts" (
	"occurrence_id" uuid PRIMARY KEY NOT NULL,
	"institution" text NOT NULL,
	"patient_id" text NOT NULL,
	"phrase_key" text NOT NULL,
	"phrase" text NOT NULL,
	"polarity" text NOT NULL,
	"modality" text NOT NULL,
	"subject" text NOT NULL,
	"happened" boolean NOT NULL,
	"planned" boolean NOT NULL,
	"starts_within" daterange NOT NULL,
	"ends_within" daterange NOT NULL,
	"best_date" date,
	"date_precision" text,
	"date_basis" text,
	"conflicting" boolean NOT NULL,
	"first_mentioned" date,
	"last_mentioned" date,
	"event_ids" uuid[] NOT NULL,
	"domain" text,
	"concept_id" text,
	"concept_name" text,
	"side" text,
	"amount" text,
	"value" double precision,
	"second_value" double precision,
	"unit" text,
	"route" text,
	"frequency" text,
	"end_date" date,
	"cue" text,
	"ongoing" boolean NOT NULL,
	"topics" text[] NOT NULL
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."patient_details" (
	"document_id" uuid PRIMARY KEY NOT NULL,
	"institution" text NOT NULL,
	"sex" text,
	"birth_date" date,
	"written_sex" text,
	"written_birth_date" date,
	"born_within" daterange
);
--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "domain" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "concept_id" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "concept_name" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "side" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "amount" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "value" double precision;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "second_value" double precision;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "unit" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "route" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "frequency" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "end_date" date;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "cue" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "site" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "stopped" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "chronic" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "history" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."events" ADD COLUMN "wording" integer[];--> statement-breakpoint
ALTER TABLE "chronoscope_private"."patient_details" ADD CONSTRAINT "patient_details_document_id_documents_document_id_fk" FOREIGN KEY ("document_id") REFERENCES "chronoscope_private"."documents"("document_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "concept_descendants" ON "chronoscope_private"."concept_ancestors" USING btree ("ancestor_id","institution","concept_id");--> statement-breakpoint
CREATE INDEX "concept_terms_concept" ON "chronoscope_private"."concept_terms" USING btree ("concept_id","institution");--> statement-breakpoint
CREATE INDEX "facts_patient" ON "chronoscope_private"."facts" USING btree ("patient_id","institution");--> statement-breakpoint
CREATE INDEX "facts_concept" ON "chronoscope_private"."facts" USING btree ("concept_id","institution","patient_id");--> statement-breakpoint
CREATE INDEX "facts_phrase" ON "chronoscope_private"."facts" USING btree ("phrase_key","institution");--> statement-breakpoint
CREATE INDEX "events_concept" ON "chronoscope_private"."events" USING btree ("concept_id","institution","patient_id") WHERE concept_id is not null;
--> statement-breakpoint
-- Facts, patients and concepts. As elsewhere, all run as their caller, so that row security applies.

CREATE OR REPLACE VIEW public.timeline WITH (security_invoker = true) AS
SELECT e.institution, e.document_id, e.event_id, d.patient_id, e.text, e.phrase, s.text AS sentence, e.section,
  e.start_offset, e.end_offset, e.doc_time_rel, e.polarity, e.modality, e.subject, e.happened,
  e.starts_within, e.ends_within, e.best_date, e.date_precision, e.date_basis,
  d.labels_digest IS NOT NULL AS corrected, e.phrase_key,
  e.domain, e.concept_id, e.concept_name, e.amount, e.value, e.second_value, e.unit, e.route, e.frequency,
  e.end_date, e.cue, e.side
FROM chronoscope_private.events e
JOIN chronoscope_private.documents d USING (document_id)
LEFT JOIN chronoscope_private.sentences s ON (s.document_id, s.start_offset) = (e.document_id, e.sentence_offset);
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON COLUMN public.timeline.domain IS 'The kind of fact: `condition`, `drug`, `procedure`, `measurement`, `allergy`, `habit` or `visit`. Null for an event that is no fact, such as "showed".';
  COMMENT ON COLUMN public.timeline.concept_id IS 'Its concept, in `concepts`: `MESH:…`, `CS:…` for one that MeSH lacks, or the institution''s own. Null if it is uncoded.';
  COMMENT ON COLUMN public.timeline.concept_name IS 'The concept''s name.';
  COMMENT ON COLUMN public.timeline.amount IS 'Its result or dose, as written: "9.1 g/dL", "negative", "40 mg".';
  COMMENT ON COLUMN public.timeline.value IS 'The number in `amount`.';
  COMMENT ON COLUMN public.timeline.second_value IS 'The second number of a pair, such as the 80 of 140/80.';
  COMMENT ON COLUMN public.timeline.unit IS 'The unit of `value`, in UCUM. Null if none is written.';
  COMMENT ON COLUMN public.timeline.route IS 'How a drug is taken.';
  COMMENT ON COLUMN public.timeline.frequency IS 'How often a drug is taken.';
  COMMENT ON COLUMN public.timeline.end_date IS 'The day on which it stopped, where the note says so. For a month or a year it is the middle: `ends_within` has the bounds.';
  COMMENT ON COLUMN public.timeline.cue IS 'The words that decided that it did not happen, such as "denies".';
  COMMENT ON COLUMN public.timeline.side IS '`left`, `right` or `both`, if the note says.';
END $$;
--> statement-breakpoint
CREATE VIEW public.facts WITH (security_invoker = true) AS
SELECT f.institution, f.patient_id, f.occurrence_id, f.phrase, f.phrase_key,
  f.polarity, f.modality, f.subject, f.happened, f.planned,
  f.starts_within, f.ends_within, f.best_date, f.date_precision, f.date_basis, f.conflicting,
  cardinality(f.event_ids) AS mentions, f.first_mentioned, f.last_mentioned,
  f.occurrence_id AS first_event_id, f.event_ids[cardinality(f.event_ids)] AS last_event_id, f.event_ids,
  e.document_id, s.text AS sentence,
  f.domain, f.concept_id, f.concept_name, f.amount, f.value, f.second_value, f.unit, f.route, f.frequency,
  f.end_date, f.cue, f.ongoing, f.side
FROM chronoscope_private.facts f
-- Outer joins on keys, which the planner drops from a query that reads neither column.
LEFT JOIN chronoscope_private.events e ON e.event_id = f.occurrence_id
LEFT JOIN chronoscope_private.sentences s ON (s.document_id, s.start_offset) = (e.document_id, e.sentence_offset);
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.facts IS 'A row for each real-world fact of a patient: the mentions of one concept with compatible dates, merged across notes and wordings. Notes without a patient are left out.';
  COMMENT ON COLUMN public.facts.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.facts.patient_id IS 'The patient.';
  COMMENT ON COLUMN public.facts.occurrence_id IS 'The fact. It is the id of its first mention, so it changes if an earlier note arrives.';
  COMMENT ON COLUMN public.facts.phrase IS 'The phrase, as first written.';
  COMMENT ON COLUMN public.facts.phrase_key IS 'The phrase without case, accents, plurals or word order. Group by it to count phrases.';
  COMMENT ON COLUMN public.facts.polarity IS '`POS`, or `NEG` if the note denies it.';
  COMMENT ON COLUMN public.facts.modality IS '`ACTUAL`, `HEDGED` (suspected), `HYPOTHETICAL` (under an "if") or `GENERIC` (said in general).';
  COMMENT ON COLUMN public.facts.subject IS '`PATIENT`, or `OTHER` for a relative or anyone else.';
  COMMENT ON COLUMN public.facts.happened IS 'True if it is actual, affirmed, the patient''s and not still to come. False for an allergen, which was not given.';
  COMMENT ON COLUMN public.facts.planned IS 'True if it was still to come when it was written. A plan and its fulfilment are two rows.';
  COMMENT ON COLUMN public.facts.starts_within IS 'The days on which it can have started: the tightest bounds that its mentions give together.';
  COMMENT ON COLUMN public.facts.ends_within IS 'The days on which it can have ended.';
  COMMENT ON COLUMN public.facts.best_date IS 'The best single day for its start, from its best-dated mention and never an average. Null where nothing supports one.';
  COMMENT ON COLUMN public.facts.date_precision IS 'How far to trust `best_date`: to the `day`, `week`, `month` or `year`.';
  COMMENT ON COLUMN public.facts.date_basis IS 'Where `best_date` comes from: `stated` in the text, `inferred` through links, or the date of the `document`.';
  COMMENT ON COLUMN public.facts.conflicting IS 'True if another row may be this same fact, told with a date that cannot be reconciled.';
  COMMENT ON COLUMN public.facts.mentions IS 'How many mentions were merged.';
  COMMENT ON COLUMN public.facts.first_mentioned IS 'The date of the first note that mentions it.';
  COMMENT ON COLUMN public.facts.last_mentioned IS 'The date of the last note that mentions it.';
  COMMENT ON COLUMN public.facts.first_event_id IS 'Its first mention, in `timeline`.';
  COMMENT ON COLUMN public.facts.last_event_id IS 'Its last mention.';
  COMMENT ON COLUMN public.facts.event_ids IS 'All its mentions, oldest first: `JOIN timeline ON event_id = ANY (event_ids)`.';
  COMMENT ON COLUMN public.facts.document_id IS 'The note of its first mention.';
  COMMENT ON COLUMN public.facts.sentence IS 'The sentence of its first mention.';
  COMMENT ON COLUMN public.facts.domain IS 'The kind of fact: `condition`, `drug`, `procedure`, `measurement`, `allergy`, `habit` or `visit`.';
  COMMENT ON COLUMN public.facts.concept_id IS 'The narrowest concept among its mentions, in `concepts`. Null if it is uncoded.';
  COMMENT ON COLUMN public.facts.concept_name IS 'The concept''s name.';
  COMMENT ON COLUMN public.facts.amount IS 'Its result, or the last dose given, as written. Each measured value is a row of its own.';
  COMMENT ON COLUMN public.facts.value IS 'The number in `amount`.';
  COMMENT ON COLUMN public.facts.second_value IS 'The second number of a pair, such as the 80 of 140/80.';
  COMMENT ON COLUMN public.facts.unit IS 'The unit of `value`, in UCUM. Null if none is written.';
  COMMENT ON COLUMN public.facts.route IS 'How a drug is taken.';
  COMMENT ON COLUMN public.facts.frequency IS 'How often a drug is taken.';
  COMMENT ON COLUMN public.facts.end_date IS 'The day on which it stopped, where any note says so. For a month or a year it is the middle: `ends_within` has the bounds.';
  COMMENT ON COLUMN public.facts.cue IS 'The words that decided that its first mention did not happen, such as "denies".';
  COMMENT ON COLUMN public.facts.side IS '`left`, `right` or `both`, if the note says.';
  COMMENT ON COLUMN public.facts.ongoing IS 'True if it still held at its last mention, and no later note stops it. That says nothing of today: read `last_mentioned`.';
END $$;
--> statement-breakpoint
CREATE VIEW public.patients WITH (security_invoker = true) AS
SELECT institution, patient_id, sex, birth_date,
  CASE WHEN birth_date IS NOT NULL THEN daterange(birth_date, birth_date, '[]')
    -- An age that is copied forward goes stale, so where ages disagree the first is believed.
    ELSE coalesce(nullif(by_all_ages, 'empty'), by_first_age) END AS born_within,
  notes, first_note, last_note
FROM (
  SELECT d.institution, d.patient_id,
    coalesce((array_agg(p.sex ORDER BY d.created_at DESC NULLS LAST, d.document_id) FILTER (WHERE p.sex IS NOT NULL))[1],
      mode() WITHIN GROUP (ORDER BY p.written_sex)) AS sex,
    coalesce((array_agg(p.birth_date ORDER BY d.created_at DESC NULLS LAST, d.document_id) FILTER (WHERE p.birth_date IS NOT NULL))[1],
      mode() WITHIN GROUP (ORDER BY p.written_birth_date)) AS birth_date,
    range_intersect_agg(p.born_within) AS by_all_ages,
    (array_agg(p.born_within ORDER BY d.created_at, d.document_id) FILTER (WHERE p.born_within IS NOT NULL))[1] AS by_first_age,
    count(*)::int AS notes, min(d.created_at) AS first_note, max(d.created_at) AS last_note
  FROM chronoscope_private.documents d
  LEFT JOIN chronoscope_private.patient_details p USING (document_id)
  WHERE d.patient_id IS NOT NULL AND d.kind <> 'guidelines'
  GROUP BY d.institution, d.patient_id
) told;
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.patients IS 'A row for each patient who has a note.';
  COMMENT ON COLUMN public.patients.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.patients.patient_id IS 'The patient, as the upload names them.';
  COMMENT ON COLUMN public.patients.sex IS '`female`, `male` or `other`: from the latest metadata that gives it, else what most notes say. Null if none does.';
  COMMENT ON COLUMN public.patients.birth_date IS 'From the latest metadata that gives it, else what most notes say. Null if none does.';
  COMMENT ON COLUMN public.patients.born_within IS 'The days on which they can have been born: `birth_date`, or else what ages such as "a 58-year-old" allow.';
  COMMENT ON COLUMN public.patients.notes IS 'How many notes they have.';
  COMMENT ON COLUMN public.patients.first_note IS 'The date of their first note.';
  COMMENT ON COLUMN public.patients.last_note IS 'The date of their last note.';
END $$;
--> statement-breakpoint
CREATE VIEW public.concepts WITH (security_invoker = true) AS
SELECT institution, concept_id, name, domain FROM chronoscope_private.concepts;
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.concepts IS 'A row for each concept in use, and for all that is above them. `chronoscope concepts` looks up any other.';
  COMMENT ON COLUMN public.concepts.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.concepts.concept_id IS '`MESH:…`, `CS:…` for a concept that MeSH lacks, or the institution''s own. An id never changes its meaning.';
  COMMENT ON COLUMN public.concepts.name IS 'Its name.';
  COMMENT ON COLUMN public.concepts.domain IS 'Its usual domain. Null for what is no fact by itself. A fact has its own: a drug can be an `allergy`.';
END $$;
--> statement-breakpoint
CREATE VIEW public.concept_ancestors WITH (security_invoker = true) AS
SELECT a.institution, a.concept_id, a.ancestor_id, c.name AS ancestor_name
FROM chronoscope_private.concept_ancestors a
LEFT JOIN chronoscope_private.concepts c ON (c.concept_id, c.institution) = (a.ancestor_id, a.institution);
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.concept_ancestors IS 'A row for each concept in `concepts` and each concept that it is a kind of, itself included.';
  COMMENT ON COLUMN public.concept_ancestors.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.concept_ancestors.concept_id IS 'The narrower concept.';
  COMMENT ON COLUMN public.concept_ancestors.ancestor_id IS 'The broader one: a class, or an ingredient of a combination.';
  COMMENT ON COLUMN public.concept_ancestors.ancestor_name IS 'The broader concept''s name.';
END $$;
--> statement-breakpoint
-- lib/store/db/wordRules.ts fills this in.
CREATE FUNCTION chronoscope_private.word_rules(name text) RETURNS text[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS 'SELECT NULL::text[]';
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.word_rules IS
  'The word lists and rewriting rules of the language packs.';
--> statement-breakpoint
CREATE FUNCTION chronoscope_private.rewritten(words text, rules text[]) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
  result text COLLATE "C" := words;
  rule text[] COLLATE "C";
  guarded boolean;
BEGIN
  FOREACH rule SLICE 1 IN ARRAY rules LOOP
    IF rule[3] <> '' THEN guarded := result ~ rule[3]; END IF;
    IF guarded THEN result := regexp_replace(result, rule[1], rule[2], 'g'); END IF;
  END LOOP;
  RETURN result;
END $$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.rewritten IS
  'A text after each of these rules: a pattern, its replacement, and a guard for it and the next few.';
--> statement-breakpoint
-- lower() would depend on the locale.
CREATE FUNCTION chronoscope_private.lower_case(words text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
  SELECT translate(normalize(words, NFD),
    'ABCDEFGHIJKLMNOPQRSTUVWXYZŒÆΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩϴς',
    'abcdefghijklmnopqrstuvwxyzœæαβγδεζηθικλμνξοπρστυφχψωθσ')
$$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.lower_case IS
  'Latin and Greek letters in lower case, with their accents as separate marks.';
--> statement-breakpoint
-- The twin of lib/timelines/occurrences/searchTerms.ts, which a test holds it to.
CREATE OR REPLACE FUNCTION public.search_terms(words text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
  folded text COLLATE "C" := chronoscope_private.lower_case(words);
BEGIN
  folded := replace(replace(regexp_replace(folded, '[\u0300-\u036f]', '', 'g'), 'œ', 'oe'), 'æ', 'ae');
  RETURN ARRAY(
    SELECT DISTINCT chronoscope_private.rewritten(word, chronoscope_private.word_rules('search_word_rules')) COLLATE "C"
    FROM regexp_split_to_table(folded, '[^a-z0-9α-ω]+') word
    WHERE word <> '' AND word <> ALL (chronoscope_private.word_rules('search_function_words'))
    ORDER BY 1);
END $$;
--> statement-breakpoint
-- The twin of lib/terminology/termKey.ts, likewise.
CREATE FUNCTION chronoscope_private.term_key(term text) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
  folded text COLLATE "C" := chronoscope_private.rewritten(
    normalize(chronoscope_private.lower_case(term), NFC), chronoscope_private.word_rules('term_text_rules'));
  words text[] COLLATE "C";
  stems text[] COLLATE "C";
  pair text[] COLLATE "C";
BEGIN
  folded := regexp_replace(normalize(folded, NFD) COLLATE "C", '[\u0300-\u036f]', '', 'g');
  words := array_remove(regexp_split_to_array(folded, '[^a-z0-9]+'), '');
  stems := ARRAY(
    SELECT chronoscope_private.rewritten(word, chronoscope_private.word_rules('term_word_rules'))
    FROM unnest(words) word WHERE word <> ALL (chronoscope_private.word_rules('term_function_words')));
  stems := coalesce(nullif(stems, '{}'), words);
  FOREACH pair SLICE 1 IN ARRAY chronoscope_private.word_rules('term_ordered_pairs') LOOP
    IF stems @> pair THEN RETURN array_to_string(stems, ' '); END IF;
  END LOOP;
  RETURN array_to_string(ARRAY(SELECT unnest(stems) ORDER BY 1), ' ');
END $$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.term_key IS
  'The key under which `concept_terms` lists a term.';
--> statement-breakpoint
-- Each step is an equality on an index, the one operator that can drive one under row security. OFFSET 0 keeps the
-- steps in that order, whatever the statistics say.
CREATE FUNCTION chronoscope_private.facts_named(term text) RETURNS SETOF uuid
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE ROWS 100
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off AS $$
DECLARE
  key text := chronoscope_private.term_key(term);
  stems text[] := coalesce(nullif(public.search_terms(term), '{}'), ARRAY[lower(trim(term))]);
  -- The longest word is likely to be the rarest.
  longest text := (SELECT stem FROM unnest(stems) stem ORDER BY length(stem) DESC LIMIT 1);
BEGIN
  RETURN QUERY
  SELECT f.occurrence_id
  FROM (
    SELECT t.institution, t.concept_id FROM chronoscope_private.concept_terms t WHERE t.term_key = key
    UNION SELECT c.institution, c.concept_id FROM chronoscope_private.concepts c
    WHERE c.concept_id IN (trim(term), upper(trim(term) COLLATE "C") COLLATE "default")
  ) named,
  LATERAL (SELECT a.concept_id FROM chronoscope_private.concept_ancestors a
    WHERE (a.ancestor_id, a.institution) = (named.concept_id, named.institution) OFFSET 0) narrower,
  LATERAL (SELECT f.occurrence_id FROM chronoscope_private.facts f
    WHERE (f.concept_id, f.institution) = (narrower.concept_id, named.institution) OFFSET 0) f
  UNION
  SELECT f.occurrence_id
  FROM (SELECT p.institution, p.phrase_key FROM chronoscope_private.phrase_terms p
    WHERE p.term = longest AND string_to_array(p.phrase_key, ' ') @> stems OFFSET 0) p,
  LATERAL (SELECT f.occurrence_id FROM chronoscope_private.facts f
    WHERE (f.phrase_key, f.institution) = (p.phrase_key, p.institution)
      -- Words may mean another concept, as "diabetes" does in "diabetes insipidus", and so may an abbreviation.
      AND (f.concept_id IS NULL OR (cardinality(stems) > 1 AND (p.phrase_key = array_to_string(stems, ' ')
        -- A term may be more exact than the concept: "radial neuritis", coded as neuritis.
        OR EXISTS (SELECT FROM chronoscope_private.concept_terms t
          WHERE (t.concept_id, t.institution) = (f.concept_id, f.institution)
            AND string_to_array(t.term_key, ' ') <@ string_to_array(key, ' ') OFFSET 0))))
    OFFSET 0) f;
END $$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.facts_named IS
  'The ids of the facts that `find_facts` returns.';
--> statement-breakpoint
CREATE FUNCTION public.find_facts(term text) RETURNS SETOF public.facts
LANGUAGE sql STABLE PARALLEL SAFE AS $$
  SELECT f.* FROM chronoscope_private.facts_named(term) id JOIN public.facts f ON f.occurrence_id = id
$$;
--> statement-breakpoint
COMMENT ON FUNCTION public.find_facts IS
  'The rows of `facts` whose concept is the one that `term` names, or a narrower one. `term` is a name or synonym in any language, an abbreviation, a brand, a drug class or an id. A fact is also found by its words if it is uncoded, or coded less exactly than `term`. Denied and planned facts are found too: filter on `happened`.';
--> statement-breakpoint
CREATE FUNCTION public.within_days_after(later public.facts, earlier public.facts, days integer)
RETURNS text LANGUAGE sql STABLE PARALLEL SAFE AS $$
  SELECT chronoscope_private.starts_within_days(
    later.starts_within, later.event_ids, earlier.starts_within, earlier.event_ids, days)
$$;
--> statement-breakpoint
COMMENT ON FUNCTION public.within_days_after(public.facts, public.facts, integer) IS
  'The same for two facts.';
--> statement-breakpoint
-- After a rollback, the functions of an earlier release erase documents and know nothing of facts.
CREATE FUNCTION chronoscope_private.drop_orphaned_facts() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM chronoscope_private.facts f USING (SELECT DISTINCT institution, patient_id FROM gone) theirs
  WHERE (f.patient_id, f.institution) = (theirs.patient_id, theirs.institution) AND EXISTS (
    SELECT FROM unnest(f.event_ids) id WHERE NOT EXISTS (SELECT FROM chronoscope_private.events WHERE event_id = id));
  RETURN NULL;
END $$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.drop_orphaned_facts IS
  'Deletes the facts that hold a mention of a deleted document.';
--> statement-breakpoint
CREATE TRIGGER drop_orphaned_facts AFTER DELETE ON chronoscope_private.documents
REFERENCING OLD TABLE AS gone FOR EACH STATEMENT EXECUTE FUNCTION chronoscope_private.drop_orphaned_facts();
