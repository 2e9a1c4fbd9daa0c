import { describe, expect, it } from "vitest";
import { LANGUAGES } from "../../lib/language/languages.ts";
import { parseMarkedNotes, readMarkedNotes } from "../../models/markedNotes.ts";

const parse = (body) => parseMarkedNotes(`=== one 2024-03-14 dmy\n${body}\n`, "en")[0];

describe("marked notes", () => {
  it("takes the marks out of the text and returns them as labels", () => {
    const { text, labels, createdAt, dateOrder } = parse("Cough{C in1 bf2} for [3 days]{dur1}. L'ECG{A-^@p2}.");
    expect([text, createdAt, dateOrder]).toEqual(["Cough for 3 days. L'ECG.", "2024-03-14", "dmy"]);
    expect(labels.mentions.map(({ start, end }) => text.slice(start, end))).toEqual(["Cough", "3 days", "ECG"]);
    expect(labels.mentions).toMatchObject([
      { docTimeRel: "BEFORE/OVERLAP", polarity: "POS", modality: "ACTUAL", subject: "PATIENT" },
      { kind: "time", class: "DURATION" },
      { docTimeRel: "AFTER", polarity: "NEG", modality: "HYPOTHETICAL", subject: "OTHER", domain: "procedure" },
    ]);
    expect(labels.links).toEqual([
      { source: 1, type: "CONTAINS", target: 0 },
      { source: 0, type: "BEFORE", target: 2 },
    ]);
  });

  it.each([
    ["cough{X}", "Note one: {X} is not a label"],
    ["cough{C in4}", "in4 points to no other mention"],
    ["cough{C1} fever{O1}", "two mentions have the number 1"],
    ["for [3 days{dur}", "is incomplete"],
    ["cough{C}\n=== undated", 'Expected "=== NAME YYYY-MM-DD"'],
  ])("refuses %j", (body, message) => {
    expect(() => parse(body)).toThrow(message);
  });

  it.each(LANGUAGES)("reads the %s training notes, each under its own name", (language) => {
    const names = readMarkedNotes(language).map(({ name }) => name);
    expect(names.length).toBeGreaterThan(0);
    expect(new Set(names).size).toBe(names.length);
  });
});
