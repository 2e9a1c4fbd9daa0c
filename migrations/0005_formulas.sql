ALTER TABLE "chronoscope_private"."scope_edges" ADD COLUMN "explanation" text;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."scope_nodes" ADD COLUMN "formula" jsonb;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."scope_nodes" ADD COLUMN "repeats" uuid;--> statement-breakpoint
ALTER TABLE "chronoscope_private"."scope_nodes" ADD COLUMN "population" text;
--> statement-breakpoint
CREATE OR REPLACE VIEW public.recommendations WITH (security_invoker = true) AS
SELECT institution, document_id, node_id, text, lead_in, conditions, logic, grade, section, page,
  formula, repeats, population
FROM chronoscope_private.scope_nodes
WHERE kind = 'recommendation';
--> statement-breakpoint
CREATE OR REPLACE VIEW public.scope_edges WITH (security_invoker = true) AS
SELECT institution, document_id, parent_id, child_id, score, reason, explanation
FROM chronoscope_private.scope_edges;
--> statement-breakpoint
DO $$ BEGIN
  COMMENT ON COLUMN public.recommendations.formula IS 'When it applies, as nested `{"and": […]}`, `{"or": […]}`, `{"not": …}` and `{"condition": NODE_ID}`. Null if it has no conditions, or awaits `reprocess` after an upgrade.';
  COMMENT ON COLUMN public.recommendations.repeats IS 'The recommendation that this one repeats, as a summary does. Null for a main statement.';
  COMMENT ON COLUMN public.recommendations.population IS 'Whom the whole guideline is for, from its title. It is no part of `conditions`, `logic` or `formula`.';
  COMMENT ON COLUMN public.scope_edges.explanation IS 'Why the condition governs it, as a sentence.';
END $$;
