import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../../../lib/errors.ts";
import { outline, read } from "./outline.ts";

const [TABLE, DIRECTORY, DOCUMENT, PIECES, DATA] = [1, 2, 3, 11, 19].map((sector) => sector * 512);

/** The least that makes a Word 97 file: a container with three streams of eight sectors, and one piece of text. */
function doc(text, change = (_file) => {}) {
  const file = Buffer.alloc(27 * 512);
  const put = (at, ...numbers) => numbers.map((number, i) => file.writeInt32LE(number, at + 4 * i));
  file.write("d0cf11e0a1b11ae1", "hex");
  put(28, 0x9fffe, 6, 0, 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0);
  put(TABLE, -3, -2, 3, 4, 5, 6, 7, 8, 9, -2, 11, 12, 13, 14, 15, 16, 17, -2, 19, 20, 21, 22, 23, 24, 25, -2);
  const entries = [
    ["Root Entry", 5, -1, 1, -2, 0],
    ["WordDocument", 2, 2, -1, 2, 4096],
    ["0Table", 2, 3, -1, 10, 4096],
    ["Data", 2, -1, -1, 18, 4096],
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

const words = (...numbers) => Buffer.from(Uint16Array.from(numbers).buffer);

/** A file of runs, each with the bytes of its formatting, and with a form field's settings if it has any. */
function formatted(...runs) {
  return doc(runs.map(([text]) => text).join(""), (file) => {
    const page = DOCUMENT + 4 * 512;
    file.set(words(100, 0, 12, 0), DOCUMENT + 0xfa);
    file.writeInt32LE(4, PIECES + 108);
    file[page + 511] = runs.length;
    let position = 1024;
    for (const [i, [text, own = [], field]] of runs.entries()) {
      file.set(words(position, 0, position + 2 * text.length, 0), page + 4 * i);
      position += 2 * text.length;
      const properties = field ? [6, 8, 1, ...words(0x6a03, 256 * i, 0)] : own;
      file[page + 4 * (runs.length + 1) + i] = 64 + 8 * i;
      file.set([properties.length, ...properties], page + 128 + 16 * i);
      if (field) file.set(field, DATA + 256 * i + 0x44);
    }
  });
}

function field(name, result, byDefault, entries = []) {
  const list = entries.flatMap((entry) => [words(entry.length), Buffer.from(entry, "utf16le")]);
  const head = words(-1, -1, (entries.length > 0 ? 2 : 1) + 4 * result, 0, 0, 0, 0, byDefault);
  const settings = Buffer.concat([head, Buffer.alloc(20), words(-1, entries.length, 0), ...list]);
  return [[`\x13 ${name} `], ["\x01", [], settings], ["\x15"]];
}

it("drops what is deleted, struck out or hidden, and keeps other formatting", async () => {
  const file = formatted(
    ["She has "],
    ["gout ", [0, 8, 1]],
    ["pneumonia ", [0x37, 8, 1]],
    ["asthma", [0x40, 0x88, 1, 0]],
    [" and eczema", [0x3c, 8, 0x81]],
    ["."],
    [" Fever.\r", [0x53, 0x2a, 1]],
    ["No cough.\r", [0x37, 8, 0]],
  );
  expect((await read("doc", file)).text).toBe("She has asthma.\n\nNo cough.\n");
});

it("writes out check boxes and drop-downs", async () => {
  const file = formatted(
    ...field("FORMCHECKBOX", 0, 1),
    ["Diabetes\r"],
    ...field("FORMCHECKBOX", 25, 1),
    ["Asthma\rStroke:"],
    ...field("FORMDROPDOWN", 1, 0, ["Yes", "No"]),
    ["\r"],
  );
  expect((await read("doc", file)).text).toBe("☐ Diabetes\n\n☒ Asthma\n\nStroke: No\n");
});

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
