import type { Kind } from "../documents/document.ts";
import { spellingsOf } from "../documents/metadata/idSpellings.ts";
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

/** The ids that a note may be stored under, the one for a new note first. */
export function documentIdsOf(ref: BatchRef, noteId: string): string[] {
  return spellingsOf(noteId).map((spelling) => documentIdOf(ref, "", spelling));
}
