CREATE TABLE "chronoscope_private"."criteria" (
	"criterion_id" uuid PRIMARY KEY NOT NULL,
	"document_id" uuid NOT NULL,
	"institution" text NOT NULL,
	"node_id" uuid,
	"kind" text NOT NULL,
	"words" text NOT NULL,
	"negated" boolean NOT NULL,
	"domain" text,
	"concept_id" text,
	"concept_name" text,
	"other_ids" text[],
	"standing" text,
	"qualifiers" text,
	"required_terms" text[],
	"narrowing_terms" text[],
	"within" interval,
	"before" interval,
	"lasting_days" "numrange",
	"lapses_after_days" integer,
	"bounds" "numrange",
	"unit" text,
	"readings" jsonb,
	"second_of" text,
	"result" text,
	"result_patterns" text[],
	"age_from" interval,
	"age_below" interval,
	"sex" text,
	"reason" text
);
--> statement-breakpoint
ALTER TABLE "chronoscope_private"."scope_nodes" ADD COLUMN "criteria" jsonb;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."scope_nodes" ADD COLUMN "rule" jsonpath;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."scope_nodes" ADD COLUMN "criterion_ids" uuid[];--> statement-breakpoint
ALTER TABLE "chronoscope_private"."scope_nodes" ADD COLUMN "test_words" text[];--> statement-breakpoint
CREATE INDEX "criteria_document" ON "chronoscope_private"."criteria" USING btree ("document_id");
--> statement-breakpoint
-- Guidelines tried on patients. As elsewhere, all runs as its caller, so that row security applies.

CREATE VIEW public.criteria WITH (security_invoker = true) AS
SELECT c.institution, c.document_id, coalesce(c.node_id, r.node_id) AS node_id, c.node_id IS NULL AS of_population,
  c.criterion_id, c.kind, c.words, c.negated, c.domain, c.concept_id, c.concept_name, c.standing, c.qualifiers,
  c.within, c.before, c.lasting_days, c.bounds, c.unit, c.result, c.age_from, c.age_below,
  CASE WHEN c.kind = 'sex' THEN c.sex END AS sex, c.reason
FROM chronoscope_private.criteria c
LEFT JOIN chronoscope_private.scope_nodes r ON c.node_id IS NULL AND r.document_id = c.document_id AND r.kind = 'recommendation'
WHERE c.kind <> 'action' AND coalesce(c.node_id, r.node_id) IS NOT NULL;
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.criteria IS 'A row for each test on a patient that a condition''s words were parsed into, and for each test of its guideline''s population on each recommendation.';
  COMMENT ON COLUMN public.criteria.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.criteria.document_id IS 'The guideline, in `documents`.';
  COMMENT ON COLUMN public.criteria.node_id IS 'The condition, in `scope_nodes`. For a test of the population, the recommendation.';
  COMMENT ON COLUMN public.criteria.of_population IS 'True if it comes from the guideline''s title.';
  COMMENT ON COLUMN public.criteria.criterion_id IS 'The test. Order by it to read a condition''s tests in turn.';
  COMMENT ON COLUMN public.criteria.kind IS '`fact`, `value`, `age`, `sex`, or `other` for what is always unknown.';
  COMMENT ON COLUMN public.criteria.words IS 'Its words, as `missing` gives them.';
  COMMENT ON COLUMN public.criteria.negated IS 'True if its condition asks for the opposite: "without", "unless".';
  COMMENT ON COLUMN public.criteria.domain IS 'The domain of the facts that it reads.';
  COMMENT ON COLUMN public.criteria.concept_id IS 'The concept that it asks for. A narrower one meets a `fact` too.';
  COMMENT ON COLUMN public.criteria.concept_name IS 'The concept''s name.';
  COMMENT ON COLUMN public.criteria.standing IS 'How a fact must stand: `present`, `ever`, `stopped`, `suspected`, `planned` or `family`.';
  COMMENT ON COLUMN public.criteria.qualifiers IS 'Words that the note''s phrase must also have, such as "severe".';
  COMMENT ON COLUMN public.criteria.within IS 'How long ago it may have been, at most.';
  COMMENT ON COLUMN public.criteria.before IS 'How long ago it must have been, at least.';
  COMMENT ON COLUMN public.criteria.lasting_days IS 'For how many days it must have lasted.';
  COMMENT ON COLUMN public.criteria.bounds IS 'The values that meet it.';
  COMMENT ON COLUMN public.criteria.unit IS 'The unit of `bounds`, in UCUM. Null for a score.';
  COMMENT ON COLUMN public.criteria.result IS 'The result in words that meets it: `positive`, `negative`, `high`, `low`, `normal` or `abnormal`.';
  COMMENT ON COLUMN public.criteria.age_from IS 'The least age that meets it.';
  COMMENT ON COLUMN public.criteria.age_below IS 'The age at which it is no longer met.';
  COMMENT ON COLUMN public.criteria.sex IS '`female` or `male`.';
  COMMENT ON COLUMN public.criteria.reason IS 'Why it is `other`.';
END $$;
--> statement-breakpoint
CREATE FUNCTION chronoscope_private.patients_by(as_of date) RETURNS SETOF public.patients
LANGUAGE sql STABLE PARALLEL SAFE AS $$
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
    LEFT JOIN chronoscope_private.patient_details p ON p.document_id = d.document_id AND (as_of IS NULL OR d.created_at <= as_of)
    WHERE d.patient_id IS NOT NULL AND d.kind <> 'guidelines'
    GROUP BY d.institution, d.patient_id
  ) told
$$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.patients_by IS
  'Every patient, with the sex and birth that the notes up to a day give, or all notes if it is null.';
--> statement-breakpoint
CREATE OR REPLACE VIEW public.patients WITH (security_invoker = true) AS SELECT * FROM chronoscope_private.patients_by(NULL);
--> statement-breakpoint
CREATE FUNCTION chronoscope_private.lies_in(possible anyrange, wanted anyrange) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
  SELECT CASE WHEN possible <@ wanted THEN true WHEN NOT possible && wanted THEN false END
$$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.lies_in IS
  'True if all that is possible is wanted, false if none of it is, and else null.';
--> statement-breakpoint
CREATE FUNCTION chronoscope_private.value_meets(
  test chronoscope_private.criteria, concept_id text, amount text, value float8, second_value float8, unit text)
RETURNS boolean LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  is_range boolean := second_value IS NOT NULL AND amount ~ '^[\d.,]+ ?[-–]';
  first float8 := CASE WHEN concept_id = test.second_of THEN second_value ELSE value END;
  last float8 := CASE WHEN is_range THEN second_value ELSE first END;
  written jsonb := test.readings -> 'written' -> unit;
  low numeric;
  high numeric;
  reading jsonb;
BEGIN
  IF test.result IS NOT NULL THEN
    amount := regexp_replace(chronoscope_private.lower_case(amount), '[\u0300-\u036f]', '', 'g');
    RETURN CASE WHEN amount ~ test.result_patterns[1] THEN true WHEN amount ~ test.result_patterns[2] THEN false END;
  END IF;
  -- Words before a figure may compare it, as in "less than 60". Between two figures they make a range or a change.
  IF amount !~ '^([-<>≤≥\d.]|[IV]+$)' OR first > last
    OR (second_value IS NOT NULL AND NOT is_range AND concept_id = test.concept_id) THEN RETURN NULL; END IF;
  IF written IS NOT NULL THEN
    low := first * written[0]::float8 + written[1]::float8;
    high := last * written[0]::float8 + written[1]::float8;
  ELSIF unit IS NULL OR unit = 'deg' THEN
    FOR at IN 0 .. jsonb_array_length(test.readings -> 'bare') - 1 LOOP
      reading := test.readings -> 'bare' -> at;
      CONTINUE WHEN first NOT BETWEEN reading[0]::float8 AND reading[1]::float8;
      low := least(low, (first * reading[2]::float8 + reading[3]::float8)::numeric);
      high := greatest(high, (last * reading[2]::float8 + reading[3]::float8)::numeric);
    END LOOP;
  END IF;
  IF low IS NULL THEN RETURN NULL; END IF;
  RETURN chronoscope_private.lies_in(CASE
    WHEN amount ~ '^(≤|<=)' THEN numrange(NULL, round(high, 6), '(]')
    WHEN amount ~ '^(≥|>=)' THEN numrange(round(low, 6), NULL)
    WHEN amount ~ '^<' THEN numrange(NULL, round(high, 6))
    WHEN amount ~ '^>' THEN numrange(round(low, 6), NULL, '()')
    ELSE numrange(round(low, 6), round(high, 6), '[]') END, test.bounds);
END $$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.value_meets IS
  'Whether a result meets a test, in every reading that its unit or size allows. Null if they disagree, or there is none.';
--> statement-breakpoint
CREATE AGGREGATE chronoscope_private.concatenated(anycompatiblearray) (SFUNC = array_cat, STYPE = anycompatiblearray, PARALLEL = SAFE);
--> statement-breakpoint
COMMENT ON AGGREGATE chronoscope_private.concatenated(anycompatiblearray) IS 'Arrays of any lengths, end to end.';
--> statement-breakpoint
CREATE FUNCTION chronoscope_private.mentions_by(as_of date, event_ids uuid[], only_note date)
RETURNS TABLE (told date, polarity text, modality text, doc_time_rel text, concept_id text, concept_name text,
  phrase_key text, side text, site text, starts_within daterange, ends_within daterange, best_date date, date_basis text, end_date date, stopped boolean,
  chronic boolean, history boolean, start_offset integer, cue text)
LANGUAGE sql STABLE PARALLEL SAFE AS $$
  SELECT m.* FROM unnest(event_ids) id, LATERAL (
    SELECT coalesce(only_note, (SELECT d.created_at FROM chronoscope_private.documents d WHERE d.document_id = e.document_id)) AS told,
      e.polarity, e.modality, e.doc_time_rel, e.concept_id, e.concept_name, e.phrase_key, e.side, e.site, e.starts_within, e.ends_within,
      e.best_date, e.date_basis, e.end_date, e.stopped, e.chronic, e.history, e.start_offset, e.cue
    FROM chronoscope_private.events e WHERE e.event_id = id OFFSET 0) m
  WHERE as_of IS NULL OR m.told <= as_of
$$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.mentions_by IS
  'A fact''s mentions up to a day, each with the date of its note. `only_note` saves looking that up for a fact told once.';
--> statement-breakpoint
-- Callers inline it with constant flags, which leaves one branch of each UNION ALL. Index look-ups are lateral, and
-- OFFSET 0 keeps them so. Every other join is to be hashed, whatever the statistics say: callers switch off the rest.
CREATE FUNCTION chronoscope_private.verdicts(one_patient boolean, patient text, one_node boolean, node uuid, as_of date)
RETURNS TABLE (node_id uuid, patient_id text, applies text, evidence uuid[], missing text[], followed_by uuid[])
LANGUAGE sql STABLE PARALLEL SAFE AS $$
  WITH people AS MATERIALIZED (
    SELECT (row_number() OVER ())::int AS person, p.institution, p.patient_id, coalesce(as_of, p.last_note) AS day
    FROM chronoscope_private.patients_by(as_of) p
    WHERE (NOT one_patient OR p.patient_id = patient)
      AND (NOT one_node OR p.institution = (SELECT n.institution FROM chronoscope_private.scope_nodes n WHERE n.node_id = node))
  ), details AS MATERIALIZED (
    SELECT p.institution, p.patient_id, p.sex, p.born_within FROM chronoscope_private.patients_by(as_of) p
    WHERE NOT one_patient OR p.patient_id = patient
  ), rules AS MATERIALIZED (
    SELECT n.institution, n.node_id, n.rule, n.criterion_ids, coalesce(n.test_words, n.conditions) AS test_words
    FROM chronoscope_private.scope_nodes n
    WHERE CASE WHEN one_node THEN n.node_id = node ELSE n.kind = 'recommendation' END
  ), tests AS NOT MATERIALIZED (
    SELECT c.* FROM rules r, unnest(r.criterion_ids) id,
      LATERAL (SELECT * FROM chronoscope_private.criteria c WHERE c.criterion_id = id OFFSET 0) c
    WHERE one_node
    UNION ALL SELECT c.* FROM chronoscope_private.criteria c WHERE NOT one_node
  ), known AS NOT MATERIALIZED (
    SELECT f.institution, f.patient_id, f.concept_id, f.occurrence_id, f.event_ids, f.domain, f.subject, f.happened,
      f.amount, f.value, f.second_value, f.unit, f.ends_within, f.ongoing,
      CASE WHEN f.mentions = 1 THEN f.first_mentioned END AS only_note
    FROM public.facts f
  ), theirs AS MATERIALIZED (
    SELECT * FROM known f WHERE one_patient AND f.patient_id = patient
  ), pairs AS (
    -- A fact is a kind of what a test asks for, or else is one of its `other_ids`.
    SELECT t.criterion_id, true AS is_kind, f.* FROM theirs f
    CROSS JOIN LATERAL (SELECT a.ancestor_id FROM public.concept_ancestors a
      WHERE (a.concept_id, a.institution) = (f.concept_id, f.institution) OFFSET 0) a
    JOIN tests t ON (t.concept_id, t.institution) = (a.ancestor_id, f.institution)
    WHERE one_patient AND t.kind <> 'value'
    UNION ALL
    SELECT t.criterion_id, false, f.* FROM (SELECT t.criterion_id, t.institution, unnest(t.other_ids) AS id FROM tests t) t
    JOIN theirs f ON (f.concept_id, f.institution) = (t.id, t.institution)
    WHERE one_patient
    UNION ALL
    SELECT t.criterion_id, sought.is_kind, f.* FROM tests t,
    LATERAL (SELECT a.concept_id, true FROM public.concept_ancestors a
      WHERE (a.ancestor_id, a.institution) = (t.concept_id, t.institution) AND t.kind <> 'value'
      UNION ALL SELECT unnest(t.other_ids), false OFFSET 0) sought (id, is_kind),
    LATERAL (SELECT * FROM known f WHERE (f.concept_id, f.institution) = (sought.id, t.institution) OFFSET 0) f
    WHERE NOT one_patient
  ), matches AS MATERIALIZED (
    SELECT f.*, p.person, p.day, t.kind FROM pairs f
    JOIN tests t USING (criterion_id)
    JOIN people p ON (p.patient_id, p.institution) = (f.patient_id, f.institution)
    WHERE f.subject = CASE t.standing WHEN 'family' THEN 'OTHER' ELSE 'PATIENT' END
      -- An allergen was not taken, and a test for a disease is not the disease.
      AND (f.domain = 'allergy') = (t.domain = 'allergy')
      AND (f.domain <> 'measurement' OR t.domain IN ('measurement', 'procedure'))
      AND (t.kind <> 'value' OR (f.domain = 'measurement' AND f.happened))
  ), mentions AS (
    -- A row of `facts` draws on later notes too, so a fact is judged by its mentions.
    SELECT f.person, f.day, f.occurrence_id, f.is_kind, f.criterion_id, t.domain, t.standing, t.lasting_days, m.*,
      (f.day - t.within)::date AS window_opens, t.within IS NOT NULL AS has_window,
      (f.day - t.before)::date AS window_closes, t.before IS NOT NULL AS is_earlier,
      t.lapses_after_days IS NOT NULL AS lapses, coalesce(f.day - t.lapses_after_days, '-infinity') AS lapsed,
      m.doc_time_rel IN ('OVERLAP', 'BEFORE/OVERLAP') AS is_today,
      -- A note's "for 3 days" is taken at its word, though its bounds leave some slack.
      CASE WHEN m.date_basis = 'inferred' AND NOT lower_inf(m.starts_within) THEN daterange(m.best_date, m.best_date, '[]')
        ELSE m.starts_within END AS began,
      m.concept_id = t.concept_id OR NOT f.is_kind AS covers_test,
      m.polarity = 'NEG' AND coalesce(lower(concat_ws(' ', m.cue, m.phrase_key)) ~ t.result_patterns[1], false) AS is_never,
      t.required_terms = '{}' OR t.required_terms <@ (string_to_array(m.phrase_key, ' ') || m.side)
        OR t.required_terms <@ (string_to_array(m.phrase_key, ' ') || public.search_terms(m.concept_name)) AS is_qualified,
      NOT t.narrowing_terms && string_to_array(m.phrase_key, ' ')
        AND (m.site IS NULL OR t.required_terms <> '{}' AND t.required_terms <@ string_to_array(m.phrase_key, ' '))
        AND (m.side IS NULL OR m.side = 'both' OR m.side = ANY (t.required_terms)) AS is_unnarrowed,
      -- A course that is to end next week has not stopped yet.
      coalesce(m.end_date <= f.day, m.stopped) AS is_stop, f.is_stopped, f.denied_on
    FROM (
      SELECT f.person, f.day, f.occurrence_id, f.is_kind, f.criterion_id, f.event_ids, f.only_note,
        cardinality(f.event_ids) > 1 AND EXISTS (SELECT FROM chronoscope_private.mentions_by(as_of, f.event_ids, NULL) m
          WHERE coalesce(m.end_date <= f.day, m.stopped)) AS is_stopped,
        CASE WHEN f.domain IN ('drug', 'habit') AND f.happened AND NOT f.ongoing THEN (
          SELECT max(m.told) FROM public.facts denial, chronoscope_private.mentions_by(as_of, denial.event_ids, NULL) m
          WHERE (denial.concept_id, denial.institution, denial.patient_id) = (f.concept_id, f.institution, f.patient_id)
            AND (denial.domain, denial.polarity, denial.modality, denial.subject) = (f.domain, 'NEG', 'ACTUAL', 'PATIENT')
            AND m.doc_time_rel IN ('OVERLAP', 'BEFORE/OVERLAP')) END AS denied_on
      FROM matches f WHERE f.kind = 'fact' OFFSET 0) f
    JOIN tests t USING (criterion_id),
    chronoscope_private.mentions_by(as_of, f.event_ids, f.only_note) m
  ), sayings AS (
    SELECT person, criterion_id, occurrence_id, best_date,
      has_window OR is_earlier OR standing IN ('ever', 'family') AS stays_true,
      -- Later notes come later. Within a note, what holds today comes after what has passed.
      2 * coalesce(told - date '0001-01-01', 10000000) + (is_today OR is_stop OR NOT lapses)::int AS turn,
      CASE
        WHEN modality <> 'ACTUAL' AND (modality, standing, polarity) <> ('HEDGED', 'suspected', 'POS') THEN NULL
        -- "No anticoagulant" denies it, whether that is a finding or the plan.
        WHEN doc_time_rel = 'AFTER' AND NOT ((polarity, domain, standing) = ('NEG', 'drug', 'present') AND NOT has_window) THEN
          CASE WHEN standing = 'planned' AND polarity = 'POS' AND is_kind AND is_qualified AND coalesce(told >= day - 365, true) THEN 'holds' END
        WHEN polarity = 'NEG' THEN CASE
          WHEN NOT (covers_test AND is_unnarrowed) OR standing IN ('stopped', 'planned') THEN NULL
          -- "Does not smoke" leaves the past open, and an old denial leaves the present.
          WHEN standing = 'ever' AND domain IN ('drug', 'habit') AND doc_time_rel = 'OVERLAP' AND NOT is_never THEN NULL
          WHEN has_window THEN CASE WHEN told >= window_opens THEN 'denied' END
          WHEN standing IN ('ever', 'family') OR coalesce(told >= lapsed, true) THEN 'denied' END
        WHEN standing = 'present' AND NOT (has_window OR is_earlier) AND is_stop AND covers_test AND is_unnarrowed THEN 'denied'
        WHEN NOT is_kind THEN NULL
        WHEN standing = 'stopped' THEN CASE
          WHEN NOT is_stop THEN CASE WHEN is_today AND NOT is_stopped THEN 'denied' END
          WHEN is_qualified AND (NOT has_window OR lower(ends_within) >= window_opens)
            AND (NOT is_earlier OR upper(ends_within) - 1 <= window_closes) THEN 'holds'
          ELSE 'unsure' END
        WHEN has_window THEN CASE
          WHEN is_qualified AND (lower(starts_within) >= window_opens
            OR (date_basis = 'document' AND best_date >= window_opens AND NOT chronic AND doc_time_rel <> 'BEFORE/OVERLAP')
            OR (is_today AND told >= window_opens AND (lapses OR domain IN ('drug', 'habit')) AND NOT (is_stop OR is_stopped OR history))
            OR (end_date IS NOT NULL AND domain IN ('drug', 'habit') AND lower(ends_within) >= window_opens)) THEN 'holds'
          WHEN is_stop AND domain IN ('drug', 'habit') AND upper(ends_within) <= window_opens THEN 'over'
          WHEN is_stopped OR upper(starts_within) <= window_opens THEN NULL
          ELSE 'unsure' END
        WHEN is_earlier THEN CASE WHEN is_qualified AND upper(starts_within) - 1 <= window_closes THEN 'holds' ELSE 'unsure' END
        WHEN standing NOT IN ('ever', 'family') AND (is_stop OR is_stopped OR denied_on > told) THEN 'over'
        -- What is past or has lapsed says nothing of today.
        WHEN standing NOT IN ('ever', 'family') AND domain <> 'allergy' AND NOT chronic AND (told < lapsed
          OR (NOT is_today AND (domain IN ('drug', 'habit') OR standing = 'planned'
            OR (lapses AND (coalesce(best_date < lapsed, history) OR upper(starts_within) <= lapsed))))) THEN NULL
        WHEN NOT is_qualified THEN 'unsure'
        WHEN lasting_days IS NULL THEN 'holds'
        ELSE CASE chronoscope_private.lies_in(numrange(
            greatest(CASE WHEN is_today THEN told ELSE lower(ends_within) END - (upper(began) - 1), 0),
            CASE WHEN date_basis <> 'document' THEN greatest(day, upper(began) - 1) - lower(began) END, '[]'), lasting_days)
          WHEN true THEN 'holds' WHEN false THEN 'over' ELSE 'unsure' END
      END AS says
    FROM mentions OFFSET 0
  ), tallies AS (
    SELECT person, criterion_id, bool_or(stays_true) AS stays_true,
      max(turn) FILTER (WHERE says = 'holds') AS held, max(turn) FILTER (WHERE says = 'denied') AS denied,
      max(turn) FILTER (WHERE says IN ('denied', 'over')) AS ruled_out, max(turn) FILTER (WHERE says = 'unsure') AS unsure,
      array_agg(occurrence_id) FILTER (WHERE says = 'holds') AS pro,
      array_agg(occurrence_id) FILTER (WHERE says IN ('denied', 'over')) AS contra,
      min(best_date) FILTER (WHERE says = 'holds') AS since
    FROM sayings WHERE says IS NOT NULL GROUP BY person, criterion_id
  ), latest AS (
    -- A value that is copied forward keeps the date of its first mention.
    SELECT DISTINCT ON (f.person, f.criterion_id) f.person, f.criterion_id, f.day, f.occurrence_id, f.concept_id,
      f.amount, f.value, f.second_value, f.unit, m.best_date, m.earliest
    FROM matches f JOIN tests t USING (criterion_id), LATERAL (
      SELECT m.told, m.best_date, m.start_offset, m.doc_time_rel = 'BEFORE' AS is_past,
        coalesce(lower(m.starts_within), CASE WHEN m.date_basis = 'document' OR m.doc_time_rel = 'OVERLAP' THEN m.told END) AS earliest,
        coalesce(m.best_date, least(upper(m.starts_within) - 1, m.told)) AS taken
      FROM chronoscope_private.mentions_by(as_of, f.event_ids, f.only_note) m LIMIT 1) m
    WHERE f.kind = 'value' AND f.amount IS NOT NULL AND (t.result IS NOT NULL OR f.value IS NOT NULL)
    ORDER BY f.person, f.criterion_id, m.taken DESC, m.told DESC, m.is_past, m.start_offset DESC
  ), answers AS (
    SELECT person, criterion_id, holds, CASE WHEN holds THEN pro ELSE contra END AS evidence, since, NULL::uuid[] AS done, NULL::date[] AS done_by
    FROM (SELECT *, CASE WHEN held >= denied OR (held IS NOT NULL AND (stays_true OR denied IS NULL)) THEN true
      WHEN ruled_out > coalesce(unsure, 0) THEN false END AS holds FROM tallies) tally
    UNION ALL
    SELECT v.person, v.criterion_id, CASE WHEN (t).within IS NULL OR v.earliest >= v.day - (t).within
        THEN chronoscope_private.value_meets(t, v.concept_id, v.amount, v.value, v.second_value, v.unit) END,
      ARRAY[v.occurrence_id], v.best_date, NULL, NULL
    FROM latest v, LATERAL (SELECT t FROM chronoscope_private.criteria t WHERE t.criterion_id = v.criterion_id OFFSET 0) c (t)
    UNION ALL
    SELECT p.person, t.criterion_id, CASE t.kind
        WHEN 'age' THEN CASE WHEN p.day IS NOT NULL THEN chronoscope_private.lies_in(d.born_within,
          daterange((p.day - t.age_below)::date, (p.day - t.age_from)::date, '(]')) END
        WHEN 'sex' THEN nullif(d.sex, 'other') = t.sex
        ELSE nullif(nullif(d.sex, 'other') = t.sex, true) END, NULL, NULL, NULL, NULL
    FROM details d JOIN people p USING (institution, patient_id) JOIN tests t USING (institution)
    WHERE (t.kind = 'age' OR t.sex IS NOT NULL) AND EXISTS (SELECT FROM tests t WHERE t.kind = 'age' OR t.sex IS NOT NULL)
      -- What the notes say of a pregnancy outweighs the sex that would rule it out.
      AND (t.kind <> 'fact' OR NOT EXISTS (SELECT FROM tallies f WHERE (f.person, f.criterion_id) = (p.person, t.criterion_id)))
    UNION ALL
    SELECT f.person, f.criterion_id, NULL, NULL, NULL, ARRAY[f.occurrence_id], ARRAY[coalesce(upper(f.ends_within), 'infinity')]
    FROM matches f JOIN tests t USING (criterion_id)
    WHERE f.kind = 'action' AND f.happened AND (t.standing <> 'stopped'
      OR EXISTS (SELECT FROM chronoscope_private.mentions_by(NULL, f.event_ids, f.only_note) m WHERE m.stopped OR m.end_date IS NOT NULL))
  ), answered AS (
    SELECT r.node_id, a.person,
      jsonb_object_agg(r.place, a.holds) FILTER (WHERE a.holds IS NOT NULL) AS held,
      chronoscope_private.concatenated(a.evidence) FILTER (WHERE a.holds IS NOT NULL) AS evidence,
      max(a.since) FILTER (WHERE a.holds) AS since,
      chronoscope_private.concatenated(a.done) AS done, chronoscope_private.concatenated(a.done_by) AS done_by
    FROM (SELECT * FROM answers OFFSET 0) a
    JOIN (SELECT r.node_id, id, place FROM rules r, unnest(r.criterion_ids) WITH ORDINALITY listed (id, place)) r ON r.id = a.criterion_id
    GROUP BY r.node_id, a.person
  )
  SELECT r.node_id, p.patient_id,
    CASE jsonb_path_match(coalesce(a.held, '{}'), r.rule) WHEN true THEN 'yes' WHEN false THEN 'no' ELSE 'unknown' END,
    CASE WHEN cardinality(a.evidence) > 1 THEN ARRAY(SELECT DISTINCT unnest(a.evidence) ORDER BY 1) ELSE coalesce(a.evidence, '{}') END,
    CASE WHEN a.held IS NULL THEN r.test_words ELSE ARRAY(
      SELECT words FROM unnest(r.test_words) WITH ORDINALITY listed (words, place) WHERE NOT a.held ? place::text) END,
    -- What was over before the reasons for it began carries out nothing.
    CASE WHEN a.done IS NULL THEN '{}' ELSE ARRAY(
      SELECT DISTINCT id FROM unnest(a.done, a.done_by) done (id, by) WHERE coalesce(by > a.since, true) ORDER BY 1) END
  FROM rules r JOIN people p USING (institution) LEFT JOIN answered a USING (node_id, person)
$$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_private.verdicts IS
  'Tries one node or every recommendation on one patient or on all, within each institution.';
--> statement-breakpoint
CREATE FUNCTION public.condition_holds(node_id uuid, patient_id text, as_of date DEFAULT NULL) RETURNS text
LANGUAGE plpgsql STABLE PARALLEL SAFE
SET plan_cache_mode = force_generic_plan SET enable_nestloop = off SET enable_mergejoin = off SET jit = off AS $$
BEGIN
  RETURN (SELECT v.applies FROM chronoscope_private.verdicts(true, $2, true, $1, $3) v);
END $$;
--> statement-breakpoint
COMMENT ON FUNCTION public.condition_holds IS
  'Whether a condition holds for a patient, by their notes up to `as_of`: `yes`, `no` or `unknown`. Silence is `unknown`. Null for an unknown node or patient.';
--> statement-breakpoint
CREATE FUNCTION public.recommendations_for(patient_id text, as_of date DEFAULT NULL) RETURNS TABLE (
  institution text, document_id uuid, node_id uuid, text text, lead_in text, conditions text[], logic text, grade text,
  section text, page integer, formula jsonb, repeats uuid, population text,
  patient_id text, applies text, evidence uuid[], missing text[], followed_by uuid[])
LANGUAGE sql STABLE PARALLEL SAFE
SET plan_cache_mode = force_generic_plan SET enable_nestloop = off SET enable_mergejoin = off SET jit = off AS $$
  SELECT r.institution, r.document_id, r.node_id, r.text, r.lead_in, r.conditions, r.logic, r.grade, r.section, r.page,
    r.formula, r.repeats, r.population, v.patient_id, v.applies, v.evidence, v.missing, v.followed_by
  FROM chronoscope_private.verdicts(true, $1, false, NULL, $2) v JOIN public.recommendations r USING (node_id)
$$;
--> statement-breakpoint
COMMENT ON FUNCTION public.recommendations_for IS
  'Every row of `recommendations` of the patient''s institution, with `patient_id`, `applies` (`yes`, `no` or `unknown`), `evidence` (ids in `facts`), `missing` (the words of the tests that could not be answered) and `followed_by` (the facts that carry out its action). `as_of` defaults to the last note. It is for audit and for finding patients to review, and is no advice on their care.';
--> statement-breakpoint
CREATE FUNCTION public.patients_for(node_id uuid, as_of date DEFAULT NULL) RETURNS TABLE (
  institution text, document_id uuid, node_id uuid, text text, lead_in text, conditions text[], logic text, grade text,
  section text, page integer, formula jsonb, repeats uuid, population text,
  patient_id text, applies text, evidence uuid[], missing text[], followed_by uuid[])
LANGUAGE sql STABLE PARALLEL SAFE
SET plan_cache_mode = force_generic_plan SET enable_nestloop = off SET enable_mergejoin = off SET jit = off AS $$
  SELECT r.institution, r.document_id, r.node_id, r.text, r.lead_in, r.conditions, r.logic, r.grade, r.section, r.page,
    r.formula, r.repeats, r.population, v.patient_id, v.applies, v.evidence, v.missing, v.followed_by
  FROM chronoscope_private.verdicts(false, NULL, true, $1, $2) v JOIN public.recommendations r USING (node_id)
  WHERE r.node_id = $1
$$;
--> statement-breakpoint
COMMENT ON FUNCTION public.patients_for IS
  'The same for one recommendation: a row for each patient of its institution.';
