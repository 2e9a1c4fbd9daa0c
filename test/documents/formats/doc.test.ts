import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../../../lib/errors.ts";
import { outline, read } from "./outline.ts";

const [TABLE, DIRECTORY, DOCUMENT, PIECES] = [1, 2, 3, 11].map((sector) => sector * 512);

/** The least that makes a Word 97 file: a container with two streams of eight sectors, and one piece of text. */
function doc(text, change = (_file) => {}) {
  const file = Buffer.alloc(19 * 512);
  const put = (at, ...numbers) => numbers.map((number, i) => file.writeInt32LE(number, at + 4 * i));
  file.write("d0cf11e0a1b11ae1", "hex");
  put(28, 0x9fffe, 6, 0, 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0);
  put(TABLE, -3, -2, 3, 4, 5, 6, 7, 8, 9, -2, 11, 12, 13, 14, 15, 16, 17, -2);
  const entries = [
    ["Root Entry", 5, -1, 1, -2, 0],
    ["WordDocument", 2, 2, -1, 2, 4096],
    ["0Table", 2, -1, -1, 10, 4096],
  ];
  for (const [i, [name, type, sibling, child, sector, size]] of entries.entries()) {
    const at = DIRECTORY + 128 * i;
    put(at + 64, file.write(name, at, "utf16le") + 2 + (type << 16), -1, sibling, child);
    put(at + 116, sector, size);
  }
  put(DOCUMENT, 0xc1a5ec);
  put(DOCUMENT + 0x4c, text.length);
  file.write(text, DOCUMENT + 1024, "utf16le");
  file[PIECES] = 2;
  put(PIECES + 1, 16, 0, text.length, 1024 << 16);
  change(file);
  return file;
}

it("reads the text as written, with its headings and lists", async () => {
  expect(outline(await read("doc", doc("HISTORY\rL’œdème – gone.\r- aspirin\r")))).toEqual([
    "H1 HISTORY",
    "P0 L’œdème – gone.",
    "I1 aspirin",
  ]);
});

it.each([
  ["encrypted", doc("A", (file) => file.writeUInt16LE(0x100, DOCUMENT + 10))],
  ["check boxes", doc("\x13 FORMCHECKBOX \x15 Diabetes")],
  ["broken", doc("A").subarray(0, 2000)],
  ["broken", doc("A", (file) => file.writeInt32LE(2, TABLE + 4 * 9))],
])("refuses a file with: %s", (cause, bytes) => expect(read("doc", bytes)).rejects.toThrow(cause));

it("gives text or a named error for any damaged byte", async () => {
  const place = fc.tuple(fc.constantFrom(0, TABLE, DIRECTORY, DOCUMENT, PIECES), fc.nat(380));
  const property = fc.asyncProperty(place, fc.nat(255), async ([start, offset], byte) => {
    const result = await read(
      "doc",
      doc("No fever.\r", (file) => file.writeUInt8(byte, start + offset)),
    ).catch((error) => error);
    expect(result instanceof InputError || typeof result.text === "string").toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
