import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { informationGain, learnTree } from "../../lib/learning/c45.ts";
import { parseTree, printTree } from "../../lib/learning/c45Text.ts";
import { leafOf, logOdds, pathOf } from "../../lib/learning/c45Tree.ts";

const attributes = [{ name: "sky", values: ["clear", "grey", "wet"] }, { name: "wind" }];
const vocabulary = { attributes, classes: ["stay", "sail"] };
const cases = (...groups) =>
  groups.flatMap(([count, sky, wind, positive]) => Array(count).fill({ values: [sky, wind], positive }));
const sailing = cases(
  [6, 0, 3, true],
  [6, 0, 9, true],
  [5, 1, 3, true],
  [5, 1, 9, false],
  [4, 2, 3, false],
  [4, 2, 9, false],
);
const SAILING = `sky = clear: sail (12)
sky = grey
|   wind <= 3: sail (5)
|   wind > 3: stay (5)
sky = wet: stay (8)
`;

describe("learning", () => {
  test("splits on nominal and numeric attributes, at a value that occurs", () => {
    expect(printTree(learnTree(sailing, attributes), vocabulary)).toBe(SAILING);
  });

  test("information gain is the entropy that a test removes", () => {
    const even = cases([4, 0, 1, true], [4, 1, 1, false]);
    expect([0, 1].map((attribute) => informationGain(even, attributes, attribute))).toEqual([1, 0]);
  });

  test("gain ratio prefers two branches to many that tell as much", () => {
    const rows = Array.from({ length: 24 }, (_, at) => ({ values: [at % 6, at % 2], positive: at % 2 === 1 }));
    const many = [
      { name: "die", values: [..."123456"] },
      { name: "coin", values: ["heads", "tails"] },
    ];
    expect(learnTree(rows, many).attribute).toBe(1);
  });

  test("a split that only fits noise is pruned", () => {
    const noisy = cases([10, 0, 1, true], [4, 0, 1, false], [2, 1, 1, true], [3, 1, 1, false]);
    expect(learnTree(noisy, attributes)).toEqual({ positive: true, cases: 19, errors: 7 });
  });

  test("a case has a path and odds", () => {
    const tree = learnTree(sailing, attributes);
    expect(pathOf(tree, [1, 7], attributes)).toEqual(["sky = grey", "wind > 3"]);
    expect(logOdds(leafOf(tree, [1, 7]))).toBeCloseTo(-Math.log(6));
  });
});

describe("the tree file", () => {
  test("any learned tree is read back as it was", () => {
    const row = fc.record({ values: fc.tuple(fc.nat(2), fc.integer({ min: -5, max: 5 })), positive: fc.boolean() });
    const property = fc.property(fc.array(row, { maxLength: 80, size: "max" }), (rows) => {
      const tree = learnTree(rows, attributes);
      expect(parseTree(printTree(tree, vocabulary), vocabulary, "tree.txt")).toEqual(tree);
    });
    fc.assert(property, { seed: 1 });
  });

  test("comments, case, spacing, order of branches and line ends do not matter", () => {
    const typed =
      "\uFEFF# mine\r\nSky=wet : Stay (8)\r\n\r\nsky = grey\r\n|\twind>3: stay(5) # gusts\r\n| wind<=3:sail (5/0)\r\nsky = clear: sail (12)";
    expect(parseTree(typed, vocabulary, "tree.txt")).toEqual(parseTree(SAILING, vocabulary, "tree.txt"));
  });

  test.each([
    ["wind <= 3: sail (5)", "tide <= 3: sail", 'line 3: there is no cue named "tide"'],
    ["sky = wet", "sky = foggy", 'line 5: write "sky =" and one of: clear, grey, wet'],
    ["sky = wet: stay (8)", "", 'line 1: the branch "sky = wet" is missing'],
    ["sky = wet", "sky = clear", "line 5: this branch is given twice"],
    ["wind > 3", "wind > 4", "line 4: this branch must test the same cue and threshold as line 3"],
    ["wind > 3", "wind = 3", 'line 4: write "wind <=" or "wind >" and a number'],
    ["stay (8)", "swim", 'line 5: after the colon, write "sail" or "stay"'],
    ["stay (8)", "stay (8/7)", "line 5: a leaf cannot be wrong on more than half"],
    [": stay (8)", "", "line 5: this branch needs a decision"],
    ["|   wind > 3", "|   |   wind > 3", 'line 4: expected at most 1 "|"'],
  ])("%s changed to %s is refused with its line", (from, to, message) => {
    expect(() => parseTree(SAILING.replace(from, to), vocabulary, "tree.txt")).toThrow(`tree.txt, ${message}`);
  });

  test("an empty file is refused", () => {
    expect(() => parseTree("# nothing\n", vocabulary, "tree.txt")).toThrow("holds no decision tree");
  });
});
