import fc from "fast-check";
import { expect, it } from "vitest";
import { emphasised, outline, read } from "./outline.ts";

const FONTS = String.raw`{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset204 Arial;}{\f2\fcharset2 Symbol;}{\f3\fcharset128 Gothic;}}`;
const rtf = (body) => read("rtf", String.raw`{\rtf1\ansi\ansicpg1252\deff0${FONTS}${body}}`);
const unicode = (text) =>
  text
    .split("")
    .map((unit) => `\\u${(unit.charCodeAt(0) << 16) >> 16}?`)
    .join("");

it.each([
  [String.raw`l\'92\'9cil`, "l’œil"],
  [String.raw`{\f1 \'e4\'e0} {\f3 \'93\'fa} {\f2 \'b3} 5`, "да 日 ≥ 5"],
  [unicode("fièvre 😀"), "fièvre 😀"],
  ["\\uc2\\u233\\'65\\'65t\\uc0\\u233 !", "été!"],
  [`a${unicode("\ud83d\0")}b`, "ab"],
  [String.raw`a{\*\unknown x}{\pict\bin2 }}}{\v hidden}{\field{\*\fldinst PAGE}{\fldrslt b}} \{c\}\\`, "ab {c}\\"],
  [String.raw`10{\super 9}/L\tab ok\emdash yes`, "10⁹/L ok—yes"],
])("decodes %s", async (body, text) => {
  expect((await rtf(body)).text).toBe(`${text}\n`);
});

it("keeps headings, lists, tables and the letterhead", async () => {
  const document = await rtf(String.raw`{\stylesheet{\s1 heading 1;}}{\header Seen 03/14/2026\par}
\pard\s1 Gout\par\pard{\b Plan}\par
\pard\li720\fi-360{\listtext 1.\tab}Offer {\i low} doses\par
\pard\li1440\fi-360{\listtext\f2\'b7\tab}at night\par
\trowd\pard\intbl Sodium\cell 140\cell\row\pard Signed`);
  expect(outline(document)).toEqual([
    "P0 Seen 03/14/2026",
    "H1 Gout",
    "H2 Plan",
    "I1 Offer low doses",
    "I2 at night",
    "T0 Sodium\t140",
    "P0 Signed",
  ]);
  expect(emphasised(document)).toEqual(["bold Plan", "italic low"]);
});

it("reads plain text that is only named .rtf", async () => {
  expect((await read("rtf", "No {fever}.\n")).text).toBe("No {fever}.\n");
});

it("refuses a file that is cut short or nested too deep", async () => {
  await expect(read("rtf", String.raw`{\rtf1 No fev`)).rejects.toThrow("broken");
  await expect(rtf("{".repeat(5000))).rejects.toThrow("256 levels");
});

it("reads back any word written as \\uN", async () => {
  const word = fc.stringMatching(/^[\p{L}\p{Emoji_Presentation}{}\\]{1,12}$/u);
  const property = fc.asyncProperty(word, async (text) => (await rtf(unicode(text))).text === `${text}\n`);
  await fc.assert(property, { seed: 1 });
});
