import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { outline, read } from "./outline.ts";

// A made-up letter printed at 200 dpi and coded as a fax: a page in English, then one in French.
const sample = (name) => readFileSync(new URL(`scans/${name}`, import.meta.url));
const SENTENCE = "She had a myocardial infarction in 2015 and has been taking aspirin 81 mg daily since then.";

it("reads each page of a fax in its own language, and says that it is a scan", async () => {
  const { text, warnings } = await read("image", sample("fax.tif"));
  expect(text).toContain(`I saw her today. ${SENTENCE}`);
  expect(text).toContain("à l'hôpital en février 2018.");
  expect(warnings[0]).toMatch(/pages 1, 2 was read from a scan by OCR. Check its amounts/);
});

it("reads a PDF that was scanned on its side", async () => {
  const lines = outline(await read("pdf", sample("sideways.pdf")));
  expect(lines).toContain("H1 HISTORY OF PRESENT ILLNESS");
  expect(lines).toContain("I1 Start metformin 500 mg.");
});

const png = (side) => {
  const header = Buffer.from("89504e470d0a1a0a0000000d4948445200000000000000000100000000", "hex");
  for (const at of [16, 20]) header.writeUInt32BE(side, at);
  return header;
};

it.each([
  ["is not PNG, JPEG", "text"],
  ["cannot be decoded", png(100)],
  ["limit of 40,000,000 pixels", png(50_000)],
  ["cut short", sample("fax.tif").subarray(0, 500)],
  ["limit of 30 scanned pages", Buffer.from("49492a0008000000000008000000", "hex")],
])("refuses a picture with: %s", (cause, bytes) => expect(read("image", bytes)).rejects.toThrow(cause));
