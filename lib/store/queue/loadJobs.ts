import { and, eq } from "drizzle-orm";
import { groupBy, present } from "../../collections.ts";
import { isAnyOf } from "../db/bulk.ts";
import type { Orm } from "../db/database.ts";
import { labels } from "../schema/documents.ts";
import { entries } from "../schema/intake.ts";

type EntryRow = typeof entries.$inferSelect;

/** An entry with all that its extraction reads. */
export interface Job
  extends Pick<EntryRow, "entryId" | "revision" | "institution" | "kind" | "batch" | "path">,
    Pick<EntryRow, "format" | "content" | "metadata" | "manifestError"> {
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
  return rows.map((row) => ({
    ...row.entry,
    labels: row.labels ?? undefined,
    labelFiles: (filesOf.get(row.stem) ?? []).map((file) => ({ path: file.path, bytes: file.content! })),
  }));
}
