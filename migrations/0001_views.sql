-- Every view runs as its reader, so that row security on the tables applies through it.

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
CREATE VIEW public.timeline WITH (security_invoker = true) AS
SELECT e.institution, e.document_id, e.event_id, d.patient_id, e.text, e.phrase, s.text AS sentence, e.section,
  e.start_offset, e.end_offset, e.doc_time_rel, e.polarity, e.modality, e.subject, e.happened,
  e.starts_within, e.ends_within, e.best_date, e.date_precision, e.date_basis,
  d.labels_digest IS NOT NULL AS corrected
FROM chronoscope_private.events e
JOIN chronoscope_private.documents d USING (document_id)
LEFT JOIN chronoscope_private.sentences s ON (s.document_id, s.start_offset) = (e.document_id, e.sentence_offset);
--> statement-breakpoint
CREATE VIEW public.times WITH (security_invoker = true) AS
SELECT institution, document_id, time_id, text, start_offset, end_offset, class, value, period
FROM chronoscope_private.times;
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
CREATE VIEW public.scope_nodes WITH (security_invoker = true) AS
SELECT institution, document_id, node_id, kind, text, lead_in, start_offset, end_offset, page
FROM chronoscope_private.scope_nodes;
--> statement-breakpoint
CREATE VIEW public.scope_edges WITH (security_invoker = true) AS
SELECT institution, document_id, parent_id, child_id, score, reason
FROM chronoscope_private.scope_edges;
--> statement-breakpoint
CREATE VIEW public.recommendations WITH (security_invoker = true) AS
SELECT institution, document_id, node_id, text, lead_in, conditions, logic, grade, section, page
FROM chronoscope_private.scope_nodes
WHERE kind = 'recommendation';
--> statement-breakpoint
CREATE VIEW public.models WITH (security_invoker = true) AS
SELECT institution, version, kind, language, status, parent_version, trained_at, metrics, sha256
FROM chronoscope_private.models;
