import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, it } from "vitest";
import { failing, unpacked } from "./batch.ts";

const texts = async (path, content) => (await unpacked(path, content)).map(({ text, error }) => text ?? error);
const table = (...rows) => stringify(rows);

describe("a note over several rows", () => {
  const HEADER = ["NOTE_ID", "PAT_ID", "LINE", "NOTE_TEXT"];
  const joined = async (...parts) =>
    (await texts("t.csv", table(HEADER, ...parts.map((part, line) => [1, 7, line + 1, part]))))[0];

  it("is joined in the order of its lines, wherever its rows are", async () => {
    const rows = [..."abcdefghijkl"].flatMap((word, line) => [
      ["A", 7, line + 1, word],
      ["B", 8, line + 1, word + word],
    ]);
    const property = fc.asyncProperty(fc.shuffledSubarray(rows, { minLength: rows.length }), async (shuffled) => {
      expect((await texts("t.csv", table(HEADER, ...shuffled))).sort()).toEqual([
        "a b c d e f g h i j k l",
        "aa bb cc dd ee ff gg hh ii jj kk ll",
      ]);
    });
    await fc.assert(property, { seed: 1, numRuns: 10 });
  });

  it("keeps lines apart, and sentences and cut words whole", async () => {
    expect(await joined("No evidence of", "Crohn disease.")).toBe("No evidence of Crohn disease.");
    expect(await joined("No fever", "Cough since May", "", "PLAN:")).toBe("No fever\nCough since May\n\nPLAN:");
    expect(await joined("She denies ", "pain.")).toBe("She denies pain.");
    expect(await joined("pneu".padStart(2000, "a "), "monia")).toMatch(/pneumonia$/);
    expect(await joined("{\\rtf1 fe", "ver}")).toBe("{\\rtf1 fever}");
  });

  it("takes the newest revision's lines alone", async () => {
    const rows = [
      [1, 10, 1, "Final"],
      [1, 9, 1, "Draft"],
      [1, 9, 2, "words"],
      [2, 1, 1, "Only"],
    ];
    expect(await unpacked("t.csv", table(["note_id", "version", "line", "text"], ...rows))).toMatchObject([
      { text: "Final", revision: 10 },
      { text: "Only" },
    ]);
  });

  it("is warned about when a line is missing, and fails when one comes twice", async () => {
    const rows = [
      [1, 7, 1, "A"],
      [1, 7, 3, "C"],
      [2, 7, 1, "A"],
      [2, 7, 1, "B"],
    ];
    expect(await unpacked("t.csv", table(HEADER, ...rows))).toMatchObject([
      { warnings: [expect.stringMatching(/missing/)] },
      failing("t.csv#5", /line 1 twice/),
    ]);
  });

  it("fails whole when one of its rows has no number", async () => {
    expect(await unpacked("t.csv", table(HEADER, [1, 7, "", "No sign of"], [1, 7, 2, "relapse."]))).toEqual([
      expect.objectContaining(failing("t.csv#2", /`line` is not a whole number/)),
    ]);
  });

  it("is not mixed with another patient's", async () => {
    expect(await texts("t.csv", table(HEADER, [1, 7, 1, "A"], [1, 8, 2, "B"]))).toEqual(["A", "B"]);
  });
});

describe("text with line breaks and no quotes", () => {
  it("is joined in the last column, with a warning", async () => {
    const entries = await unpacked(
      "t.csv",
      "note_id,mrn,text\n1,7,No sign of\nrelapse.\n\nNo fever, no cough, no rash\nSeen in 2019, well\n2,8,B\n",
    );
    expect(entries).toMatchObject([
      {
        text: "No sign of\nrelapse.\n\nNo fever, no cough, no rash\nSeen in 2019, well",
        warnings: [expect.stringMatching(/quotes/)],
      },
      { noteId: "2", text: "B" },
    ]);
  });

  it.each([
    "note_id,text,author\n1,She has\nno fever,Lee\n2,B,Lee",
    "note_id,text\n1,She has a cough, but\nno fever\n2,B",
  ])("fails as one where its end cannot be told (%#)", async (content) => {
    expect(await unpacked("t.csv", content)).toMatchObject([failing("t.csv#2", /quotes.*either: 1/), { text: "B" }]);
  });
});

it.each([
  ["No fever\\nCough\\r\\nPLAN:\\n\\tRest", "No fever\nCough\nPLAN:\n\tRest"],
  ["No fever<br>Cough<BR />Rash", "No fever\nCough\nRash"],
  ["No fever\\.br\\Cough_x000D_\nRash_x000D_Pain", "No fever\nCough\nRash\nPain"],
  ["No&nbsp;fi&egrave;vre &amp; Hb &lt;7&#10;R&D; <b>rash</b>", "No fièvre & Hb <7\nR&D; rash"],
  ["See C:\\notes\\today.txt", "See C:\\notes\\today.txt"],
  ["Pain w\\nausea\nand rash", "Pain w\\nausea\nand rash"],
  ["Seen w\\tremor", "Seen w\\tremor"],
])("a cell %j is read as %j", async (cell, text) =>
  expect(await texts("t.csv", table(["text"], [cell]))).toEqual([text]),
);

it.each([
  ["case;sort;story\n1;NOTES;She fell.\n2;Letter;He fell.", /columns are: case, sort, story\. Name the column/],
  ["case,sort,story\nann,Report,fell\nbob,Letter,rose", /columns are: case, sort, story/],
  ["Notes,,\ncase,sort,story\n1,Letter,She fell.", /columns are: case, sort, story/],
  ["1,Note,She fell.\n2,Letter,He fell.", /30 rows\. Name the column/],
])("a value or a title is not taken for the header (%#)", async (content, message) => {
  expect(await unpacked("t.csv", content)).toEqual([failing("t.csv", message)]);
});

it("reads the notes among i2b2's facts", async () => {
  const content = "PATIENT_NUM,START_DATE,VALTYPE_CD,OBSERVATION_BLOB\n7,2021-06-23 18:50:30,B,Fever.\n7,2021-06-23,N,";
  expect(await unpacked("facts.csv", content)).toMatchObject([
    { patientId: "7", createdAt: "2021-06-23", text: "Fever." },
  ]);
  expect((await unpacked("t.csv", "start_date,text\n2021-06-23,A"))[0].createdAt).toBeUndefined();
});

describe("Parquet", () => {
  const parquet = (columns) =>
    parquetWriteBuffer({
      columnData: Object.entries(columns).map(([name, data]) => ({ name, data })),
      rowGroupSize: 2,
    });
  const file = parquet({
    note_id: [9007199254740993n, 2n, 3n],
    person_id: [12345, null, 7.0],
    note_datetime: [new Date("2021-06-16T02:30:00Z"), null, null],
    note_text: ["Fièvre.", null, "Cough."],
  });

  it("is read over its row groups, with long ids whole", async () => {
    expect(await unpacked("t.parquet", file)).toMatchObject([
      { path: "t.parquet#1", noteId: "9007199254740993", patientId: "12345", createdAt: "2021-06-16", text: "Fièvre." },
      failing("t.parquet#2", /empty/),
      { noteId: "3", text: "Cough." },
    ]);
  });

  it.each([
    ["", /empty/],
    ["text\nA", /not Parquet/],
    [file.slice(0, 200), /cut short/],
    [parquet({ case: ["a"], story: ["b"] }), /columns are: case, story/],
  ])("is refused by its cause (%#)", async (content, cause) => {
    expect(await unpacked("t.parquet", content)).toEqual([failing("t.parquet", cause)]);
  });
});
