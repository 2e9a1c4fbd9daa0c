import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  bratConfiguration,
  readGuidelineBrat,
  readNoteBrat,
  writeGuidelineBrat,
  writeNoteBrat,
} from "../../lib/annotations/brat.ts";
import { InputError } from "../../lib/errors.ts";
import { labelledNotes, labelledWords } from "./labelledTexts.ts";

describe("guidelines", () => {
  const text = "😀 If it hurts,\r\nrest.";
  const labels = {
    segments: [
      { kind: "condition", start: 3, end: 14 },
      { kind: "recommendation", start: 9, end: 21 },
    ],
    edges: [{ parent: 0, child: 1 }],
  };
  const ann =
    "T1\tCondition 2 13\tIf it hurts\nT2\tRecommendation 8 14;16 20\thurts, rest\nR1\tGoverns Arg1:T1 Arg2:T2\n";

  it("counts code points in the file, and writes a fragment for each line", () => {
    expect(writeGuidelineBrat(text, labels)).toBe(ann);
    expect(readGuidelineBrat(ann, text)).toEqual(labels);
  });

  it("reads lines in any order, and passes over what it has no use for", () => {
    const lines = [...ann.split("\n").reverse(), "T3\tDrug 2 4\tIf", "#1\tAnnotatorNotes T1\tunsure"];
    expect(readGuidelineBrat(lines.join("\r\n"), text)).toEqual(labels);
  });

  it("reads back any labels that it wrote", () => {
    fc.assert(
      fc.property(labelledWords, ({ text, spans, pairs }) => {
        const segments = spans.map((span) => ({ kind: span.start % 2 ? "condition" : "recommendation", ...span }));
        const written = { segments, edges: pairs.map(([parent, child]) => ({ parent, child })) };
        expect(readGuidelineBrat(writeGuidelineBrat(text, written), text)).toEqual(written);
      }),
      { seed: 1 },
    );
  });

  it.each([
    [ann, text.replace("\r\n", "\n"), /line 2 .*would fit with CRLF/],
    [ann, text.replace("hurts", "aches"), /line 1 quotes other words .* offset 2\. Send the text exactly/],
    [`${ann}R2\tGoverns Arg1:T1 Arg2:T9`, text, /line 4 refers to a label that is not in the file/],
    [`${ann}T1\tCondition 2 4\tIf`, text, /same id/],
    ["T1\tCondition 4 2\tIf", text, /line 1 needs two whole offsets/],
    ["it hurts", text, /line 1 is not in brat's format/],
  ])("refuses labels by their place, and quotes no text (%#)", (given, against, message) => {
    expect(() => readGuidelineBrat(given, against)).toThrow(message);
    expect(() => readGuidelineBrat(given, against)).not.toThrow(/hurts|aches/);
  });
});

describe("notes", () => {
  it("reads attributes, values, and events that stand for their trigger", () => {
    const ann = [
      "T1\tEvent 0 5\tCough",
      "E1\tEvent:T1",
      "T2\tTIMEX3 12 17\tMarch",
      "T3\tBodyPart 6 11\tsince",
      "A1\tDocTimeRel E1 before_overlap",
      "#1\tAnnotatorNotes T2\tchecked, Value: 2019-03",
      "R1\tAFTER Arg1:E1 Arg2:T2",
      "R2\tLocatedIn Arg1:E1 Arg2:T3",
    ];
    expect(readNoteBrat(ann.join("\n"), "Cough since March")).toEqual({
      mentions: [
        { kind: "event", start: 0, end: 5, docTimeRel: "BEFORE/OVERLAP" },
        { kind: "time", start: 12, end: 17, value: "2019-03" },
      ],
      links: [{ source: 1, type: "BEFORE", target: 0 }],
    });
  });

  it("reads back any labels that it wrote, using only what its annotation.conf declares", () => {
    const declared = new Set(bratConfiguration("notes").split(/[\s:|,]+/));
    fc.assert(
      fc.property(labelledNotes, ({ text, labels }) => {
        const ann = writeNoteBrat(text, labels);
        expect(readNoteBrat(ann, text)).toEqual(labels);
        const used = [...ann.matchAll(/^[TRA]\d+\t(\S+)(?: T\d+ (\S+))?/gm)].flatMap((match) => match.slice(1));
        expect(used.filter((word) => word && !declared.has(word))).toEqual([]);
      }),
      { seed: 2 },
    );
  });

  it("gives labels inside the text, or a named error, for any damaged file", () => {
    const damage = fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom("", "\t", "\n", ";", " ", "9", "-1", "T1", "😀"));
    fc.assert(
      fc.property(labelledNotes, damage, ({ text, labels }, [at, length, inserted]) => {
        const ann = writeNoteBrat(text, labels);
        const start = at % ann.length;
        let read = labels;
        try {
          read = readNoteBrat(ann.slice(0, start) + inserted + ann.slice(start + length), text);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
        expect(read.mentions.every(({ start, end }) => start >= 0 && start < end && end <= text.length)).toBe(true);
        expect(read.links.every(({ source, target }) => read.mentions[source] && read.mentions[target])).toBe(true);
      }),
      { seed: 3, numRuns: 500 },
    );
  });
});
