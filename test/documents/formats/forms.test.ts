import { strToU8, zipSync } from "fflate";
import { expect, it } from "vitest";
import { extractTimeline } from "../../../lib/index.ts";
import { read } from "./outline.ts";

const docx = (body, files = {}) =>
  zipSync(
    Object.fromEntries(
      Object.entries({ "word/document.xml": `<w:body>${body}</w:body>`, ...files }).map(([name, text]) => [
        name,
        strToU8(text),
      ]),
    ),
  );
const p = (...runs) => `<w:p>${runs.map((run) => (run.startsWith("<") ? run : r(run))).join("")}</w:p>`;
const r = (text, look = "") => `<w:r><w:rPr>${look}</w:rPr><w:t>${text}</w:t></w:r>`;
const mark = (type, inner = "") => `<w:r><w:fldChar w:fldCharType="${type}">${inner}</w:fldChar></w:r>`;
const legacy = (settings, result = "") =>
  mark("begin", `<w:ffData>${settings}</w:ffData>`) + mark("separate") + r(result) + mark("end");
const control = (settings, shown) =>
  `<w:sdt><w:sdtPr>${settings}</w:sdtPr><w:sdtContent>${r(shown)}</w:sdtContent></w:sdt>`;
const tick = (state) => control(`<w14:checkbox><w14:checked w14:val="${state}"/></w14:checkbox>`, "?");
const sign = (code) => `<w:r><w:sym w:font="Wingdings" w:char="${code}"/></w:r>`;
const list = (index) =>
  legacy(`<w:ddList><w:result w:val="${index}"/><w:listEntry w:val="Yes"/><w:listEntry w:val="No"/></w:ddList>`, "Yes");
const item = (id, text) => `<w:p><w:pPr><w:numPr><w:numId w:val="${id}"/></w:numPr></w:pPr>${r(text)}</w:p>`;
const bullets = ["\uf0a8", "\uf0fe"].map(
  (bullet, id) =>
    `<w:abstractNum w:abstractNumId="${id}"><w:lvl><w:lvlText w:val="${bullet}"/><w:rPr><w:rFonts w:ascii="Wingdings"/></w:rPr></w:lvl></w:abstractNum><w:num w:numId="${id}"><w:abstractNumId w:val="${id}"/></w:num>`,
);

const rtf = (body) => `{\\rtf1{\\fonttbl{\\f0 Arial;}{\\f1\\fcharset2 Wingdings;}}${body}}`;
const field = (code, settings, result = "") =>
  `{\\field{\\*\\fldinst ${code} {\\*\\formfield{${settings}}}}{\\fldrslt ${result}}}`;
const rtfList = (index) =>
  field("FORMDROPDOWN", `\\fftype2\\ffres${index}\\ffdefres0{\\*\\ffl Yes}{\\*\\ffl No}`, "Yes");
const symbol = (code) => `{\\field{\\*\\fldinst SYMBOL ${code} \\\\f "Wingdings" \\\\s 10}{\\fldrslt\\f1}}`;

const [OFF, ON] = ['<input type="checkbox">', "<input type=CHECKBOX checked>"];
const table = (...rows) => `<table>${rows.map((cells) => `<tr><td>${cells.join("<td>")}`).join("")}</table>`;

const BOXES = "☐ Diabetes ☒ Asthma";
const ANSWERS = "Diabetes: No Asthma: Yes";

const FORMS = [
  ["docx", docx(p(tick(0), "Diabetes") + p(tick(1), "Asthma")), BOXES],
  ["docx", docx(p("Diabetes: ", tick(0), " Asthma: ", tick(1))), BOXES],
  [
    "docx",
    docx(
      p(
        legacy('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'),
        "Diabetes",
        legacy("<w:checkBox><w:checked/></w:checkBox>"),
        "Asthma",
      ),
    ),
    BOXES,
  ],
  ["docx", docx(p(sign("F06F"), "Diabetes") + p(sign("F0FD"), "Asthma")), BOXES],
  [
    "docx",
    docx(item(0, "Diabetes") + item(1, "Asthma"), { "word/numbering.xml": `<n>${bullets.join("")}</n>` }),
    BOXES,
  ],
  ["docx", docx(p("[ ] Diabetes") + p("[X] Asthma")), BOXES],
  ["docx", docx(p("Diabetes: ", list(1)) + p("Asthma: ", list(0))), ANSWERS],
  [
    "docx",
    docx(
      p("Diabetes: ", control("<w:showingPlcHdr/><w:dropDownList/>", "Choose an item.")) +
        p("Asthma: ", control("<w:dropDownList/>", "Yes")),
    ),
    "☐ Diabetes Asthma: Yes",
  ],
  [
    "rtf",
    rtf(
      `${field("FORMCHECKBOX", "\\fftype1\\ffres25\\ffdefres0")}Diabetes\\par ${field("FORMCHECKBOX", "\\fftype1\\ffres25\\ffdefres1")}Asthma`,
    ),
    BOXES,
  ],
  ["rtf", rtf(`${symbol(168)} Diabetes\\par {\\f1\\'fe} Asthma`), BOXES],
  ["rtf", rtf(`Diabetes: ${rtfList(1)}\\par Asthma: ${rtfList(25)}`), ANSWERS],
  ["html", `<ul><li>${OFF}Diabetes<li><label>Asthma ${ON}</label></ul>`, "- ☐ Diabetes - ☒ Asthma"],
  [
    "html",
    `<div>${OFF}</div><div>Diabetes</div><label for=a>Asthma</label><input id=a type=radio checked hidden>`,
    BOXES,
  ],
  ["html", "<p><font face=Wingdings>o</font> Diabetes<p><span style='font-family:Wingdings'>x</span> Asthma", BOXES],
  ["html", "<p>Diabetes: <select><option>Yes<option selected>No</select><p>Asthma: <input value=Yes>", ANSWERS],
  ["html", `<p>Diabetes? ${OFF}Yes ${ON}No<p>Asthma: Yes${ON} No${OFF}`, ANSWERS],
  ["html", `<p>${OFF}Y ${OFF}N Diabetes<p>${ON}Y ${OFF}N Asthma`, BOXES],
  ["html", `<p>Asthma: Yes<p>${OFF}Heart attack (MI), angina`, "Asthma: Yes ☐ Heart attack (MI), angina"],
  ["html", `<p>Stroke (CVA), embolism ${OFF}Yes ${ON}No<p>${ON}Asthma`, "☐ Stroke (CVA), embolism ☒ Asthma"],
  ["html", table(["Diabetes", OFF], ["Asthma", ON]), BOXES],
  ["html", table(["Diabetes", `${OFF} Yes`, `${ON} No`], ["Asthma", `${ON} Yes`, `${OFF} No`]), ANSWERS],
  ["html", table(["", "Yes", "No"], ["Diabetes", OFF, ON], ["Asthma", ON, OFF]), ANSWERS],
  ["html", table(["Yes", "No", ""], ["", "X", "Diabetes"], ["X", "", "Asthma"]), ANSWERS],
];

const flat = ({ text }) => text.replace(/\s+/g, " ").trim();

it.each(FORMS)("reads a form so that only the ticked disease happened (%s, %#)", async (format, content, plain) => {
  const document = await read(format, content);
  expect(flat(document)).toBe(plain);
  const { events } = await extractTimeline({ ...document, createdAt: "2021-06-15", language: "en" });
  expect(events.filter(({ happened }) => happened).map(({ text }) => text)).toEqual(["Asthma"]);
});

it("takes hollow squares for bullets where nothing is ticked", async () => {
  expect(flat(await read("html", "<p>❑ Diabetes<p>❑ Asthma"))).toBe("- Diabetes - Asthma");
});

it.each([
  ["docx", docx(p("Has ", r("gout ", "<w:dstrike/>"), r("asthma.", '<w:strike w:val="0"/>')))],
  ["rtf", rtf("Has \\strike gout \\strike0 {\\striked1 flu }asthma.")],
  [
    "html",
    '<style>p.c3,.c4{text-decoration:line-through}</style>Has <del>a</del><s>b</s><i class="c1 c4">c</i><b style="text-decoration: underline line-through">d</b>asthma.',
  ],
])("drops what is struck out (%s)", async (format, content) =>
  expect(flat(await read(format, content))).toBe("Has asthma."),
);

const MHT =
  'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n<p>Fi=C3=A8=\nvre.</p>\n--b--';

it.each([
  ["a.html", "<p>Fièvre."],
  ["a.dat", "{\\rtf1 Fi\\'e8vre.}"],
  ["a.txt", "Fièvre."],
  ["a.mht", MHT],
])("reads the part %s that a DOCX file imports, in its place", async (name, part) => {
  const relationships = `<Relationships><Relationship Id="c" Type="x/aFChunk" Target="/word/${name}"/></Relationships>`;
  const files = { "word/_rels/document.xml.rels": relationships, [`word/${name}`]: part };
  expect(flat(await read("docx", docx(`${p("Avant.")}<w:altChunk r:id="c"/>${p("Après.")}`, files)))).toBe(
    "Avant. Fièvre. Après.",
  );
});

it.each(["text", "doc", "rtf"])("reads a file that is named %s by what it is", async (format) => {
  for (const content of [rtf("No fever."), "<!DOCTYPE html><p>No fever.", docx(p("No fever.")), "No fever."]) {
    expect(flat(await read(format, content))).toBe("No fever.");
  }
});
