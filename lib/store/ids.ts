import type { Kind } from "../documents/document.ts";
import { idOf } from "../hashes.ts";

// Ids are computed, not counted, so that the same uploads give the same rows in any order and on any database.

export interface BatchRef {
  institution: string;
  kind: Kind;
  batch: string;
}

export function entryIdOf({ institution, kind, batch }: BatchRef, path: string): string {
  return idOf(institution, kind, batch, path);
}

export function documentIdOf(ref: BatchRef, path: string, noteId: string | undefined): string {
  return noteId === undefined ? entryIdOf(ref, path) : idOf(ref.institution, ref.kind, noteId);
}
