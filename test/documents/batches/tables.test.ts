import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { entriesOf, failing, sourceOf, unpacked, zip } from "./batch.ts";

const HEADER = ["note_id", "patient_id", "created_at", "text"];
const ROWS = [
  ["001", "0007", "2019-03-04", 'Fièvre; said "no",\r\nthen left.'],
  ["002", "0008", "2019-03-25", "Cough."],
];
const NOTES = ROWS.map(([noteId, patientId, createdAt, text]) => ({ noteId, patientId, createdAt, text }));
const CLEAN = stringify([HEADER, ...ROWS]);
const JSON_ROWS = ROWS.map((row) => Object.fromEntries(HEADER.map((name, index) => [name, row[index]])));
const JSON_LINES = JSON_ROWS.map((row) => JSON.stringify(row));
const outcomes = (entries) => entries.map(({ text, error }) => text ?? error);

describe("a table as people save it", () => {
  it.each([
    ["clean", "t.csv", CLEAN],
    [
      "with semicolons",
      "t.csv",
      `sep=;\r\n${stringify([HEADER, ...ROWS], { delimiter: ";", record_delimiter: "windows" })}`,
    ],
    ["with bars", "t.csv", stringify([HEADER, ...ROWS], { delimiter: "|", quoted: true })],
    ["with a BOM", "t.tsv", `\ufeff${stringify([HEADER, ...ROWS], { delimiter: "\t" })}`],
    [
      "as Excel's Unicode text",
      "t.txt",
      Buffer.from(`\ufeff${stringify([HEADER, ...ROWS], { delimiter: "\t" })}`, "utf16le"),
    ],
    ["under titles", "t.csv", `Notes,,,\n"Export of 5" May\n\n,,,\n${CLEAN},,,\n\n`],
    ["with other headers", "t.csv", stringify([[" Note ID", "MRN", "Date of Service", "NoteText "], ...ROWS])],
    ["in French", "t.csv", stringify([["ID note", "IPP", "Date de création", "Texte"], ...ROWS])],
    ["with its header twice", "t.csv", stringify([HEADER, ROWS[0], HEADER, ROWS[1]])],
    ["with spaces after commas", "t.csv", stringify([HEADER, ...ROWS], { delimiter: ", ", quoted: true })],
    ["as JSON Lines", "t.jsonl", `\ufeff${JSON_LINES.join("\r\n\r\n")}`],
    ["as JSON Lines named .json", "t.json", JSON_LINES.join("\n")],
    ["as an array", "t.json", JSON.stringify(JSON_ROWS)],
    ["as an array named .jsonl", "t.jsonl", JSON.stringify(JSON_ROWS, null, 2)],
  ])("gives the same notes %s", async (_, path, content) => {
    expect(await entriesOf(sourceOf(path, content, 2))).toMatchObject(NOTES);
  });

  it("reads OMOP's and MIMIC's columns", async () => {
    const omop = "note_id,person_id,note_date,note_title,note_text,language_concept_id\n1,2,2019-03-04,T,Toux.,4180190";
    expect(await unpacked("note.csv", omop)).toMatchObject([
      { noteId: "1", patientId: "2", createdAt: "2019-03-04", text: "Toux.", language: "fr" },
    ]);
    const mimic =
      "ROW_ID,SUBJECT_ID,CHARTDATE,CHARTTIME,ISERROR,TEXT\n1,2,,2151-08-04 10:00:00,,A\n3,2,2151-08-05,,1,B";
    expect(await unpacked("n.csv", mimic)).toMatchObject([
      { noteId: "1", patientId: "2", createdAt: "2151-08-04", text: "A" },
      failing("n.csv#3", /iserror/),
    ]);
  });

  it("takes `id` for the note's only beside a patient's", async () => {
    expect((await unpacked("t.csv", "id,text\n1,A"))[0].noteId).toBeUndefined();
    expect((await unpacked("t.csv", "id,mrn,text\n1,2,A"))[0].noteId).toBe("1");
  });

  it("decodes by the stated encoding, and without it fails only the rows that need it", async () => {
    const bytes = Buffer.from("text\nIt\x92s \x9cdema\nPlain\n", "latin1");
    expect(outcomes(await unpacked("t.csv", bytes, { encoding: "cp1252" }))).toEqual(["It’s œdema", "Plain"]);
    expect(outcomes(await unpacked("t.csv", bytes))).toEqual([expect.stringMatching(/^Row 2: .*`encoding`/), "Plain"]);
  });

  it("knows RTF and HTML in a cell", async () => {
    const entries = await unpacked("t.csv", "text\n{\\rtf1 A}\n<html><p>B\n<5 mm");
    expect(entries.map(({ format }) => format)).toEqual(["rtf", "html", "text"]);
  });

  it("returns any cells that were written as CSV, across blocks", async () => {
    const cell = fc.string({ unit: fc.constantFrom('"', ",", ";", "\t", "\n", "\r\n", " ", "é", "😀", "a") });
    await fc.assert(
      fc.asyncProperty(
        fc.array(cell, { minLength: 1 }),
        fc.constantFrom(",", ";", "\t"),
        fc.nat(200),
        async (cells, delimiter, shift) => {
          const texts = ["x".repeat(262_000 + shift), ...cells.map((text) => `${text}.`)];
          const table = stringify([["note_id", "text"], ...texts.map((text, row) => [row, text])], { delimiter });
          expect(outcomes(await unpacked("t.csv", table))).toEqual(texts);
        },
      ),
      { seed: 1, numRuns: 12 },
    );
  });
});

describe("bad rows", () => {
  it.each([
    ["2,8,31/31/2019,Secret", /not a whole date/],
    ["2,8,2019-03-04,", /text is empty/],
    ["2,8,2019-03-04,Secret, more", /5 cells and the header has 4/],
    ["Secret,8", /2 cells and the header has 4/],
    ['2,8,2019-03-04,"Secret', /quote is not closed/],
    ['2,8,2019-03-04,"Secret "word" here"', /not doubled/],
    ["2,1.23457E+11,2019-03-04,Secret", /`patient_id` is a number that has lost/],
  ])("fails %s alone, by its number", async (row, cause) => {
    for (const next of ['"C"', "C"]) {
      const entries = await unpacked("t.csv", `${HEADER}\n1,8,,A\n\n${row}\n3,8,,${next}\n`);
      expect(entries).toMatchObject([{ text: "A" }, failing("t.csv#4", cause), { path: "t.csv#5", text: "C" }]);
      expect(entries[1].error).toMatch(/^Row 4: /);
      expect(JSON.stringify(entries[1])).not.toContain("Secret");
    }
  });

  it("keeps a failed row's ids, so that it can be erased with its patient", async () => {
    expect(await unpacked("t.csv", `${HEADER}\n2,8,never,A`)).toMatchObject([{ noteId: "2", patientId: "8" }]);
  });

  it("makes no note out of the rest of a broken one", async () => {
    const entries = await unpacked("t.csv", 'note_id,text\n1,"Said "no" twice\nNo fever, no cough"\n2,B');
    expect(entries).toMatchObject([failing("t.csv#2", /quote.*not read either: 1/), { text: "B" }]);
  });

  it("does not take a row whose cells have shifted for one that ends in a separator", async () => {
    expect(outcomes(await unpacked("t.csv", "text,ward\nA,1,\nB,2,"))).toEqual(["A", "B"]);
    const shifted = await unpacked("t.csv", "text,ward\nA,1\nNo fever, but cough,\nC,3");
    expect(shifted).toMatchObject([{ text: "A" }, failing("t.csv#3", /3 cells/), { text: "C" }]);
  });

  it("fails a row that is too large alone", async () => {
    const entries = await unpacked("t.csv", `note_id,text\n1,${"a".repeat(34e6)}\n2,B`);
    expect(entries).toMatchObject([failing("t.csv#2", /limit of 16 MB/), { text: "B" }]);
    const lines = await unpacked("t.jsonl", `{"text":"${"a".repeat(9e6)}"}\n{"text":"B"}`);
    expect(lines).toMatchObject([failing("t.jsonl#1", /limit of 8 MB/), { text: "B" }]);
  });

  it("drops the padding around a text, and nothing else", async () => {
    const entries = await unpacked("t.csv", 'note_id, text\n1, A\0\0\n2, "(Voilà" \n');
    expect(outcomes(entries)).toEqual(["A", "(Voilà"]);
  });

  it("leaves harmless quotes alone", async () => {
    expect(outcomes(await unpacked("t.csv", 'note_id,text\n1,A 5" scar\n2,B'))).toEqual(['A 5" scar', "B"]);
    expect(outcomes(await unpacked("t.tsv", 'note_id\ttext\n1\t"No" she said\n2\tB'))).toEqual(['"No" she said', "B"]);
  });

  it("fails a bad JSON line alone", async () => {
    const lines = [
      '{"text": Secret}',
      "[1]",
      '{"words":"Secret"}',
      '{"text":5}',
      '{"note_id":12345678901234567891,"text":"A"}',
      '{"note_id":7,"text":"B"}',
    ];
    const entries = await unpacked("t.jsonl", lines.join("\n"));
    expect(entries).toMatchObject([
      failing("t.jsonl#1", /^Row 1: it is not valid JSON/),
      failing("t.jsonl#2", /not a JSON object/),
      failing("t.jsonl#3", /no key named `text`/),
      failing("t.jsonl#4", /not a string/),
      failing("t.jsonl#5", /lost its last digits/),
      { noteId: "7", text: "B" },
    ]);
    expect(JSON.stringify(entries)).not.toContain("Secret");
  });

  it.each([
    ["", /empty/],
    ["note_id,text\n", /no rows/],
    ["1,Secret\n", /no header with a column named `text`/],
    ["text,Text\nA,B", /Columns 1 and 2 of row 1 have the same name/],
    [Buffer.from(CLEAN, "utf16le"), /`encoding`/],
  ])("refuses a table that is no table of notes (%#)", async (content, cause) => {
    expect(await unpacked("t.csv", content)).toEqual([failing("t.csv", cause)]);
  });
});

describe("day and month in a column", () => {
  const days = async (rows, options) =>
    (await unpacked("t.csv", `date,language,date_order,text\n${rows.join(",A\n")},A`, options)).map(
      ({ createdAt, error }) => createdAt ?? error,
    );

  it("follows date_order, then the column's other dates, then the language", async () => {
    expect(await days(["03/04/2019,en,dmy", "03/04/2019,en,", "03/04/2019,fr,"])).toEqual([
      "2019-04-03",
      "2019-03-04",
      "2019-04-03",
    ]);
    expect(await days(["03/04/2019,en,", "25/04/2019,en,"])).toEqual(["2019-04-03", "2019-04-25"]);
    expect(await days(["03/04/2019,en,"], { dateOrder: "dmy" })).toEqual(["2019-04-03"]);
    expect(await days(["03/04/2019,,"], { language: "fr" })).toEqual(["2019-04-03"]);
  });

  it("does not guess, and does not switch order for one row", async () => {
    expect(await days(["03/04/2019,,"])).toEqual([expect.stringMatching(/^Row 2: .*state `date_order`/)]);
    expect(await days(["25/04/2019,,mdy"])).toEqual([expect.stringMatching(/no date when read month first/)]);
  });
});

describe("manifests", () => {
  it("resolves paths against the batch", async () => {
    const manifest = "Export\nFile Name;Patient;Date\n.\\sub\\a.txt;007;25.03.2019\n../b.txt;008\n";
    const [{ rows }] = await unpacked("in/x.zip", zip({ "ward/Manifest.CSV": manifest }));
    expect(rows).toEqual([
      { path: "in/x.zip/ward/sub/a.txt", metadata: { patientId: "007", createdAt: "2019-03-25" } },
      { path: "in/x.zip/b.txt", metadata: { patientId: "008" } },
    ]);
  });

  it("refuses a manifest that says nothing we know", async () => {
    expect(await unpacked("manifest.csv", "file,who\na.txt,1")).toEqual([failing("manifest.csv", /`patient_id`/)]);
  });

  it("says how to read a table in the same archive", async () => {
    const table = Buffer.from("date,text\n03/04/2019,Fièvre", "latin1");
    const archive = zip({ "t.csv": table, "manifest.csv": "file,encoding,date_order\nt.csv,latin1,dmy" });
    expect((await unpacked("x.zip", archive))[1]).toMatchObject({ text: "Fièvre", createdAt: "2019-04-03" });
  });

  it("matches accents however they are composed", async () => {
    const [{ rows }] = await unpacked("manifest.csv", "file,mrn\ne\u0301.txt,1");
    expect(await unpacked("é.txt", "A")).toMatchObject([{ path: rows[0].path }]);
  });

  it("gives a bad row's error to its file, or fails the row when it has none", async () => {
    const lines = ["file,date", "a.txt,soon", "b.txt,2019-01-01", "b.txt,2019-01-02", ",2019-01-01", "C:\\c.txt,"];
    const [{ rows }, ...failures] = await unpacked("manifest.csv", lines.join("\n"));
    expect(rows).toMatchObject([
      failing("a.txt", /^Row 2 of manifest.csv: `created_at`/),
      failing("b.txt", /Row 4.*earlier row/),
    ]);
    expect(failures).toEqual([failing("manifest.csv#5", /`file` is empty/), failing("manifest.csv#6", /own folder/)]);
  });
});

describe("workbooks", () => {
  const text = (address, value) => `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const header = (row) =>
    `<row r="${row}">${HEADER.map((name, index) => text("ABCD"[index] + row, name)).join("")}</row>`;
  const workbook = (sheets, properties = "") =>
    zip({
      "xl/workbook.xml": `<workbook>${properties}<sheets>${sheets.map((_, n) => `<sheet name="S${n}" r:id="r${n}"/>`).join("")}</sheets></workbook>`,
      "xl/_rels/workbook.xml.rels": `<Relationships>${sheets.map((_, n) => `<Relationship Id="r${n}" Target="worksheets/${n}.xml"/>`).join("")}</Relationships>`,
      "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
      "xl/sharedStrings.xml":
        "<sst><si><r><t>No_x000D_\n</t></r><r><t>fever &amp; cough</t></r><rPh><t>x</t></rPh></si></sst>",
      ...Object.fromEntries(
        sheets.map((rows, n) => [`xl/worksheets/${n}.xml`, `<worksheet><sheetData>${rows}</sheetData></worksheet>`]),
      ),
    });
  const note = `<row r="5">${text("A5", "001")}<c r="B5" s="1"><v>7</v></c><c r="C5" s="2"><v>43528.9</v></c><c r="D5" t="s"><v>0</v></c>${text("XFD5", "far")}</row>`;

  it("reads ids and dates as Excel shows them, from every sheet that has a header", async () => {
    const sheets = [
      `<row>${text("A1", "Cover")}</row>`,
      header(3) + note,
      "",
      `${header(1)}<row r="2">${text("D2", "B")}</row>`,
    ];
    expect(await unpacked("t.xlsx", workbook(sheets))).toMatchObject([
      { path: "t.xlsx#5", noteId: "001", patientId: "0007", createdAt: "2019-03-04", text: "No\r\nfever & cough" },
      { path: "t.xlsx#S3!2", text: "B" },
    ]);
  });

  it("names a sheet that has notes but no header", async () => {
    const sheets = [header(1) + note, `<row>${text("A1", "2")}${text("D1", "She fell.")}</row>`];
    expect((await unpacked("t.xlsx", workbook(sheets)))[1]).toEqual(failing("t.xlsx#S1!1", /^Sheet S1: .*no header/));
  });

  it("counts days from 1904 where the workbook does", async () => {
    const [{ createdAt }] = await unpacked("t.xlsx", workbook([header(1) + note], '<workbookPr date1904="1"/>'));
    expect(createdAt).toBe("2023-03-05");
  });

  it("says why it cannot read one", async () => {
    expect(await unpacked("t.xlsx", workbook([""]))).toEqual([failing("t.xlsx", /no header/)]);
    expect(await unpacked("t.xlsx", workbook(["<row>"]))).toEqual([failing("t.xlsx", /damaged/)]);
    expect(await unpacked("t.xlsx", Buffer.from("d0cf11e0a1b11ae1", "hex"))).toEqual([failing("t.xlsx", /password/)]);
  });
});
