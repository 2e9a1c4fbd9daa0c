import type { Block } from "../../language/text/layout.ts";
import type { documents, labels } from "../schema/documents.ts";
import { scopeEdges, scopeNodes } from "../schema/guidelines.ts";
import { events, links, sentences, times } from "../schema/timelines.ts";

export const CONTENT_TABLES = { sentences, events, times, links, scopeNodes, scopeEdges };

export type EventRow = Omit<typeof events.$inferSelect, "serial">;

export interface ContentRows {
  sentences: (typeof sentences.$inferSelect)[];
  events: EventRow[];
  times: (typeof times.$inferSelect)[];
  links: (typeof links.$inferSelect)[];
  scopeNodes: (typeof scopeNodes.$inferSelect)[];
  scopeEdges: (typeof scopeEdges.$inferSelect)[];
}

/** All that is stored for one entry, as rows. */
export interface Results {
  document: Omit<typeof documents.$inferSelect, "serial">;
  contents: Partial<ContentRows>;
  /** From an annotation batch. */
  labels?: Omit<typeof labels.$inferSelect, "modifiedAt" | "documentId" | "documentPatientId" | "documentCreatedAt">;
  /** The layout of a document that labels were applied to, which is better than that of their plain text. */
  labelledLayout?: { labelsId: string; blocks: Block[] };
}
