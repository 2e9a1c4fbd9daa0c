import fc from "fast-check";
import { html } from "hono/html";
import { parseFragment } from "parse5";
import { expect, test } from "vitest";
import { formatDay } from "../../lib/timelines/times/calendar.ts";
import { timeScale } from "../../lib/viewer/chart/timeScale.ts";
import { markedText } from "../../lib/viewer/markedText.ts";

const textOf = (node) => node.value ?? node.childNodes.map(textOf).join("");

test("marks that nest or cross cover exactly their words, and the text stays text", () => {
  const text = `<b a="1">Tom & 'Jerry'</b> &lt; fever`;
  const place = fc.integer({ min: 0, max: text.length });
  const span = fc.tuple(place, place).filter(([start, end]) => start < end);
  fc.assert(
    fc.property(fc.array(span, { maxLength: 6 }), (spans) => {
      const marks = spans.map(([start, end], index) => ({ start, end, classes: `m${index}` }));
      const fragment = parseFragment(String(html`${markedText(text, marks)}`));
      expect(textOf(fragment)).toBe(text);
      for (const { start, end, classes } of marks) {
        const covered = fragment.childNodes.filter((node) => node.attrs?.[0].value.split(" ").includes(classes));
        expect(covered.map(textOf).join("")).toBe(text.slice(start, end));
      }
    }),
    { seed: 1 },
  );
});

test("any window, from a day to centuries, gets a few ticks inside it that follow on from each other", () => {
  const length = fc.oneof(fc.nat(400), fc.nat(500_000));
  fc.assert(
    fc.property(fc.integer({ min: -30_000, max: 30_000 }), length, (first, days) => {
      const { at, ticks, from, to } = timeScale({ from: formatDay(first), to: formatDay(first + days) });
      expect([at(from), at(to, 1)]).toEqual([0, 100]);
      expect(ticks.length).toBeGreaterThanOrEqual(Math.min(days + 1, 2));
      expect(ticks.length).toBeLessThanOrEqual(10);
      ticks.forEach((tick, index) => {
        expect(tick.from >= from && tick.from <= to).toBe(true);
        if (index > 0) expect(at(tick.from)).toBe(at(ticks[index - 1].to, 1));
      });
    }),
    { seed: 1 },
  );
});
