import { describe, expect, it } from "vitest";
import { formatOf, formatOfMediaType } from "../../../lib/documents/formats/formats.ts";
import { emphasised, outline, read } from "./outline.ts";

it("names the format of a path or a media type", () => {
  expect(["a/NOTE.TXT", "v1.2/ID001", "b.Md", "c.htm", "d.exe"].map(formatOf)).toEqual([
    "text",
    "text",
    "markdown",
    "html",
    undefined,
  ]);
  expect(["Text/Plain; charset=utf-8", "audio/mpeg"].map(formatOfMediaType)).toEqual(["text", undefined]);
});

describe("decoding", () => {
  const note = "Œdème à l’effort.\r\n5 €\r\n";
  const windows = Buffer.from("\x8cd\xe8me \xe0 l\x92effort.\r\n5 \x80\r\n", "latin1");

  it.each([
    ["UTF-8", Buffer.from(note), undefined],
    ["a UTF-8 mark", Buffer.from(`\ufeff${note}`), undefined],
    ["a UTF-16 mark, whatever is stated", Buffer.from(`\ufeff${note}`, "utf16le"), "windows-1252"],
    ["a stated encoding", windows, "windows-1252"],
  ])("follows %s and keeps line ends", async (_, bytes, encoding) => {
    expect((await read("text", bytes, { encoding })).text).toBe(note);
  });

  it.each([
    [windows, undefined, /not valid utf-8.*`encoding`/],
    [Buffer.from("\ufeffa\ud800b", "utf16le"), undefined, /`encoding`/],
    [note, "klingon", /`encoding` "klingon" is not known/],
    ["", undefined, /empty/],
    ["\ufeff \r\n", undefined, /empty/],
    ["a\0b", undefined, /binary/],
    [Buffer.from("7f454c46020101000000000d", "hex"), undefined, /binary/],
    ["a ".repeat(1_000_001), undefined, /limit of 2,000,000 characters/],
    [Buffer.alloc(9_000_000, "a"), undefined, /limit of 8 MB/],
  ])("refuses case %# by its cause", async (bytes, encoding, message) => {
    await expect(read("text", bytes, { encoding })).rejects.toThrow(message);
  });
});

describe("plain text", () => {
  const guideline = [
    "Gout",
    "====",
    "",
    "ACUTE ATTACK",
    "",
    "If pain is severe:",
    "1. Offer colchicine.",
    "   a) halve it in the old",
    "   b) stop on diarrhoea",
    "   Review in a week.",
    "2. Rest the joint.",
    "- with ice",
    "",
    "2.1 Relapse",
    "Start allopurinol.",
  ];

  it.each(["\n", "\r\n", "\r"])("finds headings and nested lists with line end %j", async (end) => {
    expect(outline(await read("text", guideline.join(end)))).toEqual([
      "H1 Gout",
      "H2 ACUTE ATTACK",
      "P0 If pain is severe:",
      "I1 Offer colchicine.",
      "I2 halve it in the old",
      "I2 stop on diarrhoea",
      "P1 Review in a week.",
      "I1 Rest the joint.",
      "I2 with ice",
      "H3 2.1 Relapse",
      "P0 Start allopurinol.",
    ]);
  });

  it("joins hard-wrapped lines, even before a capital or a number", async () => {
    const wrapped =
      "She came to the ward with a cough and was seen by\nDr Moss, who started antibiotics at once and sent\nher home with oral treatment on the morning of day\n12. She is well.";
    expect(outline(await read("text", `${wrapped}\nPlan: none.`))).toEqual([`P0 ${wrapped}`, "P0 Plan: none."]);
  });

  it("joins hard-wrapped capitals", async () => {
    const wrapped =
      "THE PATIENT WAS BROUGHT TO THE UNIT AFTER A FALL AT HOME AND WAS FOUND\nTO HAVE A BROKEN WRIST WHICH WAS SET IN PLASTER THE SAME EVENING BY THE\nSURGEON.";
    expect(outline(await read("text", wrapped))).toEqual([`P0 ${wrapped}`]);
  });

  it("keeps apart the lines of a form or of a list without bullets", async () => {
    const lines = ["Medication:", "aspirin 75 mg daily", "metformin 500 mg twice daily", "No fever"];
    expect(outline(await read("text", lines.join("\n")))).toEqual(lines.map((line) => `P0 ${line}`));
  });
});

describe("Markdown", () => {
  it("keeps the file as it is, and leaves markers out of spans", async () => {
    const text =
      "---\r\ntitle: x\r\n---\r\n# Gout 😀\r\n\r\n{{% box %}}\r\n**In the old**  \r\n\r\n- Offer *low* doses\r\n  1. at **night**\r\n\r\n  Review.\r\n\r\n| a | b |\r\n| - | - |\r\n";
    const document = await read("markdown", text);
    expect(document.text).toBe(text);
    expect(outline(document)).toEqual([
      "H1 Gout 😀",
      "H3 In the old",
      "I1 Offer *low* doses",
      "I2 at **night**",
      "P1 Review.",
      "T0 | a | b |\r\n| - | - |",
    ]);
    expect(emphasised(document)).toEqual(["bold In the old", "italic low", "bold night"]);
    expect(document.warnings).toEqual([expect.stringMatching(/^Table 1, at line 14 of the text, was not analysed/)]);
  });

  it("reads a long file as it reads each of its sections", async () => {
    const section =
      "## Dose\n\n1. If frail:\n   - halve it\n2. Else go on\nas before.\n\n```\n# no heading\n\n- no item\n```\n\n";
    const one = outline(await read("markdown", section));
    expect(outline(await read("markdown", section.repeat(200)))).toEqual(Array(200).fill(one).flat());
  });
});

describe.each(["text", "markdown"])("limits of %s", (format) => {
  it("reads a 1 MB note on one line", async () => {
    expect((await read(format, "The patient has a fever. ".repeat(40_000))).blocks).toHaveLength(1);
  });

  it("refuses a list nested 200 deep", async () => {
    const nested = Array.from({ length: 200 }, (_, depth) => `${"  ".repeat(depth)}- If so`).join("\n");
    await expect(read(format, nested)).rejects.toThrow("limit of 32 levels of nested lists");
  });
});

it.each([">".repeat(5000), `${"- ".repeat(5000)}a`, "*a ".repeat(5000), "[".repeat(5000), "a\n".repeat(6000)])(
  "refuses Markdown that would stall its parser, case %#",
  (text) => expect(read("markdown", text)).rejects.toThrow(/past the limit/),
);

it("blanks what Markdown strikes out, and keeps every offset", async () => {
  const kept = "\n\n~5 to ~10 mg ~~ daily ~~\n\n~~~\ncode\n~~~\n";
  const written = `She has ~~gout~~ asthma<del>, eczema</del>.\n\n~~Fever.~~${kept}`;
  const { text, blocks } = await read("markdown", Buffer.from(written));
  expect(text).toBe(`She has ${" ".repeat(8)} asthma${" ".repeat(19)}.\n\n${" ".repeat(10)}${kept}`);
  expect(blocks).toHaveLength(3);
});
