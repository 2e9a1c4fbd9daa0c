import type { AnalysedText } from "../../language/analysedText.ts";
import { PACKS } from "../../language/languages.ts";
import { unaccented } from "../../language/packs/wordLists.ts";
import type { Link } from "../timeline.ts";
import type { FoundTime } from "../times/foundTime.ts";
import type { Dating, RelatedEvent } from "./dating.ts";
import { lasts, opensRange } from "./ends/findEndings.ts";

/**
 * Takes from a link what its time cannot mean, and adds nothing, so a possible timeline stays possible. A date of
 * birth dates only the birth. In "completed chemotherapy in November", November holds the end and not the start,
 * and in "from May 3 to May 9", May 3 holds only the start.
 */
export function mendLink<Kept extends Link>(
  analysed: AnalysedText,
  mentions: (RelatedEvent | FoundTime)[],
  { endings, foreign }: Pick<Dating, "endings" | "foreign">,
  link: Kept,
): Kept | undefined {
  const [time, event] =
    mentions[link.source]!.kind === "time" ? [link.source, link.target] : [link.target, link.source];
  const { birth, measures } = mentions[time] as FoundTime;
  if (foreign.get(event) === time) return undefined;
  if (birth) {
    const word = unaccented(analysed.text.slice(mentions[event]!.start, mentions[event]!.end).toLowerCase());
    return PACKS[analysed.language].time.cues.birth.test(word) ? link : undefined;
  }
  const holds = link.type === "CONTAINS" && link.source === time && !measures;
  const endsAt = endings.get(event)?.time;
  const goesPast =
    endsAt === undefined ? opensRange(analysed, mentions, time) && lasts(analysed, mentions[event]!) : endsAt !== time;
  if (holds && goesPast) return { ...link, source: event, type: "BEGINS-ON", target: time };
  if (endsAt !== time || link.type === "ENDS-ON" || link.type === "BEFORE") return link;
  return holds ? { ...link, source: event, type: "ENDS-ON", target: time } : undefined;
}
