import { expect, test } from "vitest";
import { docTimeRelMacroF1, scoreNote, totalScores } from "../../../lib/timelines/scoring/scoreNote.ts";

const event = (start, properties) => ({ kind: "event", start, end: start + 1, ...properties });
const linked = (...links) => ({
  mentions: [0, 1, 2].map((start) => event(start)),
  links: links.map(([source, type, target]) => ({ source, type, target })),
});

test("a link that follows from gold is right, and gold that follows from the predictions is found", () => {
  const chain = linked([0, "CONTAINS", 1], [1, "CONTAINS", 2]);
  const shortcut = linked([0, "CONTAINS", 2]);
  expect(scoreNote(chain, shortcut).links).toEqual({ gold: 2, predicted: 1, correct: 1, found: 0 });
  expect(scoreNote(shortcut, chain).links).toEqual({ gold: 1, predicted: 2, correct: 0, found: 1 });
});

test("all links close together, and each type closes alone", () => {
  const counts = scoreNote(linked([0, "CONTAINS", 1], [0, "BEFORE", 2]), linked([1, "BEFORE", 2]));
  expect([counts.links.correct, counts["links:BEFORE"].correct]).toEqual([1, 0]);
});

test("a symmetric link counts once", () => {
  const counts = scoreNote(linked([0, "OVERLAP", 1], [1, "OVERLAP", 0]), linked([1, "OVERLAP", 0]));
  expect(counts.links).toEqual({ gold: 1, predicted: 1, correct: 1, found: 1 });
});

test("mentions match by span, and an unknown gold property is not scored", () => {
  const gold = [event(0, { docTimeRel: "BEFORE", polarity: "NEG" }), event(2, { docTimeRel: "AFTER" }), event(4)];
  const predicted = [0, 2, 4, 6].map((start) => event(start, { docTimeRel: "BEFORE", polarity: "NEG" }));
  const scores = totalScores([scoreNote({ mentions: gold, links: [] }, { mentions: predicted, links: [] })]);
  expect(scores.events).toMatchObject({ gold: 3, predicted: 4, correct: 3 });
  expect(scores.negated).toMatchObject({ gold: 1, predicted: 2, correct: 1 });
  expect(scores.docTimeRel).toMatchObject({ gold: 2, predicted: 3, correct: 1 });
  expect(docTimeRelMacroF1(scores)).toBeCloseTo(0.25);
});
