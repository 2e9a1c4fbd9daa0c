import { html } from "hono/html";
import { present } from "../../collections.ts";
import type { NoteListing } from "../../store/read/listings.ts";
import type { Day } from "../../timelines/timeline.ts";
import { dayWords } from "../dateWords.ts";
import { type Html, hiddenFields, href, type Parameters } from "../page.ts";
import { chosenPeriod, windowOf } from "./period.ts";
import { type TimeScale, timeScale, windowAround } from "./timeScale.ts";
import { isVisible, percent } from "./track.ts";

export interface ChartFrame {
  /** Undefined when nothing has a date. */
  scale: TimeScale | undefined;
  controls: Html;
  /** The sections, under the axis. */
  chart(sections: Html[]): Html;
  /** Rows, over the axis's grid. */
  rows(rows: Html[]): Html;
}

/** What surrounds rows that are drawn to scale: the axis, and the controls that the query holds. */
export function chartFrame(dates: Day[], notes: NoteListing[], query: URLSearchParams, noun: string): ChartFrame {
  const period = chosenPeriod(query);
  const window = windowOf(period, dates, notes);
  const scale = window && timeScale(window);
  const grid = scale && gridLines(scale);
  const link = (label: string, parameters: Parameters) =>
    html`<a href="${href("", { page: null, ...parameters }, query)}">${label}</a>`;
  const whole = windowAround([...dates, ...present(notes.map((note) => note.createdAt))]);
  const zoomed = (period.first || period.last) && window;
  const controls = html`<form class="controls">
    ${hiddenFields(query, "id", "view", "event")}
    <input type="search" name="find" value="${query.get("find")}" placeholder="Find ${noun}" aria-label="Find ${noun}">
    <label>From <input type="date" name="from" value="${period.first}"></label>
    <label>to <input type="date" name="to" value="${period.last}"></label>
    <button>Show</button>
    ${whole && link("Whole history", { ...whole })}
    ${zoomed && link("Zoom out", { ...windowAround([zoomed.from, zoomed.to], 1) })}
    ${(zoomed || query.get("find")) && link("Reset", { from: null, to: null, find: null })}
  </form>`;
  return {
    scale,
    controls,
    chart: (sections) => html`<div class="chart">
      ${scale && html`<div class="row heading"><span>Notes</span><svg class="axis">${grid}${ticks(scale, query)}${noteMarks(scale, notes)}</svg></div>`}
      ${sections.length > 0 ? sections : html`<p class="empty">No ${noun} to show.</p>`}
    </div>`,
    rows: (rows) =>
      html`<div class="rows">${grid && html`<svg class="backdrop" aria-hidden="true">${grid}</svg>`}${rows}</div>`,
  };
}

function gridLines(scale: TimeScale): Html {
  return html`${scale.ticks.map(({ from }) => {
    const x = percent(scale.at(from));
    return html`<line class="grid" x1="${x}" x2="${x}" y2="100%"/>`;
  })}`;
}

function ticks(scale: TimeScale, query: URLSearchParams): Html[] {
  return scale.ticks
    .filter(({ from }) => scale.at(from) < 88)
    .map(
      ({ from, to, label }) =>
        html`<a class="tick" href="${href("", { from, to, page: null }, query)}"><title>Zoom in on ${label}</title><text x="${percent(scale.at(from))}" dx="4" y="14">${label}</text></a>`,
    );
}

/** The keyboard passes over these, which may be hundreds, and finds them in the list of notes. */
function noteMarks(scale: TimeScale, notes: NoteListing[]): (Html | false)[] {
  return notes.map(({ documentId, name, createdAt }) => {
    const x = createdAt ? scale.at(createdAt, 0.5) : -1;
    return (
      isVisible(x) &&
      html`<a href="/document?id=${documentId}" tabindex="-1"><title>${name}, ${dayWords(createdAt!)}</title><svg x="${percent(x)}" y="22" class="note-mark"><path d="M-4 0h5l3 3v8h-8z"/></svg></a>`
    );
  });
}
