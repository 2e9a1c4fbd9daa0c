import { expect, test } from "vitest";
import { isWithin } from "../../../lib/timelines/scoring/labelledDates.ts";
import { scoreFacts } from "../../../lib/timelines/scoring/scoreFacts.ts";

const text = "Chest pain since May. No fever. Hgb 9,1. Seen.";
const at = (word) => ({ start: text.indexOf(word), end: text.indexOf(word) + word.length });
const label = (word, domain, name, rest) => ({
  kind: "event",
  ...at(word),
  domain,
  name,
  docTimeRel: "OVERLAP",
  ...rest,
});
const row = (word, domain, rest) => ({
  eventId: word,
  ...at(word),
  text: word,
  phrase: word,
  domain,
  happened: true,
  ...rest,
});

test("scores what SQL gives against labelled facts", () => {
  const mentions = [
    label("pain", "condition", "chest pain", { starts: "2021-05" }),
    label("fever", "condition", "fever", { polarity: "NEG" }),
    label("Hgb", "measurement", "hemoglobin", { amount: "9.1 g/dL" }),
  ];
  const note = { text, patientId: "p", createdAt: "2021-06-15", labels: { mentions } };
  const rows = [
    row("Chest", "condition", { phrase: "Chest pain" }),
    row("fever", "condition", { bestDate: "2021-06-15" }),
    row("Hgb", "drug", { amount: "9,1", bestDate: "2020-01-01" }),
    row("Seen", "visit", {}),
  ];
  const merged = { patientId: "p", eventIds: ["Chest"], domain: "condition", happened: true, bestDate: "2021-05-16" };
  const found = new Map([
    ["chest pain", [merged]],
    ["fever", [{ ...merged, eventIds: ["fever"] }]],
  ]);
  const questions = ["chest pain", "fever"].map((term) => ({ term, domain: "condition", names: new RegExp(term) }));
  const scores = scoreFacts([note], { mentions: [rows], facts: [merged], found }, questions);

  expect(Object.fromEntries(Object.entries(scores).map(([name, { count, of }]) => [name, `${count}/${of}`]))).toEqual({
    "fact precision": "2/4",
    "fact recall": "2/2",
    "non-facts kept out": "0/1",
    domain: "2/3",
    "found by name": "2/3",
    "amount precision": "1/1",
    "amount recall": "1/1",
    "date precision": "0/1",
    "date recall": "1/1",
    "cohort precision": "1/2",
    "cohort recall": "1/1",
  });
});

test.each([
  ["2007-10-31", "2007-10", true],
  ["2007-11-01", "2007-10", false],
  ["2007-10-15", "~2007-10-08", true],
  ["2007-10-16", "~2007-10-08", false],
  ["2007-11-30", "2007-10..2007-11", true],
  ["2007-11-30", "last year", false],
])("%s within %s is %s", (day, when, expected) => expect(isWithin(day, when)).toBe(expected));
