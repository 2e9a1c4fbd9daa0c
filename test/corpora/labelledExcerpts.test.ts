import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readDocument } from "../../lib/documents/readDocument.ts";
import { sha256 } from "../../lib/hashes.ts";
import { cutExcerpt, readLabelledExcerpts } from "../../models/labelledExcerpts.ts";

const data = process.env.CORPORA_DIR;

it("finds every excerpt, outside dev, with each segment in one block and each condition in use", async () => {
  const excerpts = await readLabelledExcerpts(data);
  expect(new Set(excerpts.map(({ language }) => language))).toEqual(new Set(["en", "fr"]));
  for (const { name, language, blocks, labels } of excerpts) {
    const inDev = (corpus) => existsSync(join(data, corpus, language, "dev", name.replace(/\d+$/, "md")));
    expect(["guidelines", "guidelines-2"].filter(inDev), name).toEqual([]);
    const astray = labels.segments.filter(({ start, end }) => !blocks.some((b) => b.start <= start && end <= b.end));
    expect(astray, name).toEqual([]);
    const conditions = labels.segments.flatMap(({ kind }, index) => (kind === "condition" ? [index] : []));
    expect(new Set(labels.edges.map(({ parent }) => parent)), name).toEqual(new Set(conditions));
  }
}, 300_000);

const hash = sha256("Iffebrile,admit.").slice(0, 16);
const labels = {
  name: "fever.1",
  original: "fever.md",
  length: 16,
  openingHash: hash,
  hash,
  segments: [
    ["c", 0, 9],
    ["r", 10, 16],
  ],
  edges: [[0, 1]],
};
const cutFrom = async (markdown) =>
  cutExcerpt(await readDocument({ format: "markdown", bytes: Buffer.from(markdown) }), labels, "en");

it("finds an excerpt that has moved and is spaced differently", async () => {
  const excerpt = await cutFrom("# Fever\n\nA preface.\n\nIf  febrile,\nadmit.\n\nThe end.");
  const words = ({ start, end }) => excerpt.text.slice(start, end);
  expect(excerpt.labels.segments.map(words)).toEqual(["If  febrile", "admit."]);
  expect(excerpt.blocks.map(words)).toEqual(["If  febrile,\nadmit."]);
});

it("names the file in which an excerpt's words have changed", async () => {
  await expect(cutFrom("If afebrile, admit.")).rejects.toThrow("fever.md no longer holds the labelled excerpt fever.1");
});
