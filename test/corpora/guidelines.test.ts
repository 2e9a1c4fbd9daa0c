import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { XmlDocument, XsdValidator } from "libxml2-wasm";
import { expect, test } from "vitest";
import { formatOf } from "../../lib/documents/formats/formats.ts";
import { readDocument } from "../../lib/documents/readDocument.ts";
import { writeGem } from "../../lib/exports/writeGem.ts";
import { extractScopeTree } from "../../lib/guidelines/extractScopeTree.ts";
import { agreement } from "../../lib/guidelines/outline/outline.ts";
import { detectLanguage } from "../../lib/language/detectLanguage.ts";
import { readGuidelines } from "../../models/rebuildGuidelines.ts";
import { marked, modelsFor, recommendationsOf } from "../guidelines/guidelineFixtures.ts";

const data = process.env.CORPORA_DIR;
const originals = join(data, "guidelines", "originals");
const excerpts = [
  ...(await readGuidelines(data, "guidelines", "train")),
  ...(await readGuidelines(data, "guidelines", "dev")),
];
const validator = XsdValidator.fromDoc(
  XmlDocument.fromBuffer(readFileSync(join(data, "gem", "gem-iii-structure.xsd"))),
);

const letters = (text) =>
  text
    .normalize("NFKD")
    .replace(/[^a-z]/gi, "")
    .toLowerCase();
const isRecommendation = ({ kind }) => kind === "recommendation";

/** The labelled recommendations that share half their union with a predicted one, counting letters alone. */
function shareFoundAgain(excerpt, text, tree) {
  const before = [0];
  for (let at = 0; at < text.length; at++) before.push(before[at] + letters(text[at]).length);
  const predicted = tree.segments
    .filter(isRecommendation)
    .map(({ start, end }) => ({ start: before[start], end: before[end] }));
  const whole = letters(text);
  const labelled = excerpt.labels.segments
    .filter(isRecommendation)
    .map(({ start, end }) => letters(excerpt.text.slice(start, end)));
  const found = labelled.filter((words) => {
    const places = [...whole.matchAll(new RegExp(words.slice(0, 40), "g"))].map(({ index }) => ({
      start: index,
      end: index + words.length,
    }));
    return places.some((place) => predicted.some((span) => agreement(span, place) >= 0.5));
  });
  return found.length / labelled.length;
}

test.each(readdirSync(originals))("%s gives valid GEM, with the recommendations of its excerpt", async (file) => {
  const document = await readDocument({ format: formatOf(file), bytes: readFileSync(join(originals, file)) });
  const language = detectLanguage(document.text);
  const tree = extractScopeTree({ ...document, language }, modelsFor(language));
  expect(tree.segments.filter(isRecommendation).length).toBeGreaterThan(5);
  const gem = XmlDocument.fromString(writeGem(file, document.text, tree));
  expect(() => validator.validate(gem)).not.toThrow();
  gem.dispose();

  const excerpt = excerpts.find(({ name }) => name === parse(file).name.replace("_excerpt", "_synthese"));
  if (excerpt) expect(shareFoundAgain(excerpt, document.text, tree)).toBeGreaterThanOrEqual(0.8);
});

test("NICE CG90, whole", async () => {
  const bytes = readFileSync(join(originals, "nice_cg90_depression.pdf"));
  const document = await readDocument({ format: "pdf", bytes });
  const { segments, population } = extractScopeTree({ ...document, language: "en" }, modelsFor("en"));
  const advice = segments
    .filter(isRecommendation)
    .map((node) => ({ ...node, words: document.text.slice(node.start, node.end) }));
  expect(population.text).toBe("Depression in adults");
  // The notices end on page 2, and the box of definitions is on page 12.
  expect(advice.filter(({ page, words }) => page <= 2 || /Fewer than 5 symptoms/.test(words))).toEqual([]);
  expect(advice.filter(({ conditions }) => conditions.includes("Severe depression"))).toEqual([]);

  // 1.9.1.6 runs over a page and ends in a list, and 1.9.1.7 is no item of that list.
  expect(advice.filter(({ words }) => /should be\s+regularly re-evaluated/.test(words))).toHaveLength(1);
  const next = advice.find(({ words }) => words.includes("should remain on this combination"));
  expect(next.leadIn).toBeNull();
  expect(next.logic).not.toContain("long-term maintenance");

  const [summary, main] = advice.filter(({ words }) => words === "consider them");
  expect(main.logic).toContain("a past history of moderate or severe depression OR ");
  expect(segments[summary.repeats].start).toBe(main.start);
  const against = advice.filter(({ words }) => words.startsWith("Do not use antidepressants routinely"));
  expect(against.map(({ logic }) => /past history/.test(logic))).toEqual([false, false]);
});

/** The paper's text sets conditions between J and Kcond1, and recommendations between [ and ]rec1. */
function figure1() {
  const paper = readFileSync(join(data, "..", "papers", "guideline-condition-scope.txt"), "utf8");
  const figure = paper
    .slice(paper.indexOf("JChez"), paper.indexOf("Figure 1:"))
    .replaceAll("-\n", "")
    .replaceAll("\n", " ");
  return figure
    .replace(/\bJ/g, "{")
    .replace(/Kcond\d/g, "}")
    .replace(/rec\d/g, "")
    .replace(",[", ", [")
    .trim();
}

test.each([true, false])("the paper's Figure 1, with segments given: %s", (given) => {
  const { guideline, segments } = marked(figure1(), "fr");
  const conditions = segments
    .filter(({ kind }) => kind === "condition")
    .map(({ start, end }) => guideline.text.slice(start, end).replace(" (...)", ""));
  const numbered = (words) => conditions.indexOf(words.replace(" (...)", "")) + 1;
  const found = recommendationsOf(figure1(), { language: "fr", given });
  expect(found.map((node) => node.conditions.map(numbered))).toEqual([[1, 2], [1, 2], [1], [1, 3], [4]]);
});
