import type { Block } from "../../language/text/layout.ts";
import type { concepts } from "../schema/concepts.ts";
import { criteria } from "../schema/criteria.ts";
import type { documents, labels } from "../schema/documents.ts";
import { scopeEdges, scopeNodes } from "../schema/guidelines.ts";
import { predictions } from "../schema/reviews.ts";
import { events, links, patientDetails, sentences, times } from "../schema/timelines.ts";

export const CONTENT_TABLES = {
  sentences,
  events,
  times,
  links,
  patientDetails,
  scopeNodes,
  scopeEdges,
  criteria,
  predictions,
};

export type EventRow = Omit<typeof events.$inferSelect, "serial">;

export type DatedEvent = EventRow & { noteDate: string | null };
export type RemovedEvent = Pick<EventRow, "patientId" | "phraseKey" | "domain" | "conceptId" | "reporting">;

export interface DescribedConcept extends Omit<typeof concepts.$inferSelect, "institution"> {
  ancestorIds: string[];
  termKeys: string[];
}

export interface EventChanges {
  removed: RemovedEvent[];
  added: DatedEvent[];
  /** Those of the added events and all that is above them, which may not be stored yet. */
  concepts: DescribedConcept[];
}

export interface ContentRows {
  sentences: (typeof sentences.$inferSelect)[];
  events: EventRow[];
  times: (typeof times.$inferSelect)[];
  links: (typeof links.$inferSelect)[];
  patientDetails: (typeof patientDetails.$inferSelect)[];
  scopeNodes: (typeof scopeNodes.$inferSelect)[];
  scopeEdges: (typeof scopeEdges.$inferSelect)[];
  criteria: (typeof criteria.$inferInsert)[];
  predictions: (typeof predictions.$inferSelect)[];
}

/** All that is stored for one entry, as rows. */
export interface Results {
  document: Omit<typeof documents.$inferSelect, "serial">;
  contents: Partial<ContentRows>;
  /** Those of its events, and all that is above them. */
  concepts: DescribedConcept[];
  /** From an annotation batch. */
  labels?: Omit<typeof labels.$inferSelect, "modifiedAt" | "documentId" | "documentPatientId" | "documentCreatedAt">;
  /** The layout of a document that labels were applied to, which is better than that of their plain text. */
  labelledLayout?: { labelsId: string; blocks: Block[] };
}
