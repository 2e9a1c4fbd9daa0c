import { describe, expect, test } from "vitest";
import { writeGem } from "../../lib/exports/writeGem.ts";
import { scopeTreeFromLabels } from "../../lib/guidelines/scopeTreeFromLabels.ts";
import { countScopes, scopeFigures } from "../../lib/guidelines/scoreScopes.ts";
import { marked, modelsFor } from "./guidelineFixtures.ts";

const edgesOf = (pairs) => pairs.map(([parent, child]) => ({ parent, child }));

function treeOf(source, ...pairs) {
  const { guideline, segments } = marked(source);
  const tree = scopeTreeFromLabels(guideline, { segments, edges: edgesOf(pairs) }, modelsFor("en"));
  return { ...tree, last: tree.segments.at(-1), gem: writeGem("A & B", guideline.text, tree) };
}

describe("a tree from labels", () => {
  test("a cycle is broken, and the dropped link is named", () => {
    const { last, warnings } = treeOf("{a} {b} [act]", [1, 0], [0, 1], [1, 2]);
    expect(last.logic).toBe("a AND b");
    expect(warnings).toEqual([
      "The link Governs from line 1, column 3 to line 1, column 1 closes a cycle, and is not shown",
    ]);
  });

  test("alternatives of unequal length keep their own chains", () => {
    const { last } = treeOf("{top} {a} {b} {c} [act]", [0, 1], [0, 2], [2, 3], [1, 4], [3, 4]);
    expect(last).toMatchObject({ conditions: ["top", "a", "b", "c"], logic: "top AND (a OR (b AND c))" });
  });

  test("a condition that two branches half share is repeated", () => {
    expect(treeOf("{a} {b} {c} {d} [act]", [0, 2], [1, 2], [1, 3], [2, 4], [3, 4]).last.logic).toBe(
      "((a OR b) AND c) OR (b AND d)",
    );
  });

  test("forty alternatives in a row name each condition once", () => {
    const layers = [...Array(40).keys()];
    const pairs = layers.flatMap((layer) =>
      [0, 1].flatMap((a) => [2, 3].map((b) => [2 * layer + a, Math.min(80, 2 * layer + b)])),
    );
    const { last } = treeOf(`${layers.map((layer) => `{a${layer}} {b${layer}}`).join(" ")} [act]`, ...pairs);
    expect(last.logic).toBe(layers.map((layer) => `(a${layer} OR b${layer})`).join(" AND "));
  });

  test("a chain past the limit is refused", () => {
    const pairs = [...Array(300).keys()].map((at) => [at, at + 1]);
    expect(() => treeOf(`${"{c} ".repeat(300)}[act]`, ...pairs)).toThrow("more than 256 conditions above it");
  });
});

describe("GEM", () => {
  test("a conditional repeats inherited conditions, and its action is unbroken", () => {
    const { gem } = treeOf("{In adults}, [give iron {if Hb < 10} for a **month**] (grade B).", [0, 2], [2, 1]);
    expect(gem.replace(/\n */g, "")).toContain(
      '<Conditional id="r1-conditional"><DecisionVariable id="r1-variable1">In adults</DecisionVariable>' +
        '<DecisionVariable id="r1-variable2">if Hb &lt; 10</DecisionVariable>' +
        '<Action id="r1-action">give iron if Hb &lt; 10 for a month</Action>' +
        "<RecommendationStrength><RecommendationStrengthCode>grade B</RecommendationStrengthCode></RecommendationStrength>" +
        "<Logic>IF In adults AND if Hb &lt; 10 THEN give iron if Hb &lt; 10 for a month</Logic></Conditional>",
    );
  });

  test("an imperative keeps its lead-in and its quality of evidence", () => {
    const { gem } = treeOf("Do not offer:\n\n- [codeine] (Level of Evidence: C)");
    expect(gem).toContain('<Directive id="r1-directive">Do not offer: codeine</Directive>');
    expect(gem).toContain("<EvidenceQualityDescription>Level of Evidence: C<");
  });

  test("markup and characters that XML forbids stay text", () => {
    const { gem } = treeOf("[use </Directive> \u0001 2*3 mg]");
    expect(gem).toContain("<GuidelineTitle>A &amp; B<");
    expect(gem).toContain(">use &lt;/Directive&gt; \uFFFD 2*3 mg<");
  });
});

test("segments match at half their union, and links count every condition above", () => {
  const gold = {
    ...marked("{aaaa} {bbbb} [cccccccc] [dddddddd]"),
    edges: edgesOf([
      [0, 1],
      [1, 2],
      [0, 3],
    ]),
  };
  const predicted = {
    ...marked("{aaaa} {b}bbb [cccc]cccc [dddddddd]"),
    edges: edgesOf([
      [0, 1],
      [1, 2],
      [0, 3],
    ]),
  };
  const counts = countScopes(gold, predicted);
  expect(counts).toEqual({
    conditions: { gold: 2, predicted: 2, correct: 1 },
    recommendations: { gold: 2, predicted: 2, correct: 2 },
    links: { gold: 3, predicted: 3, correct: 2 },
    exact: 1,
  });
  expect(scopeFigures([counts, countScopes(gold, gold)]).exact).toBe(0.75);
});
