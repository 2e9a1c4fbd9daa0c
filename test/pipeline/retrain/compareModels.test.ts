import { expect, test } from "vitest";
import { compareModels } from "../../../lib/pipeline/retrain/compareModels.ts";

const right = (correct, of = 10) => ({ gold: of, predicted: of, correct });
const documents = (...scores) => scores.map((correct) => ({ events: right(correct) }));
const each = (counts) => Array.from({ length: 8 }, () => counts);

test("a small gain in every document is favoured, however much the documents differ", () => {
  const verdict = compareModels(documents(2, 10, 3, 9, 5, 7), documents(1, 9, 2, 8, 4, 6));
  expect(verdict).toMatchObject({ favoured: true, confidence: 1, falls: [], documents: 6 });
  expect(verdict.figures.events.candidate).toBeCloseTo(0.6);
  expect(verdict.figures.events.active).toBeCloseTo(0.5);
});

test("a larger gain from one lucky document is not", () => {
  const verdict = compareModels(documents(10, 0, 0, 0, 0, 0, 0, 0), documents(0, 0, 0, 0, 0, 0, 0, 0));
  expect(verdict.favoured).toBe(false);
  expect(verdict.confidence).toBeCloseTo(1 - (7 / 8) ** 8, 1);
});

test("an equal model is not favoured, and the same counts give the same verdict", () => {
  expect(compareModels(documents(5, 6), documents(5, 6))).toMatchObject({ favoured: false, confidence: 0 });
  const compare = () => compareModels(documents(5, 7, 2, 9), documents(6, 5, 3, 7));
  expect(compare()).toEqual(compare());
});

test("a figure that falls is named although the others gain more", () => {
  const verdict = compareModels(each({ a: right(10), b: right(8) }), each({ a: right(2), b: right(9) }));
  expect(verdict).toMatchObject({ favoured: true, falls: ["b"] });
});

test("one more mistake is no clear fall, but a collapse within one document is", () => {
  expect(compareModels(documents(9, 10, 10), documents(10, 10, 10)).falls).toEqual([]);
  expect(compareModels(documents(0, 10, 10), documents(10, 10, 10)).falls).toEqual(["events"]);
});

test("a guard can fall but cannot earn a promotion, and an unlabelled layer does not count", () => {
  const [high, low] = [9, 5].map((correct) => each({ a: right(5), guard: right(correct), links: undefined }));
  expect(compareModels(high, low, ["guard"]).favoured).toBe(false);
  expect(compareModels(low, high, ["guard"]).falls).toEqual(["guard"]);
  expect(Object.keys(compareModels(low, high).figures)).toEqual(["overall", "a", "guard"]);
});
