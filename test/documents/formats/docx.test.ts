import { strToU8, zipSync } from "fflate";
import { expect, it } from "vitest";
import { emphasised, outline, read } from "./outline.ts";

const part = (xml) =>
  strToU8(`<w:part xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${xml}</w:part>`);
const docx = (parts) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [`word/${name}.xml`, part(xml)])));
const run = (text, properties = "") => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
const paragraph = (runs, properties = "") => `<w:p><w:pPr>${properties}</w:pPr>${runs}</w:p>`;
const item = (text, level) => paragraph(run(text), `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr>`);
const row = (...cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(run(cell))}</w:tc>`).join("")}</w:tr>`;

it("takes headings from styles and lists from numbering", async () => {
  const styles = `<w:style w:styleId="Titre2"><w:name w:val="heading 2"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>
    <w:style w:styleId="Own"><w:basedOn w:val="Titre2"/></w:style>
    <w:style w:styleId="Loop"><w:basedOn w:val="Loop"/><w:rPr><w:b/></w:rPr></w:style>`;
  const numbering = `<w:abstractNum w:abstractNumId="7"><w:lvl><w:lvlText w:val="%1."/></w:lvl>
    <w:lvl><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%2)"/></w:lvl></w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>`;
  const body = [
    paragraph(run("Gout"), '<w:pStyle w:val="Own"/>'),
    paragraph(run("In the old"), '<w:pStyle w:val="Loop"/>'),
    item("If the patient is frail:", 0),
    item("halve the dose", 1),
    item("watch the kidneys", 1),
    item("Rest the joint.", 0),
  ];
  const document = await read("docx", docx({ styles, numbering, document: body.join("") }));
  expect(outline(document)).toEqual([
    "H2 Gout",
    "H3 In the old",
    "I1 If the patient is frail:",
    "I2 halve the dose",
    "I2 watch the kidneys",
    "I1 Rest the joint.",
  ]);
  expect(document.text).toContain("  b) watch the kidneys\n2. Rest");
});

it("reads a letter's header, tables, symbols and insertions, but not its deletions", async () => {
  const sentence = `${run("Has ")}<w:del>${run("no ")}</w:del><w:ins>${run("fever", "<w:i/>")}</w:ins>${run(" ")}
    <w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>${run(" 39")}`;
  const header = paragraph(run("Date of service: 03/14/2026"));
  const document = await read(
    "docx",
    docx({
      header1: header,
      header2: header,
      document: `${paragraph(sentence)}<w:tbl>${row("Sodium", "140")}</w:tbl>`,
    }),
  );
  expect(outline(document)).toEqual(["P0 Date of service: 03/14/2026", "P0 Has fever ≥ 39", "T0 Sodium\t140"]);
  expect(emphasised(document)).toEqual(["italic fever"]);
});

it.each([
  ["broken", () => docx({ document: paragraph(run("a")) }).slice(0, 60)],
  ["broken", () => docx({ styles: "" })],
  ["broken", () => docx({ document: paragraph(run("&outside;")) })],
  ["encrypted", () => Buffer.concat([Buffer.from("d0cf11e0", "hex"), Buffer.from("EncryptedPackage", "utf16le")])],
  [".doc file is broken", () => Buffer.from("d0cf11e0a1b11ae1", "hex")],
  ["empty", () => docx({ document: paragraph("") })],
  ["levels of nested markup", () => docx({ document: "<w:sdt>".repeat(5000) + "</w:sdt>".repeat(5000) })],
  ["bytes once unpacked", () => zipSync({ "word/document.xml": new Uint8Array(33_000_000) }, { level: 1 })],
])("refuses a file with: %s", (cause, build) => expect(read("docx", build())).rejects.toThrow(cause));
