import { groupBy } from "../../collections.ts";
import { isAnyOf } from "../db/bulk.ts";
import type { Orm } from "../db/database.ts";
import { CONTENT_TABLES } from "../results/results.ts";
import { noteSentences } from "../schema/timelines.ts";

type Tables = typeof CONTENT_TABLES;

/** Reads these documents' rows of one table, and returns the function that gives each document's. */
export async function rowsByDocument<Name extends keyof Tables>(
  orm: Orm,
  name: Name,
  documents: { documentId: string }[],
) {
  const table = name === "sentences" ? noteSentences : (CONTENT_TABLES[name] as Tables[keyof Tables]);
  const ids = documents.map(({ documentId }) => documentId);
  const rows = await orm.select().from(table).where(isAnyOf(table.documentId, ids));
  const groups = groupBy(rows as Tables[Name]["$inferSelect"][], (row) => row.documentId);
  return (documentId: string) => groups.get(documentId) ?? [];
}
