import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { extractTimeline, readDocument } from "../../lib/index.ts";

const data = (...path) => join(process.env.CORPORA_DIR, ...path);

test.for(readdirSync(data("formats/cda")).filter((name) => !name.includes("reference")))("CDA %s", async (name) => {
  const { text, patientId, createdAt } = await readDocument(data("formats/cda", name));
  expect(text.length).toBeGreaterThan(500);
  expect(text).not.toMatch(/xmlns|<\/\w+>/);
  expect([patientId, createdAt]).toEqual([expect.any(String), expect.stringMatching(/^20\d\d-/)]);
});

test.for([
  ["doc/test01.doc", "This text has been inserted"],
  ["doc/test04.doc", "a € euro symbol"],
  ["hl7v2/ORU-R01-01.hl7", "O157:H7 & other"],
  ["hl7v2/message_MDM_CR_Radio_RPLC_N1.er7", "COMPTE RENDU"],
  ["fhir/DiagnosticReport-chest-xray-report.json", "Clear lungs."],
  ["fhir/documentreference-episode-summary.json", "Do not resuscitate"],
  ["../../cases/files/altchunk.docx", "colectomy"],
])("%s", async ([path, words]) => expect((await readDocument(data("formats", path))).text).toContain(words));

test.for([
  ["checkbox.docx", "Asthma"],
  ["checkbox.rtf", "Asthma"],
  ["wingdings.docx", "Asthma"],
  ["dropdown.docx", ""],
  ["strike.docx", "bronchitis"],
])("in %s, only what is ticked or left standing happened", async ([name, disease]) => {
  const { events } = await extractTimeline(await readDocument(data("../cases/files", name)));
  const diseases = events.filter(
    ({ text, happened }) => happened && /asthma|diabetes|pneumonia|bronchitis/i.test(text),
  );
  expect(diseases.map(({ text }) => text).join()).toBe(disease);
});
