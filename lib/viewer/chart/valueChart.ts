import { html } from "hono/html";
import { groupBy, present } from "../../collections.ts";
import type { FactRow } from "../../exports/storedResults.ts";
import { dayWords } from "../dateWords.ts";
import type { Html } from "../page.ts";
import type { TimeScale } from "./timeScale.ts";
import { beyond, isVisible, percent } from "./track.ts";

const [TOP, BOTTOM, FOOT] = [8, 28, 31];

type Reading = Pick<FactRow, "bestDate" | "value" | "unit">;

/**
 * The dated numbers that can share an axis: those in the commonest unit. One with no unit is taken to be in it, unless
 * another unit is written too.
 */
export function comparable<Each extends Reading>(readings: Each[]): Each[] {
  const numbers = readings.filter(({ bestDate, value }) => bestDate !== null && value !== null);
  const byUnit = groupBy(numbers, ({ unit }) => unit);
  byUnit.delete(null);
  return byUnit.size <= 1 ? numbers : [...byUnit.values()].sort((a, b) => b.length - a.length)[0]!;
}

/** A measurement's values over time, given in order of date. Undefined unless two of them can be compared. */
export function valueChart(facts: FactRow[], scale: TimeScale): Html | undefined {
  const xOf = (fact: FactRow) => scale.at(fact.bestDate!, 0.5);
  const series = comparable(facts).filter((fact) => isVisible(xOf(fact)));
  if (series.length < 2) return undefined;
  // A stray second number, as in "7 lb 2 oz", is no line of its own.
  const isPaired = 2 * series.filter(({ secondValue }) => secondValue !== null).length > series.length;
  const columns = isPaired ? (["value", "secondValue"] as const) : (["value"] as const);
  const numbers = present(series.flatMap((fact) => columns.map((column) => fact[column]))).sort((a, b) => a - b);
  const [least, most] = [numbers[0]!, numbers.at(-1)!];
  const yOf = (value: number) =>
    (most === least ? (TOP + BOTTOM) / 2 : BOTTOM - ((BOTTOM - TOP) * (value - least)) / (most - least)).toFixed(1);

  function line(column: "value" | "secondValue"): Html[] {
    const points = series.flatMap((fact) =>
      fact[column] === null ? [] : { fact, x: percent(xOf(fact)), y: yOf(fact[column]) },
    );
    return [
      ...points
        .slice(1)
        .map(({ x, y }, at) => html`<line x1="${points[at]!.x}" y1="${points[at]!.y}" x2="${x}" y2="${y}"/>`),
      ...points.map(
        ({ fact, x, y }) =>
          html`<circle cx="${x}" cy="${y}" r="2.5"><title>${fact.amount}, ${dayWords(fact.bestDate!)}</title></circle>`,
      ),
    ];
  }

  // The highest is written at the top and the lowest at the bottom, so they never cover each other.
  const labels = [...new Set([most, least])].map((number) => {
    const x = xOf(series.findLast(({ value, secondValue }) => value === number || secondValue === number)!);
    // Before the first point there is no line to write over.
    const isLeft = x > 90 || (x > 10 && x === xOf(series[0]!));
    return html`<text x="${percent(x)}" y="${yOf(number)}" dx="${isLeft ? -6 : 6}" dy="4" text-anchor="${isLeft ? "end" : "start"}">${number}</text>`;
  });
  const [charted, dated] = [new Set(series), facts.filter(({ bestDate }) => bestDate !== null)];
  const apart = dated
    .filter((fact) => !charted.has(fact) && isVisible(xOf(fact)))
    .map(
      (fact) =>
        html`<rect class="apart" x="${percent(xOf(fact))}" y="${FOOT - 3}" width="2" height="6"><title>${fact.amount ?? "No result"}, ${dayWords(fact.bestDate!)}</title></rect>`,
    );
  return html`<svg class="track values" aria-hidden="true"><rect class="plot" y="2" width="100%" height="32" rx="3"/>${[beyond(dated.map(xOf)), columns.map(line), labels, apart]}</svg>`;
}
