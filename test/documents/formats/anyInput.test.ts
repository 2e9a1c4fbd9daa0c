import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../../../lib/errors.ts";
import { brokenPromise, read } from "./outline.ts";

const TEXT = [
  "fever",
  "If so",
  "PLAN",
  "é😀",
  " ",
  "  ",
  "\t",
  "\n",
  "\n\n",
  "\r\n",
  "\r",
  "- ",
  "• ",
  "1. ",
  "a) ",
  "2.1 Dose",
  ".",
  ":",
  "===",
  "# ",
  "\ufeff",
];
const PIECES = {
  text: TEXT,
  markdown: [...TEXT, "**", "*", "_", "> ", "```", "|", "| - |", "[a](b)", "<b>", "<!-- c -->", "---", "\\"],
  html: [
    ...TEXT,
    ..."p b /b i ul /ul ol li /li h2 /h2 table /table tr td br sup pre".split(" ").map((tag) => `<${tag}>`),
    "&#0;",
    "&#xd800;",
  ],
  rtf: [
    ...TEXT,
    "{",
    "}",
    "{}",
    "\\",
    ..."par |b |b0 |pard |intbl |cell |row |u233?|u-10179?|uc0 |uc-3 |'e9|'00|'z|bin3 |*|listtext |header |li-9 |outlinelevel1 |fs99 |ansicpg932 |ansicpg7 "
      .split("|")
      .map((word) => `\\${word}`),
  ],
};

it.each(Object.entries(PIECES))("gives sound offsets or a named error for any %s", async (format, pieces) => {
  const source = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((parts) => parts.join(""));
  const property = fc.asyncProperty(source, async (text) => {
    const result = await read(format, format === "rtf" ? `{\\rtf1 ${text}}}}}` : text).catch((error) => error);
    if (result instanceof Error) expect(result).toBeInstanceOf(InputError);
    else expect(brokenPromise(result)).toBeUndefined();
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

it("leaves no word of plain text outside a block", async () => {
  const source = fc
    .array(fc.constantFrom(...TEXT), { maxLength: 40, size: "max" })
    .map((parts) => `fever${parts.join("")}`);
  const property = fc.asyncProperty(source, async (written) => {
    const { text, blocks } = await read("text", written);
    const inBlocks = blocks.map(({ start, end }) => text.slice(start, end)).join(" ");
    expect(inBlocks.match(/fever|PLAN|Dose/g)).toEqual(text.match(/fever|PLAN|Dose/g));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
