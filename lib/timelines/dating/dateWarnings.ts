import { placeIn } from "../../language/text/placeIn.ts";
import type { Note } from "../timeline.ts";
import type { FoundTime } from "../times/foundTime.ts";

const PLACES_NAMED = 5;

export function dateWarnings(note: Note, times: FoundTime[]): string[] {
  const places = (doubt: FoundTime["doubt"]) => {
    const starts = times.filter((time) => time.doubt === doubt).map(({ start }) => start);
    const more = starts.length > PLACES_NAMED ? ` and ${starts.length - PLACES_NAMED} more` : "";
    return (
      starts.length > 0 &&
      starts
        .slice(0, PLACES_NAMED)
        .map((start) => placeIn(note.text, start))
        .join("; ") + more
    );
  };
  const [unresolved, impossible, otherOrder] = [places("noNoteDate"), places("impossible"), places("otherOrder")];
  const orderShown = places("orderShown");
  return [
    note.createdAt === undefined &&
      `The note has no date, so relative times stay unresolved${unresolved ? ` (at ${unresolved})` : ""}. Give created_at or --date.`,
    impossible && `No such day exists, so the date at ${impossible} has no value.`,
    otherOrder &&
      `Day and month were swapped to read the date at ${otherOrder}. If the other dates are written so too, set date_order.`,
    orderShown &&
      `The note's dates show day and month in the other order, so the date at ${orderShown} was read that way. If that is wrong, set date_order.`,
  ].filter((warning) => warning !== false);
}
