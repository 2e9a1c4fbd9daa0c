import type { Link } from "../../timeline.ts";
import { formatDays } from "../../times/calendar.ts";
import type { FoundTime, Offset, Placement } from "../../times/foundTime.ts";
import { shift } from "../../times/lengths.ts";
import { oneDay, placeWithin, valueAt } from "../../times/timeValues.ts";
import { endOf, narrow, relate, startOf, wouldHold } from "../bounds.ts";
import { type Dating, isUnplacedOffset, propose, relationOf } from "../dating.ts";
import { type Anchor, findAnchor, type Namings } from "./anchors.ts";
import { estimateFromTime } from "./estimates.ts";

/**
 * Places "POD 3" or "three weeks after surgery" from its event, and only then admits its links. Counting days is surer
 * than a learned link, so a link that contradicts the count is dropped, unless all those to undated events do.
 */
export function placeOffset(dating: Dating, namings: Namings, index: number): void {
  const { bounds, noteDay } = dating;
  const time = dating.mentions[index] as FoundTime;
  const offset = time.offset!;
  const anchor = findAnchor(dating, namings, index, offset);
  const length = elapsed(offset, anchor);
  let origin = anchor.placement;
  let placed = origin && countFrom(origin, { ...offset, length });
  if (!origin && noteDay !== undefined && offset.status && tellsOfToday(dating, index, anchor)) {
    placed = { value: valueAt(noteDay, "day"), placement: placeWithin(oneDay(noteDay)) };
    origin = shift(placed.placement, { ...length, approximate: length.unit !== "day" }, -1)?.placement;
  }
  if (origin && anchor.event !== undefined && narrow(bounds, startOf(anchor.event), origin)) {
    propose(dating, anchor.event, origin, "inferred");
  }

  const links = dating.links[index]!.filter((link) => !dating.dropped.has(link));
  const others = links.filter(({ source, target }) => {
    const other = source === index ? target : source;
    return other !== anchor.event && !dating.estimates[other];
  });
  const holds = (link: Link) => !placed || wouldHold(bounds, relationOf(link), index, placed.placement);
  if (others.length > 0 && !others.some(holds)) placed = undefined;
  if (placed && settle(dating, index, placed.placement)) {
    const { placement } = placed;
    const value = time.value ?? placed.value;
    dating.mentions[index] = { ...time, ...(value && { value }), placement, period: formatDays(placement) };
  }
  for (const link of links) {
    // A link to a later offset waits for that one.
    const other = link.source === index ? link.target : link.source;
    if (other > index && isUnplacedOffset(dating.mentions[other]!)) continue;
    if (!holds(link) || !relate(bounds, relationOf(link))) dating.dropped.add(link);
  }
  estimateFromTime(dating, index, "inferred", anchor.event);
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

/** Fixes the ends of a time, if its links allow it. Either may be open. */
export function settle({ bounds }: Dating, time: number, { first, last }: Placement): boolean {
  const start = { first, last: Number.isFinite(first) ? first : last };
  const end = { first: Number.isFinite(last) ? last : first, last };
  return narrow(bounds, startOf(time), start) && narrow(bounds, endOf(time), end);
}
