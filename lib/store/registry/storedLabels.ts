import { desc, eq } from "drizzle-orm";
import { insertRows } from "../db/bulk.ts";
import type { Orm } from "../db/database.ts";
import type { Writer } from "../db/writer.ts";
import { reviewedSlots } from "../reviews/reviewedDocuments.ts";
import { labels } from "../schema/documents.ts";
import { labelSides } from "../schema/models.ts";
import { inSlot, type Slot } from "./slots.ts";

export type StoredLabels = typeof labels.$inferSelect;

/** Whether each hash is held out. */
export type Sides = Map<string, boolean>;

/** The slots that have label files or reviews: those of one institution, or of all. */
export async function labelledSlots(orm: Orm, only?: string): Promise<Slot[]> {
  const { institution, kind, language } = labels;
  const withFiles = await orm
    .selectDistinct({ institution, kind, language })
    .from(labels)
    .where(only === undefined ? undefined : eq(institution, only));
  const all = [...withFiles, ...(await reviewedSlots(orm, only))];
  const byName = new Map(all.map((slot) => [`${slot.institution} ${slot.kind} ${slot.language}`, slot]));
  return [...byName.keys()].sort().map((name) => byName.get(name)!);
}

/** Newest first. */
export function labelsOf(orm: Orm, slot: Slot): Promise<StoredLabels[]> {
  return orm.select().from(labels).where(inSlot(labels, slot)).orderBy(desc(labels.modifiedAt), labels.entryId);
}

export async function knownSides({ tx, institution }: Writer): Promise<Sides> {
  const rows = await tx.select().from(labelSides).where(eq(labelSides.institution, institution));
  return new Map(rows.map(({ hash, heldOut }) => [hash, heldOut]));
}

export async function addSides({ tx, institution }: Writer, sides: Sides): Promise<void> {
  await insertRows(
    tx,
    labelSides,
    [...sides].map(([hash, heldOut]) => ({ institution, hash, heldOut })),
  );
}
