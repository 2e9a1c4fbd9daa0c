import type { Metadata } from "../document.ts";
import { inTimeZone } from "./timeZone.ts";

/** A note_id that was given for a whole table or archive would make copies of one note out of all its notes. */
export function sharedMetadata({ noteId, ...shared }: Metadata): Metadata {
  return shared;
}

/** A document's own metadata, else its manifest's, else its source's. */
export function combinedMetadata(
  entry: { path: string; file: string; ownMetadata: Metadata; sourceMetadata: Metadata },
  listing: { metadata: Metadata; error?: string | null } | undefined,
): { metadata: Metadata; manifestError: string | null } {
  const listed = listing?.metadata ?? {};
  const layers = [entry.sourceMetadata, entry.path === entry.file ? listed : sharedMetadata(listed), entry.ownMetadata];
  const { instant } = layers.findLast((layer) => layer.createdAt) ?? {};
  return { metadata: inTimeZone(Object.assign({}, ...layers, { instant })), manifestError: listing?.error ?? null };
}
