import { html } from "hono/html";
import { groupBy, present } from "../../collections.ts";
import type { TimelineRow } from "../../exports/storedResults.ts";
import type { NoteListing } from "../../store/read/listings.ts";
import { standingOf } from "../../timelines/assertions/standing.ts";
import { formatDay, parseDay } from "../../timelines/times/calendar.ts";
import { bestDateWords, rangeWords } from "../dateWords.ts";
import { type Html, href, paged } from "../page.ts";
import { type TimeScale, timeScale, type Window, windowAround } from "../timeScale.ts";
import { axis, gridLines, LEGEND, track } from "./track.ts";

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
/** Without a chosen window, the axis keeps to the time of the notes, so that a childhood illness does not crush it. */
const NEAR_NOTES_DAYS = 200;

function sectionOf(row: TimelineRow): Section {
  const standing = standingOf(row);
  return standing === "happened" && row.bestDate === null ? "undated" : standing;
}

/** The rows drawn to scale in their sections, with controls that the query holds. */
export async function timelineChart(all: TimelineRow[], notes: NoteListing[], query: URLSearchParams): Promise<Html> {
  const chosen = chosenWindow(query);
  const dates = present(all.map((row) => row.bestDate));
  const window = chosen ?? nearNotes(dates, notes);
  const scale = window && timeScale(window);
  const kept = all.filter((row) => !chosen || mayTouch(row, chosen));
  const bySection = groupBy(kept, sectionOf);
  const sorted = ORDER.flatMap((section) => bySection.get(section) ?? []);
  const { rows, pager } = await paged(query, ROWS_A_PAGE, ({ offset, limit }) => sorted.slice(offset, offset + limit));

  const sections = [...groupBy(rows, sectionOf)].map(
    ([section, members]) => html`<section class="${section}">
      <h2>${SECTIONS[section]} <small>${bySection.get(section)!.length.toLocaleString("en")}</small></h2>
      <div class="rows">
        ${scale && html`<svg class="backdrop" aria-hidden="true">${gridLines(scale)}</svg>`}
        ${members.map((row) => rowOf(row, scale, query))}
      </div>
    </section>`,
  );
  const link = (label: string, parameters: Parameters<typeof href>[1]) =>
    html`<a href="${href("", { page: null, ...parameters }, query)}">${label}</a>`;
  const whole = windowAround([...dates, ...present(notes.map((note) => note.createdAt))]);
  return html`<form class="controls">
      <input type="hidden" name="id" value="${query.get("id")}">
      <input type="search" name="find" value="${query.get("find")}" placeholder="Find events" aria-label="Find events">
      <label>From <input type="date" name="from" value="${chosen?.from}"></label>
      <label>to <input type="date" name="to" value="${chosen?.to}"></label>
      <button>Show</button>
      ${whole && link("Whole history", { ...whole })}
      ${chosen && link("Zoom out", { ...windowAround([chosen.from, chosen.to], 1) })}
      ${(chosen || query.get("find")) && link("Reset", { from: null, to: null, find: null })}
    </form>
    ${LEGEND}
    <div class="chart">
      ${scale && html`<div class="row heading"><span></span><span>Notes</span>${axis(scale, notes, query)}</div>`}
      ${rows.length > 0 ? sections : html`<p class="empty">No events to show.</p>`}
    </div>
    ${pager}`;
}

function rowOf(row: TimelineRow, scale: TimeScale | undefined, query: URLSearchParams): Html {
  const { eventIds, phrase, conflicting, polarity, modality } = row;
  const section = sectionOf(row);
  const tags = [
    polarity === "NEG" && section !== "denied" && "denied",
    modality === "HEDGED" && section !== "suspected" && "uncertain",
    row.planned && section === "denied" && "future",
    eventIds.length > 1 && `×${eventIds.length}`,
  ].map((tag) => tag && html`<span class="tag">${tag}</span>`);
  const chosen = eventIds.includes(query.get("event") ?? "");
  return html`<a class="row" href="${href("", { event: eventIds[0] }, query)}" data-events="${eventIds.join(" ")}"
      aria-current="${String(chosen)}" title="${phrase}: starts ${rangeWords(row.startsWithin)}">
    <span class="phrase"><bdi>${phrase}</bdi>${tags}${conflicting && html`<span class="tag failed">dates conflict</span>`}</span>
    <span class="date">${bestDateWords(row)}</span>
    ${scale && track(row, scale)}
  </a>`;
}

/** With one side given, the other is a year away. */
function chosenWindow(query: URLSearchParams): Window | undefined {
  const [from, to] = ["from", "to"].map((name) => {
    const day = query.get(name) ?? "";
    return /^[12]\d{3}-\d\d-\d\d$/.test(day) && formatDay(parseDay(day)) === day ? day : undefined;
  });
  if (from && to) return from <= to ? { from, to } : { from: to, to: from };
  if (from) return { from, to: formatDay(parseDay(from) + 365) };
  return to ? { from: formatDay(parseDay(to) - 365), to } : undefined;
}

function nearNotes(dates: string[], notes: NoteListing[]): Window | undefined {
  const noteDates = present(notes.map((note) => note.createdAt));
  if (noteDates.length === 0) return windowAround(dates);
  const [first, last] = [parseDay(noteDates[0]!) - NEAR_NOTES_DAYS, parseDay(noteDates.at(-1)!) + NEAR_NOTES_DAYS];
  return windowAround([...noteDates, ...dates.filter((day) => parseDay(day) >= first && parseDay(day) <= last)]);
}

/** Whether it can have started in the window, or certainly went on into it. */
function mayTouch({ startsWithin, endsWithin, bestDate }: TimelineRow, { from, to }: Window): boolean {
  const first = startsWithin.first ?? bestDate;
  const last = startsWithin.last ?? bestDate;
  return (first === null || first <= to) && (last === null || last >= from || (endsWithin.first ?? "") >= from);
}
