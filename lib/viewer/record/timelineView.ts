import { html } from "hono/html";
import { groupBy, present } from "../../collections.ts";
import type { TimelineRow } from "../../exports/storedResults.ts";
import type { NoteListing } from "../../store/read/listings.ts";
import { standingOf } from "../../timelines/assertions/standing.ts";
import { chartFrame } from "../chart/chartFrame.ts";
import { chosenPeriod, mayTouch } from "../chart/period.ts";
import type { TimeScale } from "../chart/timeScale.ts";
import { EVENT_LEGEND, eventTrack } from "../chart/track.ts";
import { bestDateWords, rangeWords } from "../dateWords.ts";
import { type Html, href, paged } from "../page.ts";
import { CONFLICT, standingTags } from "./standings.ts";

const SECTIONS = {
  happened: "Happened",
  undated: "Happened, date unknown",
  suspected: "Suspected",
  planned: "Planned",
  denied: "Denied or absent",
  others: "Family and others",
  supposed: "Conditional or general",
};
type Section = keyof typeof SECTIONS;
const ORDER = Object.keys(SECTIONS) as Section[];

const ROWS_A_PAGE = 400;

function sectionOf(row: TimelineRow): Section {
  const standing = standingOf(row);
  return standing === "happened" && row.bestDate === null ? "undated" : standing;
}

/** Every event in its own words, drawn to scale in its section. */
export async function timelineView(all: TimelineRow[], notes: NoteListing[], query: URLSearchParams): Promise<Html> {
  const period = chosenPeriod(query);
  const frame = chartFrame(present(all.map((row) => row.bestDate)), notes, query, "events");
  const bySection = groupBy(
    all.filter((row) => mayTouch(row, period)),
    sectionOf,
  );
  const sorted = ORDER.flatMap((section) => bySection.get(section) ?? []);
  const { rows, pager } = await paged(query, ROWS_A_PAGE, ({ offset, limit }) => sorted.slice(offset, offset + limit));
  const address = href("", { event: null }, query);
  const chosen = query.get("event") ?? "";
  const sections = [...groupBy(rows, sectionOf)].map(
    ([section, members]) => html`<section class="${section}">
      <h2>${SECTIONS[section]} <small>${bySection.get(section)!.length.toLocaleString("en")}</small></h2>
      ${frame.rows(members.map((row) => rowOf(row, frame.scale, address, chosen)))}
    </section>`,
  );
  return html`${frame.controls}${EVENT_LEGEND}${frame.chart(sections)}${pager}`;
}

function rowOf(row: TimelineRow, scale: TimeScale | undefined, address: string, chosen: string): Html {
  const { eventIds, phrase, conflicting } = row;
  return html`<a class="row" href="${address}&amp;event=${eventIds[0]}" data-choices="${eventIds.join(" ")}"
      aria-current="${String(eventIds.includes(chosen))}" title="Starts ${rangeWords(row.startsWithin)}">
    <span class="phrase"><bdi>${phrase}</bdi>${standingTags(row)}${eventIds.length > 1 && html` <span class="tag">×${eventIds.length}</span>`}${conflicting && CONFLICT}</span>
    <span class="date">${bestDateWords(row)}</span>
    ${scale && eventTrack(row, scale)}
  </a>`;
}
