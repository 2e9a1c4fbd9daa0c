import { and, eq } from "drizzle-orm";
import type { Orm } from "../db/database.ts";
import type { Writer } from "../db/writer.ts";
import { models } from "../schema/models.ts";
import { inSlot, type Slot, slotState, updateSlot } from "./slots.ts";

export type Version = typeof models.$inferSelect;
export type NewVersion = Omit<Version, keyof Slot | "version" | "trainedAt">;

/** Oldest first. */
export function versionsOf(orm: Orm, slot: Slot): Promise<Version[]> {
  return orm.select().from(models).where(inSlot(models, slot)).orderBy(models.trainedAt, models.version);
}

export function activeAmong(versions: Version[]): Version | undefined {
  return versions.find(({ status }) => status === "active");
}

export async function addVersion({ tx }: Writer, slot: Slot, fields: NewVersion): Promise<Version> {
  const version = `${slot.kind}-${slot.language}-${(await tx.$count(models, inSlot(models, slot))) + 1}`;
  const [added] = await tx
    .insert(models)
    .values({ ...slot, ...fields, version })
    .returning();
  return added!;
}

/** Puts a version in use, or the shipped model for null. */
export async function promote(
  { tx }: Writer,
  slot: Slot,
  version: string | null,
  chosenBy: "retraining" | "hand",
): Promise<void> {
  const current = activeAmong(await versionsOf(tx, slot))?.version ?? null;
  if (current === version) return;
  await switchTo(tx, slot, version, "replaced");
  await updateSlot(tx, slot, {
    earlier: [...(await slotState(tx, slot)).earlier, current],
    chosenBy,
    chosenAt: new Date(),
  });
}

/** Undoes the last promotion that still stands. There must be one. */
export async function rollBack({ tx }: Writer, slot: Slot): Promise<void> {
  const { earlier } = await slotState(tx, slot);
  await switchTo(tx, slot, earlier.at(-1)!, "rolled back");
  await updateSlot(tx, slot, { earlier: earlier.slice(0, -1), chosenBy: "rollback", chosenAt: new Date() });
}

async function switchTo(tx: Orm, slot: Slot, version: string | null, leftAs: Version["status"]): Promise<void> {
  await tx
    .update(models)
    .set({ status: leftAs })
    .where(and(inSlot(models, slot), eq(models.status, "active")));
  if (version === null) return;
  await tx
    .update(models)
    .set({ status: "active" })
    .where(and(inSlot(models, slot), eq(models.version, version)));
}
