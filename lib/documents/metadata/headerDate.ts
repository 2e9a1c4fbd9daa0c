import type { DateOrder, Language } from "../../language/languages.ts";
import { DATE_LABELS as ENGLISH_LABELS } from "../../language/packs/en/dateLabels.ts";
import { DATELINE, DATE_LABELS as FRENCH_LABELS } from "../../language/packs/fr/dateLabels.ts";
import { unaccented } from "../../language/packs/wordLists.ts";
import type { Day } from "../../timelines/timeline.ts";
import { readDay } from "../../timelines/times/readDay.ts";

/** Further down, "Date:" is as likely to belong to a test or to an earlier visit. */
const HEADER = { lines: 30, characters: 2000 };

const DATE_LABELS: Record<Language, string[]> = { en: ENGLISH_LABELS, fr: FRENCH_LABELS };
const labelsOfRank = (rank: number) =>
  Object.values(DATE_LABELS)
    .map((labels) => labels[rank])
    .join("|");

// A label starts its line or its cell, so that "Birth date:" is none. Its value may be in the next cell or line.
const LABELS = ENGLISH_LABELS.map(
  (_, rank) =>
    new RegExp(String.raw`(?:^|[\t|;]| {2}|[\d.,-] )[ #>-]{0,8}(?:${labelsOfRank(rank)})(?: *[:|\t]\s{0,40}| +)`, "gm"),
);

/** The date on a labelled line at the top of a note, such as "Date of service: 03/14/2026". */
export function headerDate(text: string, language: Language, dateOrder?: DateOrder): Day | undefined {
  const lines = text
    .slice(0, HEADER.characters)
    .replace(/[*_]/g, "")
    .replaceAll("\u00a0", " ")
    .split(/[\r\n]+/, HEADER.lines);
  const header = unaccented(lines.join("\n").toLowerCase()).replaceAll("’", "'");
  const values = [
    ...LABELS.flatMap((label) =>
      Array.from(header.matchAll(label), (match) => header.slice(match.index + match[0].length).split("\n", 1)[0]!),
    ),
    ...lines.filter((line) => DATELINE.test(line)).map((line) => line.replace(DATELINE, "")),
  ];
  return values.map((value) => readDay(value.replace(/^[|\s]+/, ""), language, dateOrder)).find(Boolean);
}
