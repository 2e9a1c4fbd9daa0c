import { html } from "hono/html";
import type { NoteListing } from "../../store/read/listings.ts";
import type { EventDates } from "../../timelines/timeline.ts";
import { dayWords } from "../dateWords.ts";
import { type Html, href } from "../page.ts";
import type { TimeScale } from "../timeScale.ts";

// Positions are SVG attributes in percent: they follow the window's width, and the page allows no inline style.

const percent = (value: number) => `${Math.min(Math.max(value, 0), 100).toFixed(2)}%`;
const isVisible = (x: number) => x >= 0 && x <= 100;

function bar(kind: string, from: number, to: number, height: number): Html | false {
  const [left, right] = [Math.max(from, 0), Math.min(to, 100)];
  return (
    left < right &&
    html`<rect class="${kind}" x="${percent(left)}" width="${percent(right - left)}" y="${12 - height / 2}" height="${height}" rx="2"/>`
  );
}

/** An event's dates: the days on which it can have started, its best date, and how long it certainly went on. */
export function track({ startsWithin, endsWithin, bestDate, dateBasis }: EventDates, scale: TimeScale): Html {
  const { first, last } = startsWithin;
  const [from, to] = [first ? scale.at(first) : -Infinity, last ? scale.at(last, 1) : Infinity];
  const best = bestDate === null ? undefined : scale.at(bestDate, 0.5);
  const wentOn = last && endsWithin.first && endsWithin.first > last;
  return html`<svg class="track" aria-hidden="true">
    ${first && last ? bar("band", from, to, 12) : (first || last) && bar("open", from, to, 2)}
    ${wentOn && bar("span", Math.min(best ?? to, to), scale.at(endsWithin.first!, 0.5), 4)}
    ${best !== undefined && isVisible(best) && html`<circle class="${dateBasis}" cx="${percent(best)}" cy="12" r="4.5"/>`}
    ${best !== undefined && best < 0 && html`<text x="3" y="16">◂ earlier</text>`}
    ${best !== undefined && best > 100 && html`<text x="99.5%" y="16" text-anchor="end">later ▸</text>`}
  </svg>`;
}

const visibleNotes = (notes: NoteListing[], scale: TimeScale) =>
  notes.flatMap((note) => {
    const x = note.createdAt ? scale.at(note.createdAt, 0.5) : -1;
    return isVisible(x) ? [{ ...note, x: percent(x) }] : [];
  });

export function axis(scale: TimeScale, notes: NoteListing[], query: URLSearchParams): Html {
  const ticks = scale.ticks
    .filter(({ from }) => scale.at(from) < 93)
    .map(
      ({ from, to, label }) =>
        html`<a href="${href("", { from, to, page: null }, query)}"><title>Zoom in</title><text x="${percent(scale.at(from))}" dx="4" y="14">${label}</text></a>`,
    );
  const marks = visibleNotes(notes, scale).map(
    ({ documentId, name, createdAt, x }) =>
      html`<a href="${href("/document", { id: documentId })}"><title>${name}, ${dayWords(createdAt!)}</title><svg x="${x}" y="22" class="note-mark"><path d="M-4 0h5l3 3v8h-8z"/></svg></a>`,
  );
  return html`<svg class="axis">${gridLines(scale)}${ticks}${marks}</svg>`;
}

export function gridLines(scale: TimeScale): Html[] {
  return scale.ticks.map(({ from }) => {
    const x = percent(scale.at(from));
    return html`<line class="grid" x1="${x}" x2="${x}" y2="100%"/>`;
  });
}

const key = (shape: Html, label: string) => html`<span><svg aria-hidden="true">${shape}</svg>${label}</span>`;
const dot = (basis: string) => html`<circle class="${basis}" cx="16" cy="12" r="4.5"/>`;

export const LEGEND = html`<p class="legend">
  ${key(dot("stated"), "stated date")} ${key(dot("inferred"), "inferred date")} ${key(dot("document"), "date of the note")}
  ${key(html`${bar("band", 0, 100, 12)}`, "started in this range")} ${key(html`${bar("open", 0, 100, 2)}`, "range with no limit")}
  ${key(html`${bar("span", 0, 100, 4)}`, "certainly going on")}
</p>`;
