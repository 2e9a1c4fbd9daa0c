import type { AnalysedText } from "../../language/analysedText.ts";
import { PACKS } from "../../language/languages.ts";
import { unaccented } from "../../language/packs/wordLists.ts";
import type { Link } from "../timeline.ts";
import type { FoundTime } from "../times/foundTime.ts";
import type { Ending, RelatedEvent } from "./dating.ts";

/**
 * Takes from a link what its time cannot mean, and adds nothing, so a possible timeline stays possible. A date of
 * birth dates only the birth. In "completed chemotherapy in November", November holds the end and not the start.
 */
export function mendLink<Kept extends Link>(
  { text, language }: AnalysedText,
  mentions: (RelatedEvent | FoundTime)[],
  endings: Map<number, Ending>,
  link: Kept,
): Kept | undefined {
  const [time, event] =
    mentions[link.source]!.kind === "time" ? [link.source, link.target] : [link.target, link.source];
  const { birth, measures } = mentions[time] as FoundTime;
  if (birth) {
    const word = unaccented(text.slice(mentions[event]!.start, mentions[event]!.end).toLowerCase());
    return PACKS[language].time.cues.birth.test(word) ? link : undefined;
  }
  if (endings.get(event)?.time !== time || link.type === "ENDS-ON" || link.type === "BEFORE") return link;
  const holdsEnd = link.type === "CONTAINS" && link.source === time && !measures;
  return holdsEnd ? { ...link, source: event, type: "ENDS-ON", target: time } : undefined;
}
