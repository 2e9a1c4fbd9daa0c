import { html } from "hono/html";
import type { FactRow } from "../../exports/storedResults.ts";
import { standingOf } from "../../timelines/assertions/standing.ts";
import type { Day } from "../../timelines/timeline.ts";
import type { Dates } from "../dateWords.ts";
import type { Html } from "../page.ts";
import type { TimeScale } from "./timeScale.ts";

// Positions are SVG attributes in percent: they follow the window's width, and the page allows no inline style.

type Shape = Html | false | null;

export const percent = (value: number) => `${Math.min(Math.max(value, 0), 100).toFixed(2)}%`;
export const isVisible = (x: number) => x >= 0 && x <= 100;

function bar(kind: string, from: number, to: number, height: number): Shape {
  const [left, right] = [Math.max(from, 0), Math.min(to, 100)];
  return (
    left < right &&
    html`<rect class="${kind}" x="${percent(left)}" width="${percent(right - left)}" y="${12 - height / 2}" height="${height}" rx="2"/>`
  );
}

const dot = (basis: string | null, x: number): Shape =>
  isVisible(x) && html`<circle class="${basis}" cx="${percent(x)}" cy="12" r="4.5"/>`;
const stop = (x: number): Shape =>
  isVisible(x) && html`<line class="stop" x1="${percent(x)}" x2="${percent(x)}" y1="4" y2="20"/>`;
const arrow = (x: number): Shape =>
  isVisible(x) && html`<svg class="onward" x="${percent(x)}" y="12"><path d="M0-6l8 6-8 6z"/></svg>`;

/** Says that some of these places lie off the axis. */
export function beyond(places: number[]): Html {
  return html`${places.some((x) => x < 0) && html`<text x="3" y="16">◂ earlier</text>`}${
    places.some((x) => x > 100) && html`<text x="99.5%" y="16" text-anchor="end">later ▸</text>`
  }`;
}

const startOf = ({ bestDate }: Dates, scale: TimeScale) => (bestDate === null ? [] : [scale.at(bestDate, 0.5)]);

/** An event's dates: the days on which it can have started, its best date, and how long it certainly went on. */
export function eventTrack(dates: Dates, scale: TimeScale): Html {
  const { startsWithin, endsWithin, dateBasis } = dates;
  const { first, last } = startsWithin;
  const [from, to] = [first ? scale.at(first) : -Infinity, last ? scale.at(last, 1) : Infinity];
  const best = startOf(dates, scale);
  const wentOn = last && endsWithin.first && endsWithin.first > last;
  return html`<svg class="track" aria-hidden="true">${[
    first && last ? bar("band", from, to, 12) : (first || last) && bar("open", from, to, 2),
    wentOn && bar("span", Math.min(best[0] ?? to, to), scale.at(endsWithin.first!, 0.5), 4),
    ...best.map((x) => dot(dateBasis, x)),
    beyond(best),
  ]}</svg>`;
}

/** The last day on which the notes have it going on. A mention of what is past says nothing of the note's own day. */
export function lastedTo({ endDate, ongoing, lastMentioned, endsWithin }: FactRow): Day | null {
  return endDate ?? (ongoing ? lastMentioned : null) ?? endsWithin.first;
}

/**
 * Facts on one line, each with a bar from its start to its stop or its last mention. One with no start date has a bar
 * only from the first note that tells of it.
 */
export function factsTrack(facts: FactRow[], scale: TimeScale, isCourse: boolean): Html {
  const bars = facts.map((fact) => {
    const from = fact.bestDate ?? (fact.ongoing || fact.endDate ? fact.firstMentioned : null);
    const to = lastedTo(fact);
    const end = to && scale.at(to, 0.5);
    // A bar would make a denial or a plan look like something that the patient had.
    if (typeof end !== "number" || standingOf(fact) !== "happened") return false;
    return [
      from && bar(isCourse ? "course" : "lasting", scale.at(from, 0.5), end, isCourse ? 10 : 3),
      fact.endDate ? stop(end) : fact.ongoing && fact.domain !== "measurement" && arrow(end),
    ];
  });
  const bands = facts.map(
    ({ startsWithin: { first, last } }) =>
      !isCourse && first && last && first < last && bar("band", scale.at(first), scale.at(last, 1), 12),
  );
  const dots = facts.map((fact) => startOf(fact, scale).map((x) => dot(fact.dateBasis, x)));
  const starts = facts.flatMap((fact) => startOf(fact, scale));
  return html`<svg class="track" aria-hidden="true">${[bands, bars, beyond(starts), dots]}</svg>`;
}

const key = (shapes: Shape[], label: string) => html`<span><svg aria-hidden="true">${shapes}</svg>${label}</span>`;

const DATE_KEYS = [
  key([dot("stated", 70)], "stated date"),
  key([dot("inferred", 70)], "inferred date"),
  key([dot("document", 70)], "date of the note"),
  key([bar("band", 0, 100, 12)], "started in this range"),
];

export const EVENT_LEGEND = html`<p class="legend">${[
  DATE_KEYS,
  key([bar("open", 0, 100, 2)], "range with no limit"),
  key([bar("span", 0, 100, 4)], "certainly going on"),
]}</p>`;

export const FACT_LEGEND = html`<p class="legend">${[
  DATE_KEYS,
  key([bar("course", 0, 90, 10), stop(90)], "taken until it was stopped"),
  key([bar("course", 0, 60, 10), arrow(60)], "going on when last mentioned"),
]}</p>`;
