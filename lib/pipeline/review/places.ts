import { offsetsOf } from "../../annotations/codePoints.ts";
import { UsageError } from "../../errors.ts";
import { partIdOf } from "../../hashes.ts";
import type { Span } from "../../language/text/layout.ts";
import type { Changes, Verdict } from "../../store/reviews/review.ts";

/** Ids end in a part's place among its document's. No model finds this many, so the upper half is for reviews. */
const FIRST_ADDED = 0x80_00_00;
const ROOM = 0x7f_00_00;

export const spanOf = (row: { startOffset: number; endOffset: number }): Span => ({
  start: row.startOffset,
  end: row.endOffset,
});

export const overlapOf = (a: Span, b: Span) => Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));

/** An id for a part that the model did not find. It comes from the offset, so it is the same after any other review. */
export function idAt(documentId: string, { start }: Span, isTaken: (id: string) => boolean): string {
  let place = FIRST_ADDED + (start % ROOM);
  while (isTaken(partIdOf(documentId, place))) place++;
  return partIdOf(documentId, place);
}

export function checkVerdict(verdict: Verdict, changes: Changes): void {
  if (!["confirmed", "rejected", "corrected"].includes(verdict)) {
    throw new UsageError("A verdict is confirmed, rejected or corrected.");
  }
  if (verdict === "corrected" && Object.keys(changes).length === 0) throw new UsageError("Say what to correct.");
}

/** What was added or corrected stays so when it is confirmed afterwards. */
export function verdictAfter(earlier: Verdict | null | undefined, latest: Verdict): Verdict {
  return earlier === "added" || (earlier && latest === "confirmed") ? earlier : latest;
}

/** A reviewer's selection, less the white space around it. */
export function selectionIn(text: string, { start, end }: Span, mostCharacters: number): Span & { text: string } {
  const { codePoints, toUnits, toCodePoints } = offsetsOf(text);
  if (![start, end].every(Number.isInteger) || start < 0 || end > codePoints) {
    throw new UsageError("The selection does not lie in the document's text.");
  }
  const units = toUnits({ start, end });
  const selected = text.slice(units.start, units.end);
  const words = selected.trim();
  if (!words) throw new UsageError("Select some words first.");
  if (words.length > mostCharacters) throw new UsageError(`Select at most ${mostCharacters} characters.`);
  const first = units.start + selected.indexOf(words);
  return { ...toCodePoints({ start: first, end: first + words.length }), text: words };
}
