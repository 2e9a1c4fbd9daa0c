import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { describe, expect, it } from "vitest";
import { formatOf } from "../../lib/documents/formats/formats.ts";
import { brokenPromise, outline, read } from "../documents/formats/outline.ts";

const data = (...path) => join(process.env.CORPORA_DIR, ...path);
const letters = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\P{L}+/gu, " ")
    .trim();

const originals = new Map();
for (const file of readdirSync(data("guidelines/originals"))) {
  originals.set(file, await read(formatOf(file), readFileSync(data("guidelines/originals", file))));
}
const original = (start) => [...originals].find(([file]) => file.startsWith(start))[1];

describe.each([...originals.keys()])("%s", (file) => {
  const document = originals.get(file);
  const labels = ["en/train", "en/dev", "fr/train", "fr/dev"]
    .map((part) => data("guidelines", part, `${parse(file).name}.ann`))
    .find(existsSync);

  it("has headings and sound offsets", () => {
    expect(brokenPromise(document)).toBeUndefined();
    expect(document.blocks.filter(({ kind }) => kind === "heading").length).toBeGreaterThan(3);
  });

  if (!labels) return;
  it("holds the recommendations of its excerpt, each unbroken in one block", () => {
    const blocks = document.blocks
      .filter(({ kind }) => kind !== "table")
      .map(({ start, end }) => letters(document.text.slice(start, end)));
    const labelled = [...readFileSync(labels, "utf8").matchAll(/\tRecommendation [^\t]+\t(.+)/g)].map((match) =>
      letters(match[1]),
    );
    const found = labelled.filter((words) => blocks.some((block) => block.includes(words)));
    expect(found.length / labelled.length).toBeGreaterThanOrEqual(0.95);
  });
});

it.each(["nih_1998", "nih_2004", "nice", "has_2013", "has_2017"])("drops the contents and references of %s", (name) => {
  const { text } = original(name);
  expect(text).not.toMatch(/(?:\. ?){6}\s*\d+$/m);
  expect(text.match(/\b(?:19|20)\d\d;\d+:\d+/g)?.length ?? 0).toBeLessThan(20);
});

it("drops running headers, nests picture bullets and labels graded boxes", () => {
  expect(original("nice").text).not.toMatch(/Page \d+/);
  expect(outline(original("nice")).filter((block) => block.startsWith("I2")).length).toBeGreaterThan(100);
  expect(original("has_2013").text).not.toContain("HAS / Service");
  expect(
    new Set(original("has_2015_transfusion_plaquettes_synthese").blocks.flatMap(({ label }) => label ?? [])),
  ).toEqual(new Set(["A", "B", "C", "AE"]));
});

it.each(readdirSync(data("formats/rtf")))("reads %s", async (file) => {
  // Two of these are plain text under another name, and one of the two is not UTF-8.
  const { text } = await read("rtf", readFileSync(data("formats/rtf", file)), { encoding: "windows-1252" });
  expect(text).toMatch(/^Case description/);
  expect(text).not.toMatch(/[\\{}\ufffd]/);
});
