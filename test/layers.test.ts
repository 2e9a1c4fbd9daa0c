import { expect, test } from "vitest";
import { breaches } from "./support/layers.ts";

test.each([
  ["lib/store/a.ts", 'import type { B } from "../pipeline/b.ts";', /layer above/],
  ["lib/terminology/a.ts", 'await import("../timelines/b.ts");', /layer above/],
  ["lib/errors.ts", 'import "./language/b.ts";', /layer above/],
  ["lib/exports/a.ts", 'import { open } from "node:fs";', /pure/],
  ["lib/timelines/a.ts", "const today = new Date();", /clock/],
  ["lib/pipeline/a.ts", 'import { sql } from "drizzle-orm";', /only lib\/store/],
  ["lib/cli/a.ts", 'import { b } from "../../bench/b.ts";', /outside lib/],
  ["lib/annex/a.ts", "", /no place/],
])("%s may not hold: %s", (path, source, message) => {
  expect(breaches(path, source)).toEqual([expect.stringMatching(message)]);
});

test("imports may point down and sideways", () => {
  expect(breaches("lib/guidelines/a.ts", 'import "../timelines/b.ts";\nimport "../hashes.ts";')).toEqual([]);
});
