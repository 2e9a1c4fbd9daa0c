import type { Content, DocumentEntry, Metadata, WithdrawalEntry } from "../../document.ts";
import { checkLimit } from "../../limits.ts";

const MAX_PARTS = 20;

const suffixOf = (index: number) => `-part${index + 1}`;

/** A feed's date may be a year or a month alone, which dates no note. */
export const wholeDate = (...dates: (string | null | undefined)[]) =>
  dates.find((date) => date && !/^\d{4}(-?\d\d)?$/.test(date)) ?? undefined;

/** A further part of a note gets an id and a path of its own, so that it does not replace the first. */
export function asPart<Part extends { path: string; metadata: Metadata }>(entry: Part, index: number): Part {
  if (index === 0) return entry;
  checkLimit(index + 1, MAX_PARTS, "attachments");
  const suffix = suffixOf(index);
  const { noteId } = entry.metadata;
  const metadata = { ...entry.metadata, ...(noteId && { noteId: noteId + suffix }) };
  return { ...entry, path: entry.path + suffix, metadata };
}

/** What cancels or replaces a note does not say how many parts that had. */
export const furtherParts = (noteId: string) =>
  Array.from({ length: MAX_PARTS - 1 }, (_, i) => noteId + suffixOf(i + 1));

export const withdrawal = (path: string, noteId: string, metadata: Metadata): WithdrawalEntry => ({
  type: "withdrawal",
  path,
  metadata: { ...metadata, noteId, replaces: furtherParts(noteId) },
});

export function textPart(path: string, text: string, metadata: Metadata): DocumentEntry {
  const content: Content = { format: "text", bytes: Buffer.from(text) };
  return { type: "document", path, content, metadata: { ...metadata, encoding: "utf-8" } };
}
