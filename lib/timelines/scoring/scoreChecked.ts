import type { Span } from "../../language/text/layout.ts";
import type { Checked } from "../../learning/checked.ts";
import type { Counts } from "../../learning/scores.ts";
import type { EventLabel, NoteLabels, Timeline, TimelineEvent } from "../timeline.ts";
import { isWithin } from "./labelledDates.ts";

const overlaps = (a: Span, b: Span) => a.start < b.end && b.start < a.end;

/** How many of the mentions that were checked a timeline has right. Its other mentions count for nothing. */
export function scoreChecked(
  { mentions }: NoteLabels,
  { kept, rejected }: Checked<EventLabel>,
  timeline: Timeline,
): Counts {
  const events = timeline.mentions.filter((mention) => mention.kind === "event");
  const isFound = (label: EventLabel) => {
    const event =
      events.findLast((each) => overlaps(each, label)) ?? events.find((each) => overlaps(each.phrase, label));
    return event !== undefined && agrees(event, label);
  };
  // A false fact is mended once it is no fact, even if its word stays on the timeline.
  const isGone = (label: EventLabel) =>
    !events.some((event) => overlaps(event, label) && (event.domain || !label.domain));
  const correct = [...kept].filter((at) => isFound(mentions[at] as EventLabel)).length + rejected.filter(isGone).length;
  const checked = kept.size + rejected.length;
  return { gold: checked, predicted: checked, correct };
}

function agrees(event: TimelineEvent, label: EventLabel): boolean {
  const asserted = (["polarity", "modality", "subject"] as const).every(
    (key) => (label[key] ?? event[key]) === event[key],
  );
  if (!asserted || event.domain !== label.domain) return false;
  if (!label.docTimeRel) return true;
  if ((event.docTimeRel === "AFTER") !== (label.docTimeRel === "AFTER")) return false;
  return label.starts ? isWithin(event.bestDate, label.starts) : event.bestDate === null;
}
