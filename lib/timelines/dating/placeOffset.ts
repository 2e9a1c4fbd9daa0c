import { formatDays } from "../times/calendar.ts";
import type { FoundTime, Offset, Placement } from "../times/foundTime.ts";
import { shift } from "../times/lengths.ts";
import { oneDay, placeWithin, valueAt } from "../times/timeValues.ts";
import { type Anchor, findAnchor, type Namings } from "./anchors.ts";
import { allows, endOf, narrow, startOf } from "./bounds.ts";
import { type Dating, propose } from "./dating.ts";

/**
 * Places "POD 3" or "three weeks after surgery" from its event, and returns that event if the next words name it. A
 * time whose links contradict that place is left without one.
 */
export function placeOffset(dating: Dating, namings: Namings, index: number): number | undefined {
  const time = dating.mentions[index] as FoundTime;
  const offset = time.offset!;
  const anchor = findAnchor(dating, namings, index, offset);
  const length = elapsed(offset, anchor);
  let placed = anchor.placement && countFrom(anchor.placement, { ...offset, length });
  let origin = anchor.placement;

  const today = dating.noteDay === undefined ? undefined : placeWithin(oneDay(dating.noteDay));
  if (!origin && today && offset.status && tellsOfToday(dating, index, anchor)) {
    placed = { value: valueAt(today.first, "day"), placement: today };
    origin = shift(today, { ...length, approximate: length.unit !== "day" }, -1)?.placement;
  }
  if (origin && anchor.event !== undefined && narrow(dating.bounds, startOf(anchor.event), origin)) {
    propose(dating, anchor.event, origin, "inferred");
  }
  if (placed && settle(dating, index, placed.placement)) {
    const value = time.value ?? placed.value;
    const { placement } = placed;
    dating.mentions[index] = { ...time, ...(value && { value }), placement, period: formatDays(placement) };
  }
  return anchor.event;
}

function elapsed({ length, numbered }: Offset, { firstDayIsOne }: Anchor) {
  const skipped = numbered && firstDayIsOne && length.least >= 1 ? 1 : 0;
  return { ...length, least: length.least - skipped, most: length.most - skipped };
}

function countFrom(origin: Placement, { length, side, dayPart }: Offset) {
  // "That time" is the time before it, however wide.
  const placed = shift(origin, side === 0 ? { ...length, least: 0, most: 0 } : length, side);
  return placed?.value && dayPart && placed.placement.precision === "day"
    ? { ...placed, value: `${placed.value}T${dayPart}` }
    : placed;
}

/** "POD 3, doing well" does; "J3: fever, treated with…" in a story that is over does not. */
function tellsOfToday({ mentions, sentences, analysed }: Dating, time: number, anchor: Anchor): boolean {
  const { offset } = mentions[time] as FoundTime;
  const sentence = analysed.sentences[sentences[time]!];
  if (!sentence || (!offset!.numbered && offset!.from === "previousTime")) return false;
  const words = analysed.tokens.slice(sentence.firstToken, Math.min(sentence.endToken, sentence.firstToken + 60));
  if (words.some(({ form, start }) => (form === "past" || form === "future") && start !== anchor.word?.start))
    return false;
  const opensSentence = mentions[time]!.start === sentence.start;
  return !opensSentence || (offset!.numbered && (anchor.event !== undefined || sentences[time]! < 4));
}

/** Fixes both ends of a time, if its links allow it. */
export function settle({ bounds }: Dating, time: number, { first, last }: Placement): boolean {
  const start = { first, last: Number.isFinite(first) ? first : last };
  const end = { first: Number.isFinite(last) ? last : first, last };
  if (!allows(bounds, startOf(time), start) || !allows(bounds, endOf(time), end)) return false;
  return narrow(bounds, startOf(time), start) && narrow(bounds, endOf(time), end);
}
