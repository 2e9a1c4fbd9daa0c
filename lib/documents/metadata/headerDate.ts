import type { DateOrder, Language } from "../../language/languages.ts";
import { inAnyLanguage, PACKS } from "../../language/languages.ts";
import { DATE_LABELS } from "../../language/packs/documentWords.ts";
import { unaccented } from "../../language/packs/wordLists.ts";
import type { Day } from "../../timelines/timeline.ts";
import { readDay } from "../../timelines/times/readDay.ts";

/** Further down, "Date:" is as likely to belong to a test or to an earlier visit. */
const HEADER = { lines: 30, characters: 2000 };

const DATELINES = Object.values(PACKS).flatMap(({ documents }) => documents.dateline ?? []);

// A label starts its line or its cell, so that "Birth date:" is none. Its value may be in the next cell or line.
const LABELS = DATE_LABELS.map((rank) => inAnyLanguage(({ documents }) => documents.dateLabels[rank])).map(
  (label) => new RegExp(String.raw`(?:^|[\t|;]| {2}|[\d.,-] )[ #>-]{0,8}${label}(?: *[:|\t]\s{0,40}| +)`, "gm"),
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
    ...DATELINES.flatMap((dateline) =>
      lines.filter((line) => dateline.test(line)).map((line) => line.replace(dateline, "")),
    ),
  ];
  return values.map((value) => readDay(value.replace(/^[|\s]+/, ""), language, dateOrder)).find(Boolean);
}
