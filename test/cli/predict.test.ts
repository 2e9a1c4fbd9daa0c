import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readAnafora } from "../../lib/annotations/anafora.ts";
import { packagePath } from "../../lib/packagePath.ts";
import { workspace } from "../support/cli.ts";
import { jsonl } from "../support/hospital.ts";

const { folder, run, write } = workspace();
const SUFFIX = ".Temporal-Relation.system.completed.xml";
const read = (path) => readFileSync(join(folder, path), "utf8");
const filesIn = (out) =>
  readdirSync(join(folder, out), { recursive: true })
    .filter((path) => /\.(xml|ann)$/.test(path))
    .sort();

test("offsets refer to the input file as it is, and the manifest gives the date", async () => {
  const text = "# History\r\n\r\n🙂 She had a **colonoscopy** two years ago.\r\n";
  write({ "in/a.md": text, "in/manifest.csv": "file,created_at\na.md,2021-06-15\n" });
  expect((await run("predict", "in", "--out", "out")).status).toBe(0);
  const { mentions } = readAnafora(read(`out/a/a${SUFFIX}`), text);
  expect(mentions.map(({ start, end, value }) => [text.slice(start, end), value])).toEqual([
    ["colonoscopy", undefined],
    ["two years ago", "2019"],
  ]);
});

test("a note_id stays inside the output folder, and overwrites no other", async () => {
  write({ "ids.jsonl": jsonl(...["../up", "same", "SAME"].map((note_id) => ({ note_id, text: "He has asthma." }))) });
  await run("predict", "ids.jsonl", "--out", "ids");
  expect(filesIn("ids")).toEqual(["SAME-2", "_._up", "same"].map((name) => `${name}/${name}${SUFFIX}`));
});

test("two workers write what one does", async () => {
  const notes = Array.from({ length: 250 }, (_, n) => ({ note_id: `n${n}`, text: `She had a fever in ${1750 + n}.` }));
  write({ "many.jsonl": jsonl(...notes) });
  for (const workers of ["1", "2"]) await run("predict", "many.jsonl", "--out", workers, "--workers", workers);
  const contents = (out) => filesIn(out).map((path) => [path, read(`${out}/${path}`)]);
  expect(contents("1")).toHaveLength(250);
  expect(contents("2")).toEqual(contents("1"));
});

test("--given keeps the labelled mentions, and fails a text that has none", async () => {
  write({ "given/a.txt": "Zzz then qqq.", "given/a.ann": "T1\tEVENT 4 8\tthen\n", "given/b.txt": "He has asthma." });
  const { status, stderr } = await run("predict", "given", "--given", "--out", "kept");
  expect(readAnafora(read(`kept/a/a${SUFFIX}`)).mentions).toMatchObject([{ start: 4, end: 8 }]);
  expect(status).toBe(1);
  expect(stderr).toContain("failed: b.txt: It has no label file");
});

test("a guideline gives brat and GEM", async () => {
  await run("predict", packagePath("examples/guidelines"), "--kind", "guidelines", "--out", "gem");
  expect(filesIn("gem")).toEqual(["postoperative-fever.ann", "postoperative-fever.gem.xml"]);
  expect(read("gem/postoperative-fever.gem.xml")).toContain("aztreonam");
});

test("a file that is no model is refused by name", async () => {
  write({ "broken.model": "not a model", "one.txt": "He has asthma." });
  const { status, stderr } = await run("predict", "one.txt", "--model", "broken.model", "--out", "none");
  expect(status).toBe(2);
  expect(stderr).toContain("broken.model is not a Chronoscope model");
});
