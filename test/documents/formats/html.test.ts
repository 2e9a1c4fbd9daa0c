import { expect, it } from "vitest";
import { emphasised, outline, read } from "./outline.ts";

const ADVICE = "Offer colchicine to every adult who has an acute attack of gout.";

it("keeps headings, lists and emphasis, and drops what is not the page's text", async () => {
  const document = await read(
    "html",
    `<title>x</title><nav>Home</nav><footer><a>1</a><a>2</a><a>3</a></footer><div class="top breadcrumb">A</div><script>a()</script><p hidden>B</p>
     <h1>Gout</h1><p><b><u>Attack</u></b><p><strong>In the old</strong>
     <ol start=4><li><p>If <em>frail</em>:<ul><li>halve &amp;
       watch</ul><p>Review.<li>Count 10<sup>9</sup>/L</li><ul><li>twice</ul></ol>Seen<br>Signed`,
  );
  expect(outline(document)).toEqual([
    "H1 Gout",
    "H2 Attack",
    "H3 In the old",
    "I1 If frail:",
    "I2 halve & watch",
    "P1 Review.",
    "I1 Count 10⁹/L",
    "I2 twice",
    "P0 Seen",
    "P0 Signed",
  ]);
  expect(document.text).toContain("4. If frail:\n  - halve");
  expect(emphasised(document)).toContain("italic frail");
});

it("leaves a bold item that opens a list as an item", async () => {
  const document = await read("html", "<p><b>• Do not offer:</b><p>– aspirin to an adult who has an attack of gout");
  expect(outline(document)).toEqual(["I1 Do not offer:", "I2 aspirin to an adult who has an attack of gout"]);
});

it("keeps the text of a table, and names it without quoting it", async () => {
  const document = await read("html", "<table><tr><th>Date<th>Test<tr><td>03/01/2026<td>CT</table>");
  expect(outline(document)).toEqual(["T0 Date\tTest\n03/01/2026\tCT"]);
  expect(document.warnings).toEqual([
    "Table 1, at line 1 of the text, was not analysed by row and column; the text of the cells is kept",
  ]);
});

it("reads boxes as running text, with the grade beside them as a label", async () => {
  const document = await read(
    "html",
    `<table><tr><td>Do not:<ul><li>wait</table><table><tr><td>${ADVICE}<td>IIa<td>B</table>`,
  );
  expect(outline(document)).toEqual(["P0 Do not:", "I1 wait", `P0 ${ADVICE}`]);
  expect(document.blocks.map(({ label }) => label)).toEqual([undefined, undefined, "IIa B"]);
  expect(document.warnings).toEqual([]);
});

it("follows the declared encoding, and refuses what does not decode", async () => {
  const page = (head) => Buffer.from(`${head}<p>l\x92\x9cil`, "latin1");
  expect((await read("html", page('<meta charset="windows-1252">'))).text).toBe("l’œil\n");
  await expect(read("html", page(""))).rejects.toThrow("`encoding`");
});

it.each([
  ["<script>a()</script>", /empty/],
  [`${"<div>".repeat(5000)}a`, /256 levels of nested markup/],
  ["<ul><li>a".repeat(40), /32 levels of nested lists/],
  [`<a ${"b ".repeat(5000)}>`, /attributes in a tag/],
])("refuses case %# by its cause", (html, message) => expect(read("html", html)).rejects.toThrow(message));
