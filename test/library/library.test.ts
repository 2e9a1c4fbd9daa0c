import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { extractGuideline, extractTimeline, InputError, readDocument } from "../../lib/index.ts";
import { packagePath } from "../../lib/packagePath.ts";
import { LIBRARY_EXAMPLES } from "../support/libraryExamples.ts";
import { folderWith } from "../support/scratch.ts";

test("the manual's examples print what they say", () => {
  expect(LIBRARY_EXAMPLES.length).toBeGreaterThan(3);
  const blocks = LIBRARY_EXAMPLES.map(
    ({ code }) => `{${code.replace(/import (.*) from (.*);/, "const $1 = await import($2);")}}`,
  );
  const options = { cwd: packagePath(), encoding: "utf8", input: blocks.join("\n") };
  expect(execFileSync(process.execPath, ["--input-type=module"], options)).toBe(
    LIBRARY_EXAMPLES.map(({ prints }) => prints).join(""),
  );
});

test("it imports no database or AWS code", () => {
  const options = { bundle: true, write: false, metafile: true, packages: "external", format: "esm", platform: "node" };
  const { inputs } = buildSync({ ...options, entryPoints: [packagePath("lib/index.ts")] }).metafile;
  const imported = Object.values(inputs).flatMap(({ imports }) =>
    imports.filter((each) => !each.external || !each.path.startsWith(".")).map(({ path }) => path),
  );
  expect(imported).toContain("zod");
  expect(imported.filter((path) => /lib\/store|drizzle|^pg$|pglite|aws/.test(path))).toEqual([]);
});

test("offsets count UTF-16 units, and a byte order mark counts too", async () => {
  const text = "\ufeff🙂🙂 She had a colonoscopy in 2015.";
  const { events, times, links } = await extractTimeline({ text, language: "en" });
  const cut = [...events, ...times].map(({ startOffset, endOffset }) => text.slice(startOffset, endOffset));
  expect(cut).toEqual(["colonoscopy", "2015"]);
  expect(times[0].period).toEqual({ first: "2015-01-01", last: "2015-12-31" });
  expect(links).toMatchObject([{ sourceText: "2015", type: "CONTAINS", targetId: events[0].eventId }]);
});

test("a file is read from its path, in its encoding", async () => {
  const path = join(folderWith({ "a.txt": Buffer.from("Opérée hier.", "latin1") }), "a.txt");
  expect((await readDocument(path, { encoding: "latin1" })).text).toBe("Opérée hier.");
  await expect(readDocument(path)).rejects.toThrow(/encoding/);
});

const bytes = Buffer.from("text\nA\nB");
test.each([
  [() => extractTimeline("She has asthma."), /Pass an object/],
  [() => extractTimeline({}), /`text`/],
  [() => extractTimeline({ text: " " }), /empty/],
  [() => extractTimeline({ text: "a".repeat(2_000_001) }), /limit/],
  [() => extractTimeline({ text: "A", createdAt: new Date(0) }), /`createdAt`.*string/],
  [() => extractTimeline({ text: "A", createdAt: "03/04/2021" }), /`dateOrder`/],
  [() => extractTimeline({ text: "A", language: "de" }), /German/],
  [() => extractGuideline({ text: "A", blocks: [{ kind: "paragraph", start: 0, end: 9 }] }), /`blocks`/],
  [() => readDocument(bytes), /bytes, name/],
  [() => readDocument({ bytes }), /`name`/],
  [() => readDocument({ bytes, format: "xyz" }), /`format`/],
  [() => readDocument({ bytes, name: "a.csv" }), /several documents/],
])("bad input is refused by its cause (%#)", async (call, cause) => {
  const error = await call().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(cause);
});
