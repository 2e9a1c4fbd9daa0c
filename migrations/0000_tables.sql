CREATE SCHEMA "chronoscope_private";
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."documents" (
	"document_id" uuid PRIMARY KEY NOT NULL,
	"serial" bigint GENERATED ALWAYS AS IDENTITY (sequence name "chronoscope_private"."documents_serial_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"entry_id" uuid NOT NULL,
	"institution" text NOT NULL,
	"kind" text NOT NULL,
	"batch" text NOT NULL,
	"name" text NOT NULL,
	"patient_id" text,
	"created_at" date,
	"language" text NOT NULL,
	"text" text NOT NULL,
	"text_hash" text NOT NULL,
	"warnings" text[] NOT NULL,
	"model_version" text NOT NULL,
	"optimal" boolean NOT NULL,
	"labels_digest" text
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."labels" (
	"entry_id" uuid PRIMARY KEY NOT NULL,
	"institution" text NOT NULL,
	"kind" text NOT NULL,
	"language" text NOT NULL,
	"name" text NOT NULL,
	"patient_id" text,
	"created_at" date,
	"date_order" text,
	"text" text NOT NULL,
	"text_hash" text NOT NULL,
	"blocks" json NOT NULL,
	"labels" json NOT NULL,
	"digest" text NOT NULL,
	"modified_at" timestamp with time zone NOT NULL,
	"document_id" uuid,
	"document_patient_id" text,
	"document_created_at" date
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."scope_edges" (
	"document_id" uuid NOT NULL,
	"institution" text NOT NULL,
	"parent_id" uuid NOT NULL,
	"child_id" uuid NOT NULL,
	"score" real,
	"reason" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."scope_nodes" (
	"node_id" uuid PRIMARY KEY NOT NULL,
	"document_id" uuid NOT NULL,
	"institution" text NOT NULL,
	"kind" text NOT NULL,
	"text" text NOT NULL,
	"lead_in" text,
	"start_offset" integer NOT NULL,
	"end_offset" integer NOT NULL,
	"page" integer,
	"section" text,
	"grade" text,
	"conditions" text[] NOT NULL,
	"condition_terms" text[] NOT NULL,
	"logic" text
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."batches" (
	"institution" text NOT NULL,
	"kind" text NOT NULL,
	"batch" text NOT NULL,
	"origin" text,
	"started_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "batches_institution_kind_batch_pk" PRIMARY KEY("institution","kind","batch")
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."chunks" (
	"chunk" text PRIMARY KEY NOT NULL,
	"arrival" bigint GENERATED ALWAYS AS IDENTITY (sequence name "chronoscope_private"."chunks_arrival_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"institution" text NOT NULL,
	"kind" text NOT NULL,
	"batch" text NOT NULL,
	"dispatched" boolean DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."entries" (
	"entry_id" uuid PRIMARY KEY NOT NULL,
	"arrival" bigint GENERATED ALWAYS AS IDENTITY (sequence name "chronoscope_private"."entries_arrival_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"institution" text NOT NULL,
	"kind" text NOT NULL,
	"batch" text NOT NULL,
	"path" text NOT NULL,
	"source" text NOT NULL,
	"source_stamp" text NOT NULL,
	"position" integer NOT NULL,
	"modified_at" timestamp with time zone NOT NULL,
	"file" text NOT NULL,
	"stem" text,
	"format" text,
	"content" "bytea",
	"fingerprint" text NOT NULL,
	"own_metadata" jsonb NOT NULL,
	"source_metadata" jsonb NOT NULL,
	"metadata" jsonb NOT NULL,
	"manifest_error" text,
	"status" text NOT NULL,
	"error" text,
	"chunk" text,
	"labels_id" uuid,
	"revision" integer DEFAULT 0 NOT NULL,
	"document_id" uuid,
	"read_patient_id" text,
	"conflict" boolean DEFAULT false NOT NULL,
	"finished_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."manifest_rows" (
	"institution" text NOT NULL,
	"kind" text NOT NULL,
	"batch" text NOT NULL,
	"file" text NOT NULL,
	"manifest" text NOT NULL,
	"source" text NOT NULL,
	"source_stamp" text NOT NULL,
	"metadata" jsonb NOT NULL,
	"error" text,
	"erased" boolean NOT NULL,
	CONSTRAINT "manifest_rows_institution_kind_batch_file_manifest_pk" PRIMARY KEY("institution","kind","batch","file","manifest")
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."sources" (
	"institution" text NOT NULL,
	"kind" text NOT NULL,
	"batch" text NOT NULL,
	"path" text NOT NULL,
	"version" text NOT NULL,
	"hints" jsonb NOT NULL,
	"state" text NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "sources_institution_kind_batch_path_pk" PRIMARY KEY("institution","kind","batch","path")
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."tombstones" (
	"hash" text PRIMARY KEY NOT NULL,
	"erased_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."label_sides" (
	"institution" text NOT NULL,
	"hash" text NOT NULL,
	"held_out" boolean NOT NULL,
	CONSTRAINT "label_sides_institution_hash_pk" PRIMARY KEY("institution","hash")
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."model_slots" (
	"institution" text NOT NULL,
	"kind" text NOT NULL,
	"language" text NOT NULL,
	"pinned" boolean NOT NULL,
	"earlier" json NOT NULL,
	CONSTRAINT "model_slots_institution_kind_language_pk" PRIMARY KEY("institution","kind","language")
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."models" (
	"institution" text NOT NULL,
	"kind" text NOT NULL,
	"language" text NOT NULL,
	"version" text NOT NULL,
	"status" text NOT NULL,
	"reason" text,
	"parent_version" text,
	"trained_at" timestamp with time zone DEFAULT now() NOT NULL,
	"data_fingerprint" text,
	"settings" json,
	"metrics" json,
	"sha256" text NOT NULL,
	CONSTRAINT "models_institution_version_pk" PRIMARY KEY("institution","version")
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."events" (
	"event_id" uuid PRIMARY KEY NOT NULL,
	"serial" integer GENERATED ALWAYS AS IDENTITY (sequence name "chronoscope_private"."events_serial_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1 CYCLE),
	"document_id" uuid NOT NULL,
	"institution" text NOT NULL,
	"patient_id" text,
	"text" text NOT NULL,
	"phrase" text NOT NULL,
	"phrase_key" text NOT NULL,
	"section" text,
	"sentence_offset" integer NOT NULL,
	"start_offset" integer NOT NULL,
	"end_offset" integer NOT NULL,
	"doc_time_rel" text NOT NULL,
	"polarity" text NOT NULL,
	"modality" text NOT NULL,
	"subject" text NOT NULL,
	"happened" boolean NOT NULL,
	"starts_within" daterange NOT NULL,
	"ends_within" daterange NOT NULL,
	"best_date" date,
	"date_precision" text,
	"date_basis" text
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."links" (
	"document_id" uuid NOT NULL,
	"institution" text NOT NULL,
	"source_id" uuid NOT NULL,
	"type" text NOT NULL,
	"target_id" uuid NOT NULL,
	"score" real
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."occurrences" (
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
	"event_ids" uuid[] NOT NULL
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."phrase_terms" (
	"term" text NOT NULL,
	"institution" text NOT NULL,
	"phrase_key" text NOT NULL,
	CONSTRAINT "phrase_terms_term_institution_phrase_key_pk" PRIMARY KEY("term","institution","phrase_key")
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."sentences" (
	"document_id" uuid NOT NULL,
	"start_offset" integer NOT NULL,
	"institution" text NOT NULL,
	"text" text NOT NULL,
	CONSTRAINT "sentences_document_id_start_offset_pk" PRIMARY KEY("document_id","start_offset")
);
--> statement-breakpoint
CREATE TABLE "chronoscope_private"."times" (
	"time_id" uuid PRIMARY KEY NOT NULL,
	"document_id" uuid NOT NULL,
	"institution" text NOT NULL,
	"text" text NOT NULL,
	"start_offset" integer NOT NULL,
	"end_offset" integer NOT NULL,
	"class" text NOT NULL,
	"value" text,
	"period" daterange
);
--> statement-breakpoint
ALTER TABLE "chronoscope_private"."labels" ADD CONSTRAINT "labels_entry_id_entries_entry_id_fk" FOREIGN KEY ("entry_id") REFERENCES "chronoscope_private"."entries"("entry_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "documents_entry" ON "chronoscope_private"."documents" USING btree ("entry_id");--> statement-breakpoint
CREATE INDEX "documents_patient" ON "chronoscope_private"."documents" USING btree ("patient_id","institution");--> statement-breakpoint
CREATE INDEX "documents_text" ON "chronoscope_private"."documents" USING btree ("text_hash");--> statement-breakpoint
CREATE INDEX "labels_text" ON "chronoscope_private"."labels" USING btree ("text_hash");--> statement-breakpoint
CREATE INDEX "labels_model" ON "chronoscope_private"."labels" USING btree ("institution","kind","language");--> statement-breakpoint
CREATE INDEX "scope_edges_document" ON "chronoscope_private"."scope_edges" USING btree ("document_id");--> statement-breakpoint
CREATE INDEX "scope_nodes_document" ON "chronoscope_private"."scope_nodes" USING btree ("document_id");--> statement-breakpoint
CREATE INDEX "entries_source" ON "chronoscope_private"."entries" USING btree ("institution","kind","batch","source");--> statement-breakpoint
CREATE INDEX "entries_chunk" ON "chronoscope_private"."entries" USING btree ("chunk") WHERE chunk is not null;--> statement-breakpoint
CREATE INDEX "entries_document" ON "chronoscope_private"."entries" USING btree ("document_id") WHERE document_id is not null;--> statement-breakpoint
CREATE INDEX "entries_stem" ON "chronoscope_private"."entries" USING btree ("stem") WHERE stem is not null;--> statement-breakpoint
CREATE INDEX "manifest_rows_source" ON "chronoscope_private"."manifest_rows" USING btree ("source");--> statement-breakpoint
CREATE UNIQUE INDEX "models_active" ON "chronoscope_private"."models" USING btree ("institution","kind","language") WHERE status = 'active';--> statement-breakpoint
CREATE INDEX "events_document" ON "chronoscope_private"."events" USING btree ("document_id");--> statement-breakpoint
CREATE INDEX "events_phrase" ON "chronoscope_private"."events" USING btree ("phrase_key","institution","patient_id");--> statement-breakpoint
CREATE INDEX "links_document" ON "chronoscope_private"."links" USING btree ("document_id");--> statement-breakpoint
CREATE INDEX "occurrences_patient" ON "chronoscope_private"."occurrences" USING btree ("patient_id","institution","phrase_key");--> statement-breakpoint
CREATE INDEX "occurrences_phrase" ON "chronoscope_private"."occurrences" USING btree ("phrase_key","institution");--> statement-breakpoint
CREATE INDEX "times_document" ON "chronoscope_private"."times" USING btree ("document_id");