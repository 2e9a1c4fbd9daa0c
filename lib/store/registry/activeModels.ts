import { and, eq } from "drizzle-orm";
import type { Orm } from "../db/database.ts";
import { models } from "../schema/models.ts";

export type StoredModel = Pick<typeof models.$inferSelect, "institution" | "version" | "kind" | "language" | "sha256">;

/** The institution's own models. For any other kind and language it uses the shipped one. */
export function activeModels(orm: Orm, institution: string): Promise<StoredModel[]> {
  const { version, kind, language, sha256 } = models;
  return orm
    .select({ institution: models.institution, version, kind, language, sha256 })
    .from(models)
    .where(and(eq(models.institution, institution), eq(models.status, "active")));
}
