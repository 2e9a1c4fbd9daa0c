import { expect, test } from "vitest";
import { partIdOf } from "../../lib/hashes.ts";
import { hashText, mix } from "../../lib/learning/hash.ts";
import { patientTombstone } from "../../lib/store/erasure/tombstones.ts";
import { documentIdOf, entryIdOf } from "../../lib/store/ids.ts";

// Users' databases and model files are keyed by these values, so a change to any of them needs a migration.

test("ids and tombstones keep their values", () => {
  const batch = { institution: "north", kind: "notes", batch: "b" };
  expect(entryIdOf(batch, "a.txt")).toBe("dbd36752-a4fc-88e3-8eb0-dc01aa000000");
  expect(partIdOf(documentIdOf(batch, "a.txt", "n1"), 0)).toBe("803adf02-8725-8a57-8f86-6e11d2000001");
  expect(patientTombstone("north", "p1")).toBe("f1c0e456dbaab2c6bd6c9a575f839d264785170e6406d9ac40cc79c2f9ee2cb2");
});

test("feature hashes keep their values", () => {
  expect([hashText("fièvre"), mix(1, 2)]).toEqual([556824519, -86652362]);
});
