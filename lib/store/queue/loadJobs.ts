import { and, eq, sql } from "drizzle-orm";
import { groupBy, present } from "../../collections.ts";
import type { Metadata } from "../../documents/document.ts";
import { plainId } from "../../documents/metadata/idSpellings.ts";
import { isAnyOf } from "../db/bulk.ts";
import type { Orm } from "../db/database.ts";
import { type BatchRef, documentIdsOf } from "../ids.ts";
import { attachedMetadata, patientLink } from "../intake/attachments.ts";
import { documents, labels } from "../schema/documents.ts";
import { entries } from "../schema/intake.ts";
import { batchOfChunk } from "./chunks.ts";

type EntryRow = typeof entries.$inferSelect;

/** An entry with all that its extraction reads. */
export interface Job
  extends Pick<EntryRow, "entryId" | "revision" | "institution" | "kind" | "batch" | "path">,
    Pick<EntryRow, "format" | "content" | "metadata" | "manifestError"> {
  documentId: string;
  /** Its entry's results are those of an earlier version of its file. */
  isNewContent: boolean;
  /** In an annotation batch: the label files beside it. */
  labelFiles: { path: string; bytes: Uint8Array }[];
  /** To be shown in place of predictions, if they are still for this text. */
  labels?: Pick<typeof labels.$inferSelect, "entryId" | "textHash" | "labels" | "digest"> | undefined;
}

export async function loadJobs(orm: Orm, chunk: string): Promise<Job[]> {
  const { entryId, revision, institution, kind, batch, path, format, content, metadata, manifestError, stem } = entries;
  const rows = await orm
    .select({
      entry: { entryId, revision, institution, kind, batch, path, format, content, metadata, manifestError },
      stem,
      link: entries.link,
      isNewContent: sql<boolean>`exists (select from ${documents} d
        where d.entry_id = ${entryId} and d.text_hash is distinct from ${entries.textHash})`,
      labels: { entryId: labels.entryId, textHash: labels.textHash, labels: labels.labels, digest: labels.digest },
    })
    .from(entries)
    .leftJoin(labels, eq(labels.entryId, entries.labelsId))
    .where(eq(entries.chunk, chunk))
    .orderBy(entries.arrival);

  const stems = present(rows.map((row) => row.stem));
  const files =
    stems.length === 0
      ? []
      : await orm
          .select({ stem, path, content })
          .from(entries)
          .where(and(isAnyOf(stem, stems), eq(entries.status, "attached")));
  const filesOf = groupBy(files, (file) => file.stem);
  const linksOf = ({ entry, link }: (typeof rows)[number]) =>
    present([link, entry.metadata.patientId && patientLink(plainId(entry.metadata.patientId))]);
  const attached = await attachedMetadata(orm, batchOfChunk(chunk).institution, rows.flatMap(linksOf));
  const documentIds = await documentIdsFor(
    orm,
    rows.map((row) => row.entry),
  );
  return rows.map((row, index) => ({
    ...row.entry,
    isNewContent: row.isNewContent,
    documentId: documentIds[index]!,
    metadata: withPlainIds(Object.assign({}, ...linksOf(row).map((link) => attached.get(link)), row.entry.metadata)),
    labels: row.labels ?? undefined,
    labelFiles: (filesOf.get(row.stem) ?? []).map((file) => ({ path: file.path, bytes: file.content! })),
  }));
}

/** A note that is stored under another spelling of its note_id keeps that id. */
async function documentIdsFor(
  orm: Orm,
  jobs: Pick<EntryRow, "entryId" | keyof BatchRef | "metadata">[],
): Promise<string[]> {
  const candidates = jobs.map((job) => (job.metadata.noteId ? documentIdsOf(job, job.metadata.noteId) : [job.entryId]));
  const rows = await orm
    .select({ id: entries.documentId })
    .from(entries)
    .where(isAnyOf(entries.documentId, candidates.filter((ids) => ids.length > 1).flat()));
  const stored = new Set(rows.map((row) => row.id));
  return candidates.map((ids) => ids.find((id) => stored.has(id)) ?? ids[0]!);
}

function withPlainIds(metadata: Metadata): Metadata {
  const { noteId, patientId } = metadata;
  return {
    ...metadata,
    ...(noteId && { noteId: plainId(noteId) }),
    ...(patientId && { patientId: plainId(patientId) }),
  };
}
