import { expect, test } from "vitest";
import { chosenPeriod, windowOf } from "../../lib/viewer/chart/period.ts";
import { timeScale } from "../../lib/viewer/chart/timeScale.ts";
import { factsTrack } from "../../lib/viewer/chart/track.ts";
import { comparable } from "../../lib/viewer/chart/valueChart.ts";
import { factLines, openingLines } from "../../lib/viewer/record/factLines.ts";
import { whenOf } from "../../lib/viewer/record/factWords.ts";
import { wordTest } from "../../lib/viewer/wordSearch.ts";

const between = (first, last = first) => ({ first, last });

const fact = (changes) => ({
  eventIds: ["e"],
  domain: "drug",
  conceptId: "C",
  polarity: "POS",
  modality: "ACTUAL",
  subject: "PATIENT",
  planned: false,
  side: null,
  amount: null,
  bestDate: null,
  endDate: null,
  ongoing: false,
  startsWithin: between(null),
  endsWithin: between(null),
  firstMentioned: "2024-01-03",
  lastMentioned: "2024-01-08",
  ...changes,
});

const STARTED = { bestDate: "2024-01-02", dateBasis: "stated", datePrecision: "day" };

test.each([
  [
    "started and stopped",
    { ...STARTED, endDate: "2024-01-05", endsWithin: between("2024-01-05") },
    [2, 5],
    "until 5 Jan 2024",
  ],
  [
    "stopped in a month",
    { ...STARTED, endDate: "2024-01-09", endsWithin: between("2024-01-02", "2024-01-31") },
    [2, 9],
    "until Jan 2024",
  ],
  ["still taken", { ...STARTED, ongoing: true }, [2, 8], "since 2 Jan 2024"],
  ["taken, with no start", { ongoing: true }, [3, 8], "noted 8 Jan 2024"],
  ["given once, and told later", STARTED, undefined, "2 Jan 2024"],
  [
    "denied at two visits",
    { ...STARTED, dateBasis: "document", polarity: "NEG", endsWithin: between("2024-01-08", null) },
    undefined,
    "noted 8 Jan 2024",
  ],
  ["taken at some time in the past", {}, undefined, "undated"],
])("a drug that was %s has a bar over no day that the notes do not give", (_, changes, days, words) => {
  const drawn = String(factsTrack([fact(changes)], timeScale({ from: "2024-01-01", to: "2024-01-10" }), true));
  const [x, width] = /class="course" x="([\d.]+)%" width="([\d.]+)%"/.exec(drawn)?.slice(1).map(Number) ?? [];
  expect(x && [x, x + width].map((place) => Math.ceil(place / 10))).toEqual(days);
  expect(whenOf(fact(changes))).toBe(words);
});

test("values in different units never share a chart", () => {
  const charted = (...units) =>
    comparable(units.map((unit) => ({ bestDate: "2024-01-01", value: 1, unit }))).map(({ unit }) => unit);
  expect(charted("kg", null, "kg")).toEqual(["kg", null, "kg"]);
  expect(charted("[lb_av]", "kg", null, "kg")).toEqual(["kg", "kg"]);
});

test("a line joins neither two sides nor a denial with what happened", () => {
  const facts = [{}, {}, { side: "left" }, { polarity: "NEG" }, { planned: true }, { subject: "OTHER" }].map(fact);
  expect(factLines(facts, null).map((line) => line.facts.length)).toEqual([2, 1, 1, 1, 1]);
});

test("a large record opens with something of each domain, and with what is told lately", () => {
  const many = Array.from({ length: 300 }, (_, n) =>
    fact({ domain: "condition", conceptId: `C${n}`, lastMentioned: `${1700 + n}-01-01` }),
  );
  const opening = [
    ...openingLines(factLines([...many, fact({ domain: "allergy" }), fact({ domain: "visit" })], "2024-01-08")),
  ];
  expect(opening.length).toBeLessThan(20);
  expect(new Set(opening.map(({ domain }) => domain))).toEqual(new Set(["condition", "allergy", "visit"]));
  expect(opening[0].latest.conceptId).toBe("C299");
});

test("a period with one side reaches to the end of the record", () => {
  const window = (query) => windowOf(chosenPeriod(new URLSearchParams(query)), ["2001-01-01", "2030-01-01"], []);
  expect(window("from=2010-01-01")).toEqual({ from: "2010-01-01", to: expect.stringMatching(/^203/) });
  expect(window("to=2010-01-01")).toEqual({ from: expect.stringMatching(/^2000/), to: "2010-01-01" });
});

test.each([
  ["chemo", "Neoadjuvant chemotherapy", true],
  ["pains CHEST", "chest pain", true],
  ["fievre", "Fièvres", true],
  ["боль", "Боль", true],
  ["therapy", "chemotherapy", false],
  ["chest fever", "chest pain", false],
])("a search for %s in %s is %s", (words, text, expected) => {
  expect(wordTest(words)(text)).toBe(expected);
});
