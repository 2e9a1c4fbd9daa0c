ALTER TABLE "chronoscope_private"."entries" ADD COLUMN "row_key" uuid;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."entries" ADD COLUMN "withdraws" uuid[];--> statement-breakpoint
ALTER TABLE "chronoscope_private"."entries" ADD COLUMN "link" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."sources" ADD COLUMN "unpacked_by" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."sources" ADD COLUMN "progress" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."sources" ADD COLUMN "dropped" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE INDEX "documents_warned" ON "chronoscope_private"."documents" USING btree ("institution","kind","batch") WHERE warnings <> '{}';--> statement-breakpoint
CREATE INDEX "entries_row_key" ON "chronoscope_private"."entries" USING btree ("row_key") WHERE row_key <> entry_id;--> statement-breakpoint
CREATE INDEX "entries_withdraws" ON "chronoscope_private"."entries" USING gin ("withdraws") WHERE withdraws is not null;--> statement-breakpoint
CREATE INDEX "entries_link" ON "chronoscope_private"."entries" USING btree ("link") WHERE link is not null;--> statement-breakpoint
CREATE INDEX "entries_patient" ON "chronoscope_private"."entries" USING btree ((metadata ->> 'patientId'));
--> statement-breakpoint
CREATE OR REPLACE VIEW public.documents WITH (security_invoker = true) AS
SELECT d.institution, d.document_id, d.kind, d.batch, e.source, d.name, d.patient_id, d.created_at, d.language,
  e.status, e.error, d.warnings, d.text, d.model_version, d.optimal, d.labels_digest IS NOT NULL AS corrected
FROM chronoscope_private.documents d
JOIN chronoscope_private.entries e USING (entry_id)
UNION ALL
SELECT e.institution, e.entry_id, e.kind, e.batch, e.source, coalesce(e.metadata ->> 'noteId', e.path),
  e.metadata ->> 'patientId', (e.metadata ->> 'createdAt')::date, e.metadata ->> 'language',
  CASE WHEN e.conflict AND e.status = 'done' THEN 'failed' ELSE e.status END,
  CASE WHEN e.conflict AND e.status = 'done'
    THEN coalesce(e.error,
      'Its note_id already belongs to another patient''s note, which was kept. Correct the note_id or the patient_id.')
    ELSE e.error END,
  '{}', NULL, NULL, NULL, false
FROM chronoscope_private.entries e
WHERE (e.status IN ('pending', 'failed') OR e.conflict)
  AND NOT EXISTS (SELECT FROM chronoscope_private.documents d WHERE d.entry_id = e.entry_id);
--> statement-breakpoint
-- Its function runs as the owner, so only roles that may erase are given this schema.
CREATE SCHEMA chronoscope_upkeep;
--> statement-breakpoint
-- ANALYZE leaves the old statistics of a table that it finds empty, and only a superuser can delete them. So each table
-- holds a blank row while it is analysed, which no other transaction sees.
CREATE FUNCTION chronoscope_upkeep.renew_statistics() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  target record;
  blank tid;
  removals text[] := '{}';
  removal text;
BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('chronoscope statistics'));
  FOR target IN
    SELECT c.oid::regclass AS name, string_agg(quote_ident(attname), ', ' ORDER BY attnum) AS columns,
      string_agg(quote_literal(CASE
        WHEN typname = 'uuid' THEN '00000000-0000-0000-0000-000000000000'
        WHEN typcategory = 'A' OR typname IN ('json', 'jsonb') THEN '{}'
        WHEN typcategory = 'D' THEN 'epoch'
        WHEN typcategory = 'R' THEN 'empty'
        WHEN typcategory = 'S' THEN ''
        ELSE '0' END), ', ' ORDER BY attnum) AS blanks
    FROM pg_class c JOIN pg_attribute ON attrelid = c.oid JOIN pg_type t ON t.oid = atttypid
    WHERE relnamespace = 'chronoscope_private'::regnamespace AND relkind = 'r' AND attnum > 0 AND attnotnull
    GROUP BY c.oid
    -- A row that refers to another comes after it, and goes before it.
    ORDER BY EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND contype = 'f'), c.oid
  LOOP
    BEGIN
      EXECUTE format('INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE VALUES (%s) RETURNING ctid',
        target.name, target.columns, target.blanks) INTO blank;
      removals := format('DELETE FROM %s WHERE ctid = %L', target.name, blank) || removals;
    EXCEPTION WHEN integrity_constraint_violation OR data_exception THEN
      RAISE WARNING '% takes no blank row', target.name;
    END;
    EXECUTE format('ANALYZE %s', target.name);
  END LOOP;
  FOREACH removal IN ARRAY removals LOOP
    EXECUTE removal;
  END LOOP;
END $$;
--> statement-breakpoint
COMMENT ON FUNCTION chronoscope_upkeep.renew_statistics IS
  'Gathers the planner''s statistics again, so that they quote no erased row.';
