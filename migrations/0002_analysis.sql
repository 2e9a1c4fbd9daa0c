-- Views and functions for analysts. All run as their caller, so that row security applies.

CREATE VIEW public.patient_timeline WITH (security_invoker = true) AS
SELECT o.institution, o.patient_id, o.event_ids[1] AS occurrence_id, o.phrase, o.phrase_key,
  o.polarity, o.modality, o.subject, o.happened, o.planned,
  o.starts_within, o.ends_within, o.best_date, o.date_precision, o.date_basis, o.conflicting,
  cardinality(o.event_ids) AS mentions, o.first_mentioned, o.last_mentioned,
  o.event_ids[1] AS first_event_id, o.event_ids[cardinality(o.event_ids)] AS last_event_id, o.event_ids,
  e.document_id, s.text AS sentence
FROM chronoscope_private.occurrences o
-- Outer joins on keys, which the planner drops from a query that reads neither column.
LEFT JOIN chronoscope_private.events e ON e.event_id = o.event_ids[1]
LEFT JOIN chronoscope_private.sentences s ON (s.document_id, s.start_offset) = (e.document_id, e.sentence_offset);
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.patient_timeline IS 'A row for each real-world occurrence: a patient''s mentions of one phrase with compatible dates, merged across notes. Notes without a patient are left out, and so are words that only introduce another event, such as "showed".';
  COMMENT ON COLUMN public.patient_timeline.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.patient_timeline.patient_id IS 'The patient.';
  COMMENT ON COLUMN public.patient_timeline.occurrence_id IS 'The occurrence. It is the id of its first mention, so it changes if an earlier note arrives.';
  COMMENT ON COLUMN public.patient_timeline.phrase IS 'The phrase, as first written.';
  COMMENT ON COLUMN public.patient_timeline.phrase_key IS 'The phrase without case, accents, plurals or word order. Group by it to count phrases.';
  COMMENT ON COLUMN public.patient_timeline.polarity IS '`POS`, or `NEG` if the note denies it.';
  COMMENT ON COLUMN public.patient_timeline.modality IS '`ACTUAL`, `HEDGED` (suspected), `HYPOTHETICAL` (under an "if") or `GENERIC` (said in general).';
  COMMENT ON COLUMN public.patient_timeline.subject IS '`PATIENT`, or `OTHER` for a relative or anyone else.';
  COMMENT ON COLUMN public.patient_timeline.happened IS 'True if it is actual, affirmed, the patient''s and not still to come. Filter on this to count facts.';
  COMMENT ON COLUMN public.patient_timeline.planned IS 'True if it was still to come when it was written. A plan and its fulfilment are two rows.';
  COMMENT ON COLUMN public.patient_timeline.starts_within IS 'The days on which it can have started: the tightest bounds that its mentions give together.';
  COMMENT ON COLUMN public.patient_timeline.ends_within IS 'The days on which it can have ended.';
  COMMENT ON COLUMN public.patient_timeline.best_date IS 'The best single day for its start, from its best-dated mention and never an average. Null where nothing supports one.';
  COMMENT ON COLUMN public.patient_timeline.date_precision IS 'How far to trust `best_date`: to the `day`, `week`, `month` or `year`.';
  COMMENT ON COLUMN public.patient_timeline.date_basis IS 'Where `best_date` comes from: `stated` in the text, `inferred` through links, or the date of the `document`.';
  COMMENT ON COLUMN public.patient_timeline.conflicting IS 'True if another row may be this same occurrence, told with a date that cannot be reconciled.';
  COMMENT ON COLUMN public.patient_timeline.mentions IS 'How many mentions were merged.';
  COMMENT ON COLUMN public.patient_timeline.first_mentioned IS 'The date of the first note that mentions it.';
  COMMENT ON COLUMN public.patient_timeline.last_mentioned IS 'The date of the last note that mentions it.';
  COMMENT ON COLUMN public.patient_timeline.first_event_id IS 'Its first mention, in `timeline`.';
  COMMENT ON COLUMN public.patient_timeline.last_event_id IS 'Its last mention.';
  COMMENT ON COLUMN public.patient_timeline.event_ids IS 'All its mentions, oldest first: `JOIN timeline ON event_id = ANY (event_ids)`.';
  COMMENT ON COLUMN public.patient_timeline.document_id IS 'The note of its first mention.';
  COMMENT ON COLUMN public.patient_timeline.sentence IS 'The sentence of its first mention.';
END $$;
--> statement-breakpoint
-- The twin of lib/timelines/occurrences/searchTerms.ts, which a test holds it to. lower() would depend on the locale.
CREATE FUNCTION public.search_terms(words text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
  function_words constant text[] COLLATE "C" := string_to_array(
    'an and at for her his in its my of on or s the their to with '
    'au aux avec dans de des du en et l la le les leur leurs par pour sa ses son sur un une', ' ');
  suffix_rules constant text[] COLLATE "C" := ARRAY[
    ['^feet$', 'foot'],
    ['^teeth$', 'tooth'],
    ['^yeux$', 'oeil'],
    ['(?<=[cl]al)ves$', 'f'],
    ['(?<=[eo]m)ata$', 'a'],
    ['(?<=[a-z]{2}it)ides$', 'is'],
    ['(?<=[a-z]{3})[ei]x(es)?$', 'ic'],
    ['(?<=[a-z]{3}n)x$', 'g'],
    ['(?<=eau|eu|ou)x$', ''],
    ['(?<=[a-z]{2})aux$', 'al'],
    ['(?<=[a-z]{3})((?<!ile)um|[aeiuys]){1,8}$', '']];
  folded text COLLATE "C";
  word text COLLATE "C";
  suffix_rule text[] COLLATE "C";
  stems text[] COLLATE "C" := '{}';
BEGIN
  folded := translate(regexp_replace(normalize(words, NFD) COLLATE "C", '[\u0300-\u036f]', '', 'g'),
    'ABCDEFGHIJKLMNOPQRSTUVWXYZŒÆΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩϴς',
    'abcdefghijklmnopqrstuvwxyzœæαβγδεζηθικλμνξοπρστυφχψωθσ');
  folded := replace(replace(folded, 'œ', 'oe'), 'æ', 'ae');
  FOREACH word IN ARRAY regexp_split_to_array(folded, '[^a-z0-9α-ω]+') LOOP
    CONTINUE WHEN word = '' OR word = ANY (function_words);
    FOREACH suffix_rule SLICE 1 IN ARRAY suffix_rules LOOP
      word := regexp_replace(word, suffix_rule[1], suffix_rule[2]);
    END LOOP;
    stems := stems || word;
  END LOOP;
  RETURN ARRAY(SELECT DISTINCT stem FROM unnest(stems) stem ORDER BY 1);
END $$;
--> statement-breakpoint
COMMENT ON FUNCTION public.search_terms IS
  'The stems that a search compares: the words without case, accents, plurals or function words.';
--> statement-breakpoint
-- Under row security only equality can drive an index, so a search is a join on terms. A phrase that has none, such
-- as the abbreviation "ET", is indexed by its words as they are.
CREATE FUNCTION chronoscope_private.phrases_with(words text) RETURNS TABLE (institution text, phrase_key text)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 20 AS $$
  WITH wanted AS MATERIALIZED (
    SELECT DISTINCT unnest(coalesce(nullif(public.search_terms(words), '{}'), string_to_array(lower(words), ' '))) AS term
  )
  SELECT p.institution, p.phrase_key
  FROM wanted JOIN chronoscope_private.phrase_terms p USING (term)
  GROUP BY p.institution, p.phrase_key
  HAVING count(*) = (SELECT count(*) FROM wanted)
$$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.phrases_with IS
  'The phrases in use that hold all these words.';
--> statement-breakpoint
CREATE FUNCTION public.find_occurrences(words text) RETURNS SETOF public.patient_timeline
LANGUAGE sql STABLE PARALLEL SAFE AS $$
  SELECT o.* FROM public.patient_timeline o JOIN chronoscope_private.phrases_with(words) USING (institution, phrase_key)
$$;
--> statement-breakpoint
COMMENT ON FUNCTION public.find_occurrences IS
  'The rows of `patient_timeline` whose phrase holds all these words, in any order, whatever their case, accents or number. It knows no synonyms, and finds denied and planned events too.';
--> statement-breakpoint
CREATE FUNCTION public.find_events(words text) RETURNS SETOF public.timeline
LANGUAGE sql STABLE PARALLEL SAFE AS $$
  SELECT e.* FROM public.timeline e JOIN chronoscope_private.phrases_with(words) USING (institution, phrase_key)
$$;
--> statement-breakpoint
COMMENT ON FUNCTION public.find_events IS
  'The same search over `timeline`: a row for each mention, notes without a patient included.';
--> statement-breakpoint
CREATE FUNCTION public.find_recommendations(words text) RETURNS SETOF public.recommendations
LANGUAGE sql STABLE PARALLEL SAFE AS $$
  SELECT r.*
  FROM public.recommendations r JOIN chronoscope_private.scope_nodes n USING (node_id)
  WHERE n.condition_terms @> (SELECT nullif(public.search_terms(words), '{}'))
$$;
--> statement-breakpoint
COMMENT ON FUNCTION public.find_recommendations IS
  'The rows of `recommendations` whose conditions, inherited ones included, hold all these words between them. Read `logic`: a condition may be negated, or be one of several.';
--> statement-breakpoint
-- What a link from a to b says of their endpoints, as in lib/timelines/dating/endpointOrder.ts.
CREATE VIEW chronoscope_private.endpoint_rules (type, earlier_of, earlier_point, later_of, later_point)
WITH (security_invoker = true) AS VALUES
  ('BEFORE', 'a', 'end', 'b', 'start'),
  ('CONTAINS', 'a', 'start', 'b', 'start'), ('CONTAINS', 'b', 'end', 'a', 'end'),
  ('OVERLAP', 'a', 'start', 'b', 'end'), ('OVERLAP', 'b', 'start', 'a', 'end'),
  ('BEGINS-ON', 'b', 'start', 'a', 'start'), ('BEGINS-ON', 'a', 'start', 'b', 'end'),
  ('ENDS-ON', 'b', 'start', 'a', 'end'), ('ENDS-ON', 'a', 'end', 'b', 'end');
--> statement-breakpoint
CREATE FUNCTION chronoscope_private.endpoint_order(note uuid)
RETURNS TABLE (earlier uuid, earlier_point text, later uuid, later_point text)
LANGUAGE sql STABLE PARALLEL SAFE AS $$
  SELECT CASE earlier_of WHEN 'a' THEN source_id ELSE target_id END, earlier_point,
    CASE later_of WHEN 'a' THEN source_id ELSE target_id END, later_point
  FROM chronoscope_private.links JOIN chronoscope_private.endpoint_rules USING (type)
  WHERE document_id = note
$$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.endpoint_order IS
  'Each pair of endpoints that a link of this note puts in order.';
--> statement-breakpoint
CREATE FUNCTION chronoscope_private.closure(note uuid)
RETURNS TABLE (source_id uuid, type text, target_id uuid, stated boolean)
LANGUAGE sql STABLE STRICT PARALLEL SAFE ROWS 50 AS $$
  WITH RECURSIVE linked AS (
    SELECT * FROM chronoscope_private.endpoint_order(note)
  ), step AS MATERIALIZED (
    SELECT * FROM linked
    UNION SELECT mention, 'start', mention, 'end' FROM linked, unnest(ARRAY[earlier, later]) mention
  ), precedes AS (
    SELECT * FROM step
    UNION
    SELECT p.earlier, p.earlier_point, s.later, s.later_point
    FROM precedes p JOIN step s ON (s.earlier, s.earlier_point) = (p.later, p.later_point)
  ), pair AS (
    -- For a and b: each order known between their endpoints, and each link stated between them.
    SELECT a, b, array_agg(fact) AS facts
    FROM (
      SELECT earlier, later, format('a.%s < b.%s', earlier_point, later_point) FROM precedes
      UNION ALL SELECT later, earlier, format('b.%s < a.%s', earlier_point, later_point) FROM precedes
      UNION ALL SELECT source_id, target_id, type FROM chronoscope_private.links WHERE document_id = note
      UNION ALL SELECT target_id, source_id, 'reversed' FROM chronoscope_private.links WHERE document_id = note
    ) known (a, b, fact)
    WHERE a <> b
    GROUP BY a, b
  )
  SELECT a, type, b, type = ANY (facts)
  FROM pair, LATERAL (VALUES
    ('BEFORE', 'a.end < b.start' = ANY (facts)),
    ('CONTAINS', facts @> '{a.start < b.start, b.end < a.end}'),
    ('OVERLAP', facts @> '{a.start < b.end, b.start < a.end}' AND a < b
      AND NOT facts @> '{a.start < b.start, b.end < a.end}' AND NOT facts @> '{b.start < a.start, a.end < b.end}'
      AND NOT facts && '{BEGINS-ON, ENDS-ON, reversed}'),
    ('BEGINS-ON', false),
    ('ENDS-ON', false)
  ) candidate (type, follows)
  WHERE follows OR type = ANY (facts)
$$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.closure IS
  'The links of a note, and those that follow from them.';
--> statement-breakpoint
CREATE VIEW public.implied_relations WITH (security_invoker = true) AS
SELECT d.institution, d.document_id, l.source_id,
  coalesce((SELECT text FROM chronoscope_private.events WHERE event_id = l.source_id),
    (SELECT text FROM chronoscope_private.times WHERE time_id = l.source_id)) AS source_text,
  l.type, l.target_id,
  coalesce((SELECT text FROM chronoscope_private.events WHERE event_id = l.target_id),
    (SELECT text FROM chronoscope_private.times WHERE time_id = l.target_id)) AS target_text,
  l.stated
FROM chronoscope_private.documents d, chronoscope_private.closure(d.document_id) l;
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.implied_relations IS 'The links of `relations`, and those that follow from them by closure. It is computed a note at a time, so filter or join on `document_id`.';
  COMMENT ON COLUMN public.implied_relations.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.implied_relations.document_id IS 'The document, in `documents`.';
  COMMENT ON COLUMN public.implied_relations.source_id IS 'The `event_id` or `time_id` that the link starts from.';
  COMMENT ON COLUMN public.implied_relations.source_text IS 'The source''s words.';
  COMMENT ON COLUMN public.implied_relations.type IS 'As in `relations`. What follows is `BEFORE`, `CONTAINS` or, once for a pair of which no more is known, `OVERLAP`.';
  COMMENT ON COLUMN public.implied_relations.target_id IS 'The `event_id` or `time_id` that the link goes to.';
  COMMENT ON COLUMN public.implied_relations.target_text IS 'The target''s words.';
  COMMENT ON COLUMN public.implied_relations.stated IS 'True if the link is in `relations`, false if it only follows.';
END $$;
--> statement-breakpoint
CREATE FUNCTION chronoscope_private.starts_before(these uuid[], those uuid[]) RETURNS boolean
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  this uuid;
  note text;
BEGIN
  FOREACH this IN ARRAY these LOOP
    -- A mention's id is its document's but for the last six digits (lib/store/ids.ts), which spares most pairs a query.
    note := left(this::text, -6);
    CONTINUE WHEN strpos(those::text, note) = 0;
    IF EXISTS (
      WITH RECURSIVE step AS MATERIALIZED (
        SELECT * FROM chronoscope_private.endpoint_order((note || '000000')::uuid)
      ), reached (mention, point) AS (
        VALUES (this, 'start')
        UNION
        -- What follows an end also follows its start.
        SELECT later, later_point FROM reached JOIN step ON earlier = mention AND point IN (earlier_point, 'start')
      )
      SELECT FROM reached WHERE mention = ANY (those) AND point = 'start'
    ) THEN
      RETURN true;
    END IF;
  END LOOP;
  RETURN false;
END $$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.starts_before IS
  'Whether the links of some note have one of these mentions start before one of those.';
--> statement-breakpoint
-- An unbounded side makes its comparison null, which is neither certain nor impossible.
CREATE FUNCTION public.within_days_after(later daterange, earlier daterange, days integer) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
  SELECT CASE
    WHEN later IS NULL OR earlier IS NULL OR days IS NULL THEN NULL
    WHEN days < 0 OR later << earlier OR lower(later) - (upper(earlier) - 1) > days THEN 'not'
    WHEN lower(later) >= upper(earlier) - 1 AND (upper(later) - 1) - lower(earlier) <= days THEN 'certainly'
    ELSE 'possibly'
  END
$$;
--> statement-breakpoint
COMMENT ON FUNCTION public.within_days_after(daterange, daterange, integer) IS
  'Whether a day in `later` is from 0 to `days` days after a day in `earlier`: `certainly` (whichever days they are), `possibly` or `not`. Pass `ends_within` to count from the end of something.';
--> statement-breakpoint
CREATE FUNCTION chronoscope_private.starts_within_days(
  later daterange, later_ids uuid[], earlier daterange, earlier_ids uuid[], days integer
) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE AS $$
  SELECT CASE
    WHEN later_ids = earlier_ids THEN 'not'
    -- Links can only settle an order that the dates leave open.
    WHEN NOT later && earlier OR days < 0 OR days IS NULL THEN public.within_days_after(later, earlier, days)
    WHEN chronoscope_private.starts_before(later_ids, earlier_ids) THEN
      CASE WHEN chronoscope_private.starts_before(earlier_ids, later_ids) THEN 'possibly' ELSE 'not' END
    WHEN (upper(later) - 1) - lower(earlier) <= days AND chronoscope_private.starts_before(earlier_ids, later_ids)
      THEN 'certainly'
    ELSE public.within_days_after(later, earlier, days)
  END
$$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.starts_within_days IS
  'within_days_after for two events, by their dates and then by their links.';
--> statement-breakpoint
CREATE FUNCTION public.within_days_after(later public.patient_timeline, earlier public.patient_timeline, days integer)
RETURNS text LANGUAGE sql STABLE PARALLEL SAFE AS $$
  SELECT chronoscope_private.starts_within_days(
    later.starts_within, later.event_ids, earlier.starts_within, earlier.event_ids, days)
$$;
--> statement-breakpoint
COMMENT ON FUNCTION public.within_days_after(public.patient_timeline, public.patient_timeline, integer) IS
  'Whether one occurrence starts from 0 to `days` days after another starts: `certainly`, `possibly` or `not`. Where the dates leave their order open, as on a single day, the notes'' links settle it if they can. An occurrence is `not` after itself.';
--> statement-breakpoint
CREATE FUNCTION public.within_days_after(later public.timeline, earlier public.timeline, days integer)
RETURNS text LANGUAGE sql STABLE PARALLEL SAFE AS $$
  SELECT chronoscope_private.starts_within_days(
    later.starts_within, ARRAY[later.event_id], earlier.starts_within, ARRAY[earlier.event_id], days)
$$;
--> statement-breakpoint
COMMENT ON FUNCTION public.within_days_after(public.timeline, public.timeline, integer) IS
  'The same for two mentions.';
--> statement-breakpoint
-- A document that has no note_id takes its entry's id. Negative numbers cannot join to someone else's note.
CREATE VIEW chronoscope_private.omop_notes WITH (security_invoker = true) AS
SELECT institution, document_id, entry_id, model_version, labels_digest,
  coalesce(
    CASE WHEN kind = 'notes' AND document_id <> entry_id AND name ~ '^(0|[1-9][0-9]{0,9})$' THEN
      CASE WHEN name::bigint <= 2147483647 THEN name::integer END
    END,
    -serial::integer) AS note_id
FROM chronoscope_private.documents;
--> statement-breakpoint
CREATE VIEW public.note_nlp WITH (security_invoker = true) AS
SELECT e.serial AS note_nlp_id, n.note_id, 0 AS section_concept_id,
  substr(s.text, greatest(1, least(e.start_offset - e.sentence_offset - 120, length(s.text) - 249)), 250)::varchar(250)
    AS snippet,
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
LEFT JOIN chronoscope_private.sentences s ON (s.document_id, s.start_offset) = (e.document_id, e.sentence_offset),
LATERAL (SELECT date_trunc('second', coalesce(entry.finished_at, entry.modified_at) AT TIME ZONE 'UTC')) AS run (processed);
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.note_nlp IS 'A row for each event, as OMOP CDM 5.4 defines NOTE_NLP, followed by three columns of our own.';
  COMMENT ON COLUMN public.note_nlp.note_nlp_id IS 'The row. It lasts until its note is processed again.';
  COMMENT ON COLUMN public.note_nlp.note_id IS 'The uploaded `note_id` if that is an integer that fits, so that it joins to NOTE. Otherwise a negative number of our own.';
  COMMENT ON COLUMN public.note_nlp.section_concept_id IS '0: sections are not mapped to concepts.';
  COMMENT ON COLUMN public.note_nlp.snippet IS 'The sentence, or 250 characters of it around the event.';
  COMMENT ON COLUMN public.note_nlp."offset" IS 'Where the event''s head word starts in the note, in code points from 0.';
  COMMENT ON COLUMN public.note_nlp.lexical_variant IS 'The event''s phrase.';
  COMMENT ON COLUMN public.note_nlp.note_nlp_concept_id IS '0: phrases are not mapped to concepts.';
  COMMENT ON COLUMN public.note_nlp.note_nlp_source_concept_id IS '0, likewise.';
  COMMENT ON COLUMN public.note_nlp.nlp_system IS 'Chronoscope and the model version, or "corrected labels".';
  COMMENT ON COLUMN public.note_nlp.nlp_date IS 'The day on which the note was processed, in UTC.';
  COMMENT ON COLUMN public.note_nlp.nlp_datetime IS 'The time at which it was processed, in UTC.';
  COMMENT ON COLUMN public.note_nlp.term_exists IS '`Y` if it `happened`. `N` if it is denied, suspected, conditional, generic, planned or someone else''s.';
  COMMENT ON COLUMN public.note_nlp.term_temporal IS '`past`, `present` or `future`, relative to the note.';
  COMMENT ON COLUMN public.note_nlp.term_modifiers IS '`key=value` pairs between commas: `negated`, `subject`, `uncertain`, `conditional`, `general`, `doc_time_rel` and, where known, `best_date`, `date_precision`, `date_basis`, `earliest_start` and `latest_start`.';
  COMMENT ON COLUMN public.note_nlp.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.note_nlp.document_id IS 'The document, in `documents`.';
  COMMENT ON COLUMN public.note_nlp.event_id IS 'The event, in `timeline`.';
END $$;
