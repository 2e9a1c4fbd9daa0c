import { present } from "../../collections.ts";
import type { FactRow } from "../../exports/storedResults.ts";
import { bestDateWords, dayWords, monthWords } from "../dateWords.ts";

/** Its concept, which reads the same from note to note, or else its own words. */
export const nameOf = ({ conceptName, phrase, side }: FactRow) =>
  conceptName ? present([conceptName, side === "both" ? "both sides" : side]).join(", ") : phrase;

export const amountOf = ({ amount, route, frequency }: FactRow) => present([amount, route, frequency]).join(" ");

/** The one date that says most: when it stopped, since when it goes on, or when it was. */
export function whenOf(fact: FactRow): string {
  const { endDate, endsWithin, ongoing, bestDate, dateBasis, lastMentioned, domain } = fact;
  // A denial is one fact however often it is repeated, and the latest is what counts.
  if (fact.polarity === "NEG" && dateBasis !== "stated" && lastMentioned) return `noted ${dayWords(lastMentioned)}`;
  if (endDate) {
    const isExact = endsWithin.first === endsWithin.last;
    const isInMonth = endsWithin.first?.slice(0, 7) === endsWithin.last?.slice(0, 7);
    return `until ${isExact ? dayWords(endDate) : isInMonth ? monthWords(endDate) : `about ${monthWords(endDate)}`}`;
  }
  if (ongoing && domain !== "measurement") {
    if (bestDate && dateBasis !== "document") return `since ${bestDateWords(fact)}`;
    if (lastMentioned) return `noted ${dayWords(lastMentioned)}`;
  }
  return bestDateWords(fact) || "undated";
}
