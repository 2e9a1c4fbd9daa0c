import { expect, it } from "vitest";
import { entriesOf, failing, sourceOf, unpacked } from "./batch.ts";

const PID = "PID|1||123456789^^^^SS~007^^^WARD^MR||Roe^Jane||19500607|F";
const header = (type, charset = "") => `MSH|^~\\&|A|B|C|D|202103041015||${type}|m1|P|2.5||||||${charset}`;
const txa = (id, parent = "") => `TXA|1|DS|TX|20210302||||||||${id}|${parent}`;
const line = (text, status = "F") => `OBX|1|TX|note||${text}||||||${status}`;
const mdm = (event, ...segments) => [header(`MDM^${event}`), PID, ...segments].join("\r");
const oru = (...segments) => [header("ORU^R01"), PID, ...segments].join("\r");
const order = (id, status = "F") => `OBR|1||${id}|xr^Chest|||20210301${"|".repeat(18)}${status}`;
const read = (...messages) => unpacked("a.hl7", messages.join("\r"));

it("reads a document's lines, escapes and patient", async () => {
  const lines = [
    line("Cough \\T\\ fever\\.br\\for 3 days.~BP 120\\F\\80, 10^9"),
    line(""),
    line("Gone", "D"),
    line("C:\\E\\caf\\XC3A9\\"),
  ];
  expect(await read(mdm("T02", txa("n1"), ...lines))).toMatchObject([
    {
      path: "a.hl7#1",
      text: "Cough & fever\nfor 3 days.\nBP 120|80, 10^9\n\nC:\\café",
      noteId: "n1",
      patientId: "007",
      createdAt: "2021-03-02",
      sex: "female",
      birthDate: "1950-06-07",
    },
  ]);
});

it.each(["\r", "\n", "\r\n"])(
  "reads a framed batch whose lines end in %j, under any name and in any pieces",
  async (end) => {
    const messages = [
      mdm("T02", txa("n1"), line("A")),
      mdm("T01", txa("n2")),
      header("ADT^A01"),
      oru(order("o1"), line("B")),
    ];
    const batch = [
      "FHS|^~\\&|A",
      "BHS|^~\\&|A",
      ...messages.map((message) => `\x0b${message}\r\x1c`),
      "BTS|4",
      "FTS|1",
    ];
    expect(await entriesOf(sourceOf("feed.txt", batch.join("\r").replaceAll("\r", end), 7))).toMatchObject([
      { path: "feed.txt#1", text: "A" },
      { path: "feed.txt#4", text: "B", noteId: "o1", createdAt: "2021-03-01" },
    ]);
  },
);

it("decodes by the character set that the message names", async () => {
  const message = [header("MDM^T02", "8859/15"), PID, txa("n1"), line("Fièvre")].join("\r");
  expect(await unpacked("a.er7", Buffer.from(message, "latin1"))).toMatchObject([{ text: "Fièvre" }]);
});

it("makes a note of each order, with its results under their names", async () => {
  const results = ["OBX|1|SN|1^Glucose||>^182|mg/dL", "OBX|2|CWE|2^Culture||27^Salmonella", "NTE|1||Repeat."];
  expect(await read(oru(order("o1"), ...results, order("o2"), line("Clear.")))).toMatchObject([
    { path: "a.hl7#1.1", text: "Glucose: >182 mg/dL\nCulture: Salmonella\nRepeat." },
    { path: "a.hl7#1.2", text: "Clear." },
  ]);
});

it("joins the pieces of an embedded document", async () => {
  const data = Buffer.from("{\\rtf1 No fever today.}").toString("base64");
  const pieces = [data.slice(0, 10), data.slice(10)].map(
    (piece) => `OBX|1|ED|doc||^application^octet-stream^Base64^${piece}`,
  );
  expect(await read(mdm("T02", txa("n1"), ...pieces))).toMatchObject([
    { format: "rtf", text: "{\\rtf1 No fever today.}" },
  ]);
});

it.each([
  mdm("T11", txa("n1")),
  mdm("T04", txa("n1"), line("A", "D")),
  mdm("T03", `${txa("n1")}||||||CA`),
  mdm("T09", txa("n2", "n1")),
  oru(order("n1", "X")),
  oru("ORC|CA", order("n1")),
  oru(order("n1"), line("A", "W")),
])("withdraws a note (%#)", async (message) => {
  expect(await read(message)).toMatchObject([{ type: "withdrawal", noteId: "n1", patientId: "007" }]);
});

it("tells a replacement from an addendum, and orders edits of the same minute", async () => {
  const [first, edit, addendum, replacement] = await read(
    mdm("T02", txa("n1"), line("A")),
    mdm("T08", txa("n1"), line("B")),
    mdm("T06", txa("n1", "n1"), line("C")),
    mdm("T10", txa("n2", "n1"), line("D")),
  );
  expect(edit.revision).toBeGreaterThan(first.revision);
  expect([addendum.noteId, addendum.replaces]).toEqual(["n1-m1", undefined]);
  expect(replacement.replaces).toContain("n1");
});

it.each([
  [mdm("T02", txa("n1"), "OBX|1|ED|doc||^application^pdf^Base64^not base64!"), /not base64/],
  [mdm("T10", txa("n2", "n1")), /no text/],
  [mdm("T02", line("A")), /no TXA/],
  [mdm("T11", txa("")), /TXA-12/],
])("fails one message, says where it is, and goes on (%#)", async (message, cause) => {
  const [good, bad, next] = await read(oru(order("o1"), line("A")), message, oru(order("o2"), line("B")));
  expect(bad).toMatchObject(failing("a.hl7#2", /^Message 2, at line 5: /));
  expect([good.text, bad.error, next.text]).toEqual(["A", expect.stringMatching(cause), "B"]);
});

it.each([
  ["", /empty/],
  ["No fever.", /no MSH segment/],
  [header("ADT^A01"), /no MDM or ORU/],
])("refuses a file with no note (%#)", async (content, cause) => {
  expect(await read(content)).toEqual([failing("a.hl7", cause)]);
});
