import { and, type Column, eq, type SQL } from "drizzle-orm";
import type { Orm } from "../db/database.ts";
import { modelSlots } from "../schema/models.ts";

type Row = typeof modelSlots.$inferSelect;

export type Slot = Pick<Row, "institution" | "kind" | "language">;
export type SlotState = Pick<Row, "pinned" | "earlier">;

export function inSlot(table: Record<keyof Slot, Column>, slot: Slot): SQL {
  return and(eq(table.institution, slot.institution), eq(table.kind, slot.kind), eq(table.language, slot.language))!;
}

export async function slotState(orm: Orm, slot: Slot): Promise<SlotState> {
  const { pinned, earlier } = modelSlots;
  const [row] = await orm.select({ pinned, earlier }).from(modelSlots).where(inSlot(modelSlots, slot));
  return row ?? { pinned: false, earlier: [] };
}

export async function updateSlot(orm: Orm, slot: Slot, change: Partial<Omit<Row, keyof Slot>>): Promise<void> {
  const { institution, kind, language } = slot;
  await orm
    .insert(modelSlots)
    .values({ institution, kind, language, pinned: false, earlier: [], ...change })
    .onConflictDoUpdate({ target: [modelSlots.institution, modelSlots.kind, modelSlots.language], set: change });
}
