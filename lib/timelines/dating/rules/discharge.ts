import type { AnalysedText } from "../../../language/analysedText.ts";
import { PACKS } from "../../../language/languages.ts";
import { unaccented } from "../../../language/packs/wordLists.ts";
import type { FoundTime, Placement } from "../../times/foundTime.ts";
import { indexAt } from "../../times/surroundings.ts";
import { oneDay, placeWithin } from "../../times/timeValues.ts";
import type { Dating, RelatedEvent } from "../dating.ts";

/** A title may stand this far into a note. */
const TITLE_TOKENS = 12;
const NEAR_TOKENS = 20;

/** A discharge summary says so in its title or in a heading, and is written on the day of discharge. */
export function isDischargeSummary({ tokens, sections, language }: AnalysedText): boolean {
  const { discharge } = PACKS[language].time.cues;
  const headings = sections.flatMap(({ heading }) =>
    tokens.slice(indexAt(tokens, heading.start), indexAt(tokens, heading.end)),
  );
  const title = tokens.slice(0, TITLE_TOKENS).filter(({ tag, text }) => tag !== "VERB" && /^\p{Lu}/u.test(text));
  return [...title, ...headings].some(({ lower }) => discharge.test(unaccented(lower)));
}

/** In a discharge summary, "went home on POD 3" dates the operation, and "on hospital day 3" the admission. */
export function daysAtDischarge(
  analysed: AnalysedText,
  mentions: (RelatedEvent | FoundTime)[],
): Dating["dischargedOn"] {
  const days: Dating["dischargedOn"] = {};
  const { tokens, language } = analysed;
  for (const time of mentions) {
    if (time.kind !== "time" || !time.offset?.numbered || time.offset.length.unit !== "day") continue;
    const at = indexAt(tokens, time.start);
    const near = tokens
      .slice(Math.max(0, at - NEAR_TOKENS), at + NEAR_TOKENS)
      .filter(({ sentence }) => sentence === tokens[at]!.sentence);
    const leaves = near.some(({ lower }) => PACKS[language].time.cues.leaving.test(unaccented(lower)));
    const from = time.offset.from === "admission" ? "admission" : "surgery";
    const day = time.offset.length.most - Number(from === "admission");
    // A later day shows that the patient did not leave then.
    if (day >= (days[from] ?? 0)) days[from] = leaves ? day : day === days[from] ? day : undefined;
  }
  return days;
}

export function countedFromDischarge(
  { noteDay, dischargedOn }: Dating,
  from: "surgery" | "admission",
): Placement | undefined {
  const days = dischargedOn[from];
  return days === undefined || noteDay === undefined ? undefined : placeWithin(oneDay(noteDay - days));
}
