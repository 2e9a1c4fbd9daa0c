import { and, eq, not, or, sql } from "drizzle-orm";
import { isAnyOf } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import type { BatchRef } from "../ids.ts";
import { documents } from "../schema/documents.ts";
import { entries, sources } from "../schema/intake.ts";

export interface Selection {
  batch?: string | undefined;
  kind?: BatchRef["kind"] | undefined;
}

const selected = (table: typeof entries | typeof sources, { institution }: Writer, { batch, kind }: Selection) =>
  and(eq(table.institution, institution), batch ? eq(table.batch, batch) : undefined, kind && eq(table.kind, kind));

/** Entries whose results come from another extractor or model than the `current` ones; without those, all. */
export async function findStale(
  writer: Writer,
  selection: Selection,
  current?: { extractor: string; models: string[] },
): Promise<string[]> {
  const rows = await writer.tx
    .select({ entryId: entries.entryId })
    .from(entries)
    .innerJoin(documents, eq(documents.entryId, entries.entryId))
    .where(
      and(
        selected(entries, writer, selection),
        eq(entries.status, "done"),
        current &&
          or(
            not(isAnyOf(documents.modelVersion, current.models)),
            sql`${documents.extractorVersion} is distinct from ${current.extractor}`,
          ),
      ),
    );
  return rows.map((row) => row.entryId);
}

export async function findFailed(writer: Writer, selection: Selection): Promise<string[]> {
  const rows = await writer.tx
    .select({ entryId: entries.entryId })
    .from(entries)
    .where(and(selected(entries, writer, selection), eq(entries.status, "failed")));
  return rows.map((row) => row.entryId);
}

/** Files whose unpacking was given up, or whose work files were lost. */
export function findAbandoned(writer: Writer, selection: Selection): Promise<(BatchRef & { path: string })[]> {
  const { institution, kind, batch, path } = sources;
  return writer.tx
    .select({ institution, kind, batch, path })
    .from(sources)
    .where(and(selected(sources, writer, selection), eq(sources.state, "abandoned")));
}
