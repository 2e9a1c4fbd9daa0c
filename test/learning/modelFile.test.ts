import fc from "fast-check";
import { expect, test } from "vitest";
import { ModelFileError } from "../../lib/errors.ts";
import { decodeModelFile, encodeModelFile, readingModel } from "../../lib/learning/modelFile.ts";
import { decodeWeights } from "../../lib/learning/weightsFile.ts";

const header = { kind: "notes", language: "en" };
const file = encodeModelFile({ header, sections: { a: Uint8Array.of(1, 2, 3), b: Uint8Array.of(4) } });
const seeded = { seed: 1, numRuns: 300 };

test("any sections come back as they were, and their order does not change the bytes", () => {
  const property = fc.property(fc.dictionary(fc.stringMatching(/^[a-zé.]{1,8}$/), fc.uint8Array()), (sections) => {
    const bytes = encodeModelFile({ header, sections });
    expect(decodeModelFile(bytes, "m")).toEqual({ header, sections });
    expect(encodeModelFile({ header, sections: Object.fromEntries(Object.entries(sections).reverse()) })).toEqual(
      bytes,
    );
  });
  fc.assert(property, seeded);
});

test("a file with a byte changed, cut short or made of noise is refused by name", () => {
  const changed = fc
    .tuple(fc.nat(file.length - 1), fc.integer({ min: 1, max: 255 }))
    .map(([at, bits]) => file.map((byte, i) => (i === at ? byte ^ bits : byte)));
  const cut = fc.nat(file.length - 1).map((length) => file.subarray(0, length));
  const property = fc.property(fc.oneof(changed, cut, fc.uint8Array()), (bytes) => {
    expect(() => decodeModelFile(bytes, "site.model")).toThrow(ModelFileError);
    expect(() => decodeModelFile(bytes, "site.model")).toThrow(/^site\.model /);
  });
  fc.assert(property, seeded);
});

test("a newer format, another kind and a malformed section each say what is wrong", () => {
  const newer = file.map((byte, i) => (i === 12 ? byte + 1 : byte));
  expect(() => decodeModelFile(newer, "m")).toThrow(/newer format.*upgrade/);
  expect(() => decodeModelFile(file, "m", "guidelines")).toThrow(
    "m is a notes model, but a guidelines model is needed",
  );
  expect(() => readingModel("m", () => decodeWeights(Uint8Array.of(2, 5)))).toThrow(/^m is corrupt/);
});
