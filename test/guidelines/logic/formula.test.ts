import fc from "fast-check";
import { expect, test } from "vitest";
import { planDefinition } from "../../../lib/exports/fhir/planDefinition.ts";
import { writeGem } from "../../../lib/exports/writeGem.ts";
import { foldFormula, PLAIN_NOTATION, writeFormula } from "../../../lib/guidelines/logic/formula.ts";
import { restoreFormulas } from "../../../lib/guidelines/logic/restoreFormulas.ts";
import { scopeTreeFromLabels } from "../../../lib/guidelines/scopeTreeFromLabels.ts";
import { drawTree } from "../../../lib/viewer/guidelines/drawTree.ts";
import { marked, modelsFor } from "../guidelineFixtures.ts";

/** `edges` are [parent, child], by the order of the marks. Without them, every condition governs the recommendation. */
function treeOf(source, language = "en", edges?) {
  const { guideline, segments } = marked(source, language);
  const advice = segments.findIndex(({ kind }) => kind === "recommendation");
  const pairs = edges ?? [...segments.keys()].filter((at) => at !== advice).map((at) => [at, advice]);
  const labels = { segments, edges: pairs.map(([parent, child]) => ({ parent, child })) };
  const tree = scopeTreeFromLabels(guideline, labels, modelsFor(language));
  const wordsOf = (at) => guideline.text.slice(segments[at].start, segments[at].end);
  return { guideline, tree, node: tree.segments[advice], wordsOf };
}

function formulaIn(...given) {
  const { node, wordsOf } = treeOf(...given);
  return writeFormula(node.formula, { ...PLAIN_NOTATION, condition: wordsOf });
}

const LIST = "\n\n- {fever}\n- {vomiting}";

test.each([
  ["en", "[Discharge is recommended] in the absence of:"],
  ["en", "[Offer ibuprofen] unless the patient has:"],
  ["en", "[Offer ibuprofen], except in people with:"],
  ["en", "[Discharge the child] if none of the following apply:"],
  ["en", "[Discharge the child] if she does not have:"],
  ["en", "[Offer home care] to people who do not have any of the following:"],
  ["en", "[Offer home care] to patients without:"],
  ["en", "[Offer home care] when there is no evidence of:"],
  ["en", "[Offer home care] unless one of these warning features is present as follows:"],
  ["fr", "[La sortie est recommandée] en l'absence de :"],
  ["fr", "[Proposer un AINS], sauf en cas de :"],
  ["fr", "[La sortie est possible] si aucun des critères suivants n'est présent :"],
  ["fr", "[La sortie est possible] si le patient ne présente pas de :"],
])("%s: %s denies its list", (language, lead) =>
  expect(formulaIn(lead + LIST, language)).toBe("NOT (fever OR vomiting)"),
);

test.each([
  ["en", "[Do not offer ibuprofen] to people with:"],
  ["en", "[Ibuprofen is not recommended] in patients with:"],
  ["en", "[Aspirin is not] for people with:"],
  ["en", "Unless contraindicated, [offer fluids] to people with:"],
  ["en", "[Admit] people without a carer who have:"],
  ["fr", "[La sortie n'est pas recommandée] en cas de :"],
])("%s: %s does not", (language, lead) => expect(formulaIn(lead + LIST, language)).toBe("fever OR vomiting"));

test("items joined by 'and' are each absent after 'without', but only not all present after 'unless'", () => {
  const chain = [
    [1, 2],
    [2, 0],
  ];
  expect(formulaIn(`[Discharge] patients without:${LIST}`, "en", chain)).toBe("NOT (fever OR vomiting)");
  expect(formulaIn(`[Discharge] unless there is:${LIST}`, "en", chain)).toBe("NOT (fever AND vomiting)");
});

test("a denial covers its list's own sublists, and no condition outside it", () => {
  const source =
    "{In adults}, [offer naproxen] unless they have:\n\n- {an ulcer}\n- {kidney disease} with:\n  - {proteinuria}";
  const edges = [
    [0, 2],
    [0, 3],
    [3, 4],
    [2, 1],
    [4, 1],
  ];
  expect(formulaIn(source, "en", edges)).toBe("In adults AND NOT (an ulcer OR (kidney disease AND proteinuria))");
});

test("a lead-in that is labelled as a condition is not tested twice", () => {
  const edges = [
    [1, 2],
    [1, 3],
    [2, 0],
    [3, 0],
  ];
  expect(formulaIn(`[Offer naproxen] {unless the patient has}:${LIST}`, "en", edges)).toBe("NOT (fever OR vomiting)");
});

test("a tree stored without formulas gets the same ones from its logic", () => {
  const { tree } = treeOf(`{In adults}, [discharge is advised] in the absence of:${LIST}`, "en", [
    [0, 2],
    [0, 3],
    [2, 1],
    [3, 1],
  ]);
  expect(restoreFormulas(tree.segments, tree.edges)[1]).toEqual({
    and: [{ condition: 0 }, { not: { or: [{ condition: 2 }, { condition: 3 }] } }],
  });
});

const SIGNS = ["fever", "cough", "rash", "asthma", "gout"];
const LEADS = ["in the absence of", "unless there is", "in case of"];

/** Some conditions, then a list; each condition is under some earlier ones, and the advice under those with no child. */
const guidelines = fc
  .tuple(fc.nat(2), fc.constantFrom(...LEADS), fc.array(fc.nat(15), { minLength: 5, maxLength: 5 }))
  .map(([outer, lead, masks]) => {
    const opening = SIGNS.slice(0, outer).map((sign) => `With {${sign}}, `);
    const items = SIGNS.slice(outer).map((sign) => `- {${sign}}`);
    const indexOf = (n) => (n < outer ? n : n + 1);
    const links = masks.flatMap((mask, child) =>
      [...SIGNS.keys()].filter((n) => n < child && mask & (1 << n)).map((n) => [n, child]),
    );
    const last = [...SIGNS.keys()].filter((n) => !links.some(([parent]) => parent === n));
    const edges = [...links.map((link) => link.map(indexOf)), ...last.map((n) => [indexOf(n), outer])];
    return treeOf(`${opening.join("")}[rest is advised] ${lead}:\n\n${items.join("\n")}`, "en", edges);
  });

function evaluate(written, holds) {
  const code = written
    .replace(/in the absence of|unless there is|\bnot\b/gi, "!")
    .replace(/\band\b/gi, "&&")
    .replace(/\bor\b/gi, "||")
    .replace(/"?([a-z]+)"?/g, (_, sign) => holds(sign));
  return new Function(`return ${code}`)();
}

/** Reads the page as a person would: by its group titles and its words. */
function writtenOnPage(page) {
  const open = [[]];
  for (const [, title, sign, end] of page.matchAll(/<b>(.+?)<\/b>|lang="en">(\w+)<\/a>|(<\/section>)/g)) {
    if (title) open.push([title]);
    else if (sign) open.at(-1).push(sign);
    else if (end) {
      const [name, ...parts] = open.pop();
      open.at(-1).push(`${/^No/.test(name) ? "not " : ""}(${parts.join(/^All/.test(name) ? " and " : " or ")})`);
    }
  }
  return open[0].join(" and ");
}

const testsIn = ([action]) =>
  action.condition ? [`(${action.condition[0].expression.expression})`, ...testsIn(action.action)] : [];

test("the formula, `logic`, GEM, FHIR and the viewer have the same truth table", () => {
  const agree = ({ guideline, tree, node, wordsOf }) => {
    const stored = { ...guideline, documentId: "d", name: "g" };
    const written = [
      node.logic,
      /<Logic>IF (.+) THEN/.exec(writeGem("g", guideline.text, tree))[1],
      testsIn(planDefinition("g", stored, tree).action).join(" and "),
      writtenOnPage(String(drawTree(stored, tree))),
    ];
    for (let row = 0; row < 2 ** SIGNS.length; row++) {
      const holds = (sign) => (row & (1 << SIGNS.indexOf(sign))) > 0;
      const expected = foldFormula(node.formula, {
        and: (parts) => parts.every(Boolean),
        or: (parts) => parts.some(Boolean),
        not: (part) => !part,
        condition: (at) => holds(wordsOf(at)),
      });
      expect(written.map((text) => evaluate(text, holds))).toEqual(written.map(() => expected));
    }
  };
  fc.assert(fc.property(guidelines, agree), { seed: 1, numRuns: 80 });
});
