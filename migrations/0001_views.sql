-- Every view runs as its reader, so that row security on the tables applies through it.
-- A migration runs one statement at a time, so each view's comments share a DO block. They are the source of docs/sql.md.

-- An entry that was read is listed only while it is the copy shown; any other is listed until it has been.
CREATE VIEW public.documents WITH (security_invoker = true) AS
SELECT d.institution, d.document_id, d.kind, d.batch, e.source, d.name, d.patient_id, d.created_at, d.language,
  e.status, e.error, d.warnings, d.text, d.model_version, d.optimal, d.labels_digest IS NOT NULL AS corrected
FROM chronoscope_private.documents d
JOIN chronoscope_private.entries e USING (entry_id)
UNION ALL
SELECT e.institution, e.entry_id, e.kind, e.batch, e.source, coalesce(e.metadata ->> 'noteId', e.path),
  e.metadata ->> 'patientId', (e.metadata ->> 'createdAt')::date, e.metadata ->> 'language',
  CASE WHEN e.conflict AND e.status = 'done' THEN 'failed' ELSE e.status END,
  CASE WHEN e.conflict AND e.status = 'done'
    THEN 'Its note_id already belongs to another patient''s note, which was kept. Correct the note_id or the patient_id.'
    ELSE e.error END,
  '{}', NULL, NULL, NULL, false
FROM chronoscope_private.entries e
WHERE (e.status IN ('pending', 'failed') OR e.conflict)
  AND NOT EXISTS (SELECT FROM chronoscope_private.documents d WHERE d.entry_id = e.entry_id);
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.documents IS 'A row for each document. When a `note_id` was sent several times, its newest copy.';
  COMMENT ON COLUMN public.documents.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.documents.document_id IS 'The document. The same upload gives the same id in any database.';
  COMMENT ON COLUMN public.documents.kind IS '`notes`, `guidelines`, or `annotations` for labelled text.';
  COMMENT ON COLUMN public.documents.batch IS 'The batch that it came in.';
  COMMENT ON COLUMN public.documents.source IS 'The uploaded file that it is, or that holds it.';
  COMMENT ON COLUMN public.documents.name IS 'Its `note_id`, or else its path in the batch.';
  COMMENT ON COLUMN public.documents.patient_id IS 'The patient, as the upload names them. Null if it names none.';
  COMMENT ON COLUMN public.documents.created_at IS 'The date of the note. Null if neither its metadata nor its header gives one.';
  COMMENT ON COLUMN public.documents.language IS '`en` or `fr`.';
  COMMENT ON COLUMN public.documents.status IS '`pending`, `done` or `failed`.';
  COMMENT ON COLUMN public.documents.error IS 'Why it failed.';
  COMMENT ON COLUMN public.documents.warnings IS 'What to know when reading its results, such as a missing date or a table that was not analysed.';
  COMMENT ON COLUMN public.documents.text IS 'The text that offsets refer to. Null until it has been read.';
  COMMENT ON COLUMN public.documents.model_version IS 'The model that produced its results: a version in `models`, or one that starts with `shipped-`.';
  COMMENT ON COLUMN public.documents.optimal IS 'False if decoding ran past its budget and dropped links to stay consistent.';
  COMMENT ON COLUMN public.documents.corrected IS 'True if its results come from uploaded labels rather than from a model.';
END $$;
--> statement-breakpoint
CREATE VIEW public.batches WITH (security_invoker = true) AS
SELECT b.institution, b.batch, b.kind, e.documents, e.done, e.documents - e.done - e.pending AS failed, e.pending,
  b.started_at,
  CASE WHEN e.pending = 0 AND NOT s.unpacking THEN greatest(e.finished_at, s.updated_at) END AS finished_at
FROM chronoscope_private.batches b,
LATERAL (
  SELECT count(*)::int AS documents, count(*) FILTER (WHERE status = 'done' AND NOT conflict)::int AS done,
    count(*) FILTER (WHERE status = 'pending')::int AS pending, max(finished_at) AS finished_at
  FROM chronoscope_private.entries
  WHERE (institution, kind, batch) = (b.institution, b.kind, b.batch) AND status <> 'attached'
) e,
LATERAL (
  SELECT bool_or(state = 'unpacking') AS unpacking, max(updated_at) AS updated_at
  FROM chronoscope_private.sources
  WHERE (institution, kind, batch) = (b.institution, b.kind, b.batch)
) s;
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.batches IS 'A row for each batch, with its progress.';
  COMMENT ON COLUMN public.batches.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.batches.batch IS 'Its name.';
  COMMENT ON COLUMN public.batches.kind IS '`notes`, `guidelines` or `annotations`.';
  COMMENT ON COLUMN public.batches.documents IS 'How many documents have been found in it so far.';
  COMMENT ON COLUMN public.batches.done IS 'How many were processed.';
  COMMENT ON COLUMN public.batches.failed IS 'How many failed. `documents.error` has the causes.';
  COMMENT ON COLUMN public.batches.pending IS 'How many are waiting.';
  COMMENT ON COLUMN public.batches.started_at IS 'When its first file arrived.';
  COMMENT ON COLUMN public.batches.finished_at IS 'When its last document was finished. Null while work remains.';
END $$;
--> statement-breakpoint
CREATE VIEW public.timeline WITH (security_invoker = true) AS
SELECT e.institution, e.document_id, e.event_id, d.patient_id, e.text, e.phrase, s.text AS sentence, e.section,
  e.start_offset, e.end_offset, e.doc_time_rel, e.polarity, e.modality, e.subject, e.happened,
  e.starts_within, e.ends_within, e.best_date, e.date_precision, e.date_basis,
  d.labels_digest IS NOT NULL AS corrected, e.phrase_key
FROM chronoscope_private.events e
JOIN chronoscope_private.documents d USING (document_id)
LEFT JOIN chronoscope_private.sentences s ON (s.document_id, s.start_offset) = (e.document_id, e.sentence_offset);
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.timeline IS 'A row for each mention of an event in a note.';
  COMMENT ON COLUMN public.timeline.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.timeline.document_id IS 'The document, in `documents`.';
  COMMENT ON COLUMN public.timeline.event_id IS 'The mention.';
  COMMENT ON COLUMN public.timeline.patient_id IS 'The patient, as the upload names them. Null if it names none.';
  COMMENT ON COLUMN public.timeline.text IS 'Its head word, such as "pain".';
  COMMENT ON COLUMN public.timeline.phrase IS 'Its whole phrase, such as "chest pain".';
  COMMENT ON COLUMN public.timeline.sentence IS 'The sentence that holds it.';
  COMMENT ON COLUMN public.timeline.section IS 'The heading above it, as written.';
  COMMENT ON COLUMN public.timeline.start_offset IS 'Where `text` starts in the document''s text, in code points from 0.';
  COMMENT ON COLUMN public.timeline.end_offset IS 'Where it ends: `substr(documents.text, start_offset + 1, end_offset - start_offset)` is `text`.';
  COMMENT ON COLUMN public.timeline.doc_time_rel IS 'When it is, relative to the note: `BEFORE`, `BEFORE/OVERLAP` (began earlier and goes on), `OVERLAP` or `AFTER`.';
  COMMENT ON COLUMN public.timeline.polarity IS '`POS`, or `NEG` if the note denies it.';
  COMMENT ON COLUMN public.timeline.modality IS '`ACTUAL`, `HEDGED` (suspected), `HYPOTHETICAL` (under an "if") or `GENERIC` (said in general).';
  COMMENT ON COLUMN public.timeline.subject IS '`PATIENT`, or `OTHER` for a relative or anyone else.';
  COMMENT ON COLUMN public.timeline.happened IS 'True if it is actual, affirmed, the patient''s and not still to come. Filter on this to count facts.';
  COMMENT ON COLUMN public.timeline.starts_within IS 'The days on which it can have started. A side is unbounded where the note sets no limit.';
  COMMENT ON COLUMN public.timeline.ends_within IS 'The days on which it can have ended.';
  COMMENT ON COLUMN public.timeline.best_date IS 'The best single day for its start. Null where nothing supports one.';
  COMMENT ON COLUMN public.timeline.date_precision IS 'How far to trust `best_date`: to the `day`, `week`, `month` or `year`.';
  COMMENT ON COLUMN public.timeline.date_basis IS 'Where `best_date` comes from: `stated` in the text, `inferred` through links, or the date of the `document`.';
  COMMENT ON COLUMN public.timeline.corrected IS 'True if it comes from uploaded labels rather than from a model.';
  COMMENT ON COLUMN public.timeline.phrase_key IS 'The phrase without case, accents, plurals or word order. Group by it to count phrases.';
END $$;
--> statement-breakpoint
CREATE VIEW public.times WITH (security_invoker = true) AS
SELECT institution, document_id, time_id, text, start_offset, end_offset, class, value, period
FROM chronoscope_private.times;
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.times IS 'A row for each time expression in a note.';
  COMMENT ON COLUMN public.times.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.times.document_id IS 'The document, in `documents`.';
  COMMENT ON COLUMN public.times.time_id IS 'The expression.';
  COMMENT ON COLUMN public.times.text IS 'Its words.';
  COMMENT ON COLUMN public.times.start_offset IS 'Where `text` starts in the document''s text, in code points from 0.';
  COMMENT ON COLUMN public.times.end_offset IS 'Where it ends: `substr(documents.text, start_offset + 1, end_offset - start_offset)` is `text`.';
  COMMENT ON COLUMN public.times.class IS '`DATE`, `TIME`, `DURATION`, `SET` (a frequency), `QUANTIFIER` or `PREPOSTEXP` (such as "postoperative").';
  COMMENT ON COLUMN public.times.value IS 'Its TimeML value, such as `2023-03` or `P3D`. Null if it cannot be resolved.';
  COMMENT ON COLUMN public.times.period IS 'The days that it covers, if it names any.';
END $$;
--> statement-breakpoint
CREATE VIEW public.relations WITH (security_invoker = true) AS
SELECT l.institution, l.document_id, l.source_id, coalesce(se.text, st.text) AS source_text, l.type,
  l.target_id, coalesce(te.text, tt.text) AS target_text, l.score
FROM chronoscope_private.links l
LEFT JOIN chronoscope_private.events se ON se.event_id = l.source_id
LEFT JOIN chronoscope_private.times st ON st.time_id = l.source_id
LEFT JOIN chronoscope_private.events te ON te.event_id = l.target_id
LEFT JOIN chronoscope_private.times tt ON tt.time_id = l.target_id;
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.relations IS 'A row for each link between two mentions of a note. A note''s links never contradict each other.';
  COMMENT ON COLUMN public.relations.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.relations.document_id IS 'The document, in `documents`.';
  COMMENT ON COLUMN public.relations.source_id IS 'The `event_id` or `time_id` that the link starts from.';
  COMMENT ON COLUMN public.relations.source_text IS 'The source''s words.';
  COMMENT ON COLUMN public.relations.type IS 'Read source, type, target: `CONTAINS`, `BEFORE`, `OVERLAP`, `BEGINS-ON` or `ENDS-ON`.';
  COMMENT ON COLUMN public.relations.target_id IS 'The `event_id` or `time_id` that the link goes to.';
  COMMENT ON COLUMN public.relations.target_text IS 'The target''s words.';
  COMMENT ON COLUMN public.relations.score IS 'The model''s margin over leaving the pair unlinked; not a probability. Null for a link from uploaded labels.';
END $$;
--> statement-breakpoint
CREATE VIEW public.scope_nodes WITH (security_invoker = true) AS
SELECT institution, document_id, node_id, kind, text, lead_in, start_offset, end_offset, page
FROM chronoscope_private.scope_nodes;
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.scope_nodes IS 'A row for each condition and recommendation of a guideline.';
  COMMENT ON COLUMN public.scope_nodes.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.scope_nodes.document_id IS 'The document, in `documents`.';
  COMMENT ON COLUMN public.scope_nodes.node_id IS 'The condition or recommendation.';
  COMMENT ON COLUMN public.scope_nodes.kind IS '`condition` or `recommendation`.';
  COMMENT ON COLUMN public.scope_nodes.text IS 'Its words.';
  COMMENT ON COLUMN public.scope_nodes.lead_in IS 'The words that open its list, such as "Do not offer:". Without them an item can say the opposite.';
  COMMENT ON COLUMN public.scope_nodes.start_offset IS 'Where `text` starts in the document''s text, in code points from 0.';
  COMMENT ON COLUMN public.scope_nodes.end_offset IS 'Where it ends: `substr(documents.text, start_offset + 1, end_offset - start_offset)` is `text`.';
  COMMENT ON COLUMN public.scope_nodes.page IS 'Its page, in a PDF.';
END $$;
--> statement-breakpoint
CREATE VIEW public.scope_edges WITH (security_invoker = true) AS
SELECT institution, document_id, parent_id, child_id, score, reason
FROM chronoscope_private.scope_edges;
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.scope_edges IS 'A row for each condition and what it directly governs. A chain means AND, and several parents mean OR.';
  COMMENT ON COLUMN public.scope_edges.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.scope_edges.document_id IS 'The document, in `documents`.';
  COMMENT ON COLUMN public.scope_edges.parent_id IS 'The governing condition, in `scope_nodes`.';
  COMMENT ON COLUMN public.scope_edges.child_id IS 'The condition or recommendation that it governs.';
  COMMENT ON COLUMN public.scope_edges.score IS 'The model''s score for the edge. Null for an edge from uploaded labels.';
  COMMENT ON COLUMN public.scope_edges.reason IS 'The path through the decision tree that decided the edge.';
END $$;
--> statement-breakpoint
CREATE VIEW public.recommendations WITH (security_invoker = true) AS
SELECT institution, document_id, node_id, text, lead_in, conditions, logic, grade, section, page
FROM chronoscope_private.scope_nodes
WHERE kind = 'recommendation';
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.recommendations IS 'A row for each recommendation, with all the conditions above it.';
  COMMENT ON COLUMN public.recommendations.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.recommendations.document_id IS 'The document, in `documents`.';
  COMMENT ON COLUMN public.recommendations.node_id IS 'The recommendation, in `scope_nodes`.';
  COMMENT ON COLUMN public.recommendations.text IS 'Its words.';
  COMMENT ON COLUMN public.recommendations.lead_in IS 'The words that open its list, such as "Do not offer:". Without them an item can say the opposite.';
  COMMENT ON COLUMN public.recommendations.conditions IS 'The words of every condition above it, outermost first.';
  COMMENT ON COLUMN public.recommendations.logic IS 'How they combine, in their words: `A AND (B OR C)`. Null if there are none.';
  COMMENT ON COLUMN public.recommendations.grade IS 'Its grade or strength, as written.';
  COMMENT ON COLUMN public.recommendations.section IS 'The heading above it.';
  COMMENT ON COLUMN public.recommendations.page IS 'Its page, in a PDF.';
END $$;
--> statement-breakpoint
CREATE VIEW public.models WITH (security_invoker = true) AS
SELECT institution, version, kind, language, status, parent_version, trained_at, metrics::jsonb, sha256, reason,
  status = 'active' AND coalesce(pinned, false) AS pinned, data_fingerprint, settings::jsonb
FROM chronoscope_private.models
LEFT JOIN chronoscope_private.model_slots USING (institution, kind, language);
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON VIEW public.models IS 'A row for each version of an institution''s own models. The shipped models are not listed.';
  COMMENT ON COLUMN public.models.institution IS 'The institution that the row belongs to.';
  COMMENT ON COLUMN public.models.version IS 'Its name, as in `documents.model_version`.';
  COMMENT ON COLUMN public.models.kind IS '`notes` or `guidelines`.';
  COMMENT ON COLUMN public.models.language IS '`en` or `fr`.';
  COMMENT ON COLUMN public.models.status IS '`active` (in use), `ready` (imported, or better but held back by a pin), `rejected`, `replaced` or `rolled back`.';
  COMMENT ON COLUMN public.models.parent_version IS 'The version that it was trained from.';
  COMMENT ON COLUMN public.models.trained_at IS 'When it was trained or imported.';
  COMMENT ON COLUMN public.models.metrics IS 'Its figures on the held-out labels (`heldOut`) and on the regression set (`regression`), beside those of the version that was in use then.';
  COMMENT ON COLUMN public.models.sha256 IS 'The checksum of its file, verified on each load.';
  COMMENT ON COLUMN public.models.reason IS 'Why it passed or was rejected when it was trained, or which file it was imported from.';
  COMMENT ON COLUMN public.models.pinned IS 'True when it is in use and retraining may not replace it.';
  COMMENT ON COLUMN public.models.data_fingerprint IS 'A hash of the labels that it was trained and scored on. Null for an imported file.';
  COMMENT ON COLUMN public.models.settings IS 'How it was trained, and on how many documents.';
END $$;
