import { expect, it } from "vitest";
import { failing, unpacked } from "./batch.ts";

const inline = (text, contentType = "text/plain") => ({ contentType, data: Buffer.from(text).toString("base64") });
const reference = (attachments, more) => ({
  resourceType: "DocumentReference",
  id: "001",
  status: "current",
  subject: { reference: "Patient/007" },
  date: "2019-03-04T23:30:00-08:00",
  content: attachments.map((attachment) => ({ attachment })),
  ...more,
});
const bulk = (...resources) => unpacked("d.ndjson", resources.map((resource) => JSON.stringify(resource)).join("\n"));

it("reads a bulk export, with the day as its author saw it", async () => {
  const attachment = { ...inline("Toux.", "text/plain; charset=ISO-8859-1"), language: "fr-CA" };
  expect(await bulk(reference([attachment]))).toEqual([
    {
      path: "d.ndjson#1",
      format: "text",
      text: "Toux.",
      noteId: "001",
      patientId: "007",
      createdAt: "2019-03-04",
      instant: Date.parse("2019-03-04T23:30:00-08:00"),
      language: "fr",
      encoding: "windows-1252",
    },
  ]);
});

it("resolves a Bundle's patients and binaries inside it", async () => {
  const entry = [
    { fullUrl: "urn:uuid:a", resource: { resourceType: "Patient", id: "p1" } },
    { resource: reference([{ url: "Binary/b" }], { subject: { reference: "urn:uuid:a" } }) },
    { resource: { resourceType: "Binary", id: "b", ...inline("<p>A", "text/html") } },
    { request: { method: "DELETE", url: "Patient/9" } },
    { resource: reference([], { content: "A" }) },
  ];
  expect(await unpacked("b.json", JSON.stringify({ resourceType: "Bundle", entry }, null, 2))).toMatchObject([
    { path: "b.json#1.2", format: "html", text: "<p>A", patientId: "p1" },
    failing("b.json#1.5", /not valid FHIR R4 at `content`/),
  ]);
});

it.each([
  [{ reference: "https://fhir.example/r4/Patient/007/_history/2" }, "007"],
  [{ reference: "Patient?identifier=urn:mrn|007" }, "007"],
  [{ identifier: { value: "007" } }, "007"],
  [{ reference: "Group/007" }, undefined],
])("finds the patient in %j", async (subject, patientId) => {
  expect((await bulk(reference([inline("A")], { subject })))[0].patientId).toBe(patientId);
});

it("reads one format of a document, and every part in that format", async () => {
  const attachments = [
    inline("%PDF", "application/pdf"),
    { ...inline("A"), creation: "2018-01-02" },
    { ...inline("B"), creation: "2018" },
  ];
  expect(await bulk(reference(attachments))).toMatchObject([
    { noteId: "001", text: "A", createdAt: "2018-01-02" },
    { noteId: "001-part2", text: "B", createdAt: "2019-03-04" },
  ]);
});

it.each([
  [reference([{ url: "https://fhir.example/files/1" }]), /only a URL, which is never fetched/],
  [reference([inline("x", "audio/mpeg")]), /audio\/mpeg/],
  [reference([{ contentType: "text/plain", data: "No fever." }]), /not base64/],
])("fails one resource by name and goes on (%#)", async (resource, cause) => {
  expect(await bulk(resource, reference([inline("B")]))).toMatchObject([
    { ...failing("d.ndjson#1", cause), noteId: "001", patientId: "007" },
    { text: "B" },
  ]);
});

it("withdraws a note that was entered in error or is replaced, and reads one that is only superseded", async () => {
  const relatesTo = [
    { code: "replaces", target: { reference: "DocumentReference/old" } },
    { code: "appends", target: { reference: "DocumentReference/kept" } },
  ];
  const [wrong, superseded, replacement] = await bulk(
    reference([], { docStatus: "entered-in-error" }),
    reference([inline("A")], { status: "superseded" }),
    reference([inline("B")], { relatesTo }),
  );
  expect(wrong).toMatchObject({ type: "withdrawal", noteId: "001" });
  expect(superseded).toMatchObject({ text: "A" });
  expect(replacement.replaces).toContain("old");
  expect(replacement.replaces).not.toContain("kept");
});

it("reads a report's form, else its conclusion, and passes over one with neither", async () => {
  const report = (more) => ({ resourceType: "DiagnosticReport", id: "r", effectiveDateTime: "2020-02-03", ...more });
  const forms = { presentedForm: [inline("Whole.")], conclusion: "Short." };
  expect(await bulk(report(forms), report({ id: "1", conclusion: "Short." }), report({ result: [] }))).toMatchObject([
    { noteId: "r", text: "Whole.", createdAt: "2020-02-03" },
    { noteId: "DiagnosticReport/1", text: "Short." },
  ]);
});

it("hands on the patients and binaries that other files need", async () => {
  const patient = { resourceType: "Patient", id: "007", gender: "female", birthDate: "1950-06-07" };
  const binary = { resourceType: "Binary", id: "b", ...inline("A") };
  expect(await bulk(patient, binary, reference([{ url: "https://fhir.example/r4/Binary/b" }]))).toMatchObject([
    { type: "patient", patientId: "007", sex: "female", birthDate: "1950-06-07" },
    { type: "binary", id: "b" },
    { type: "reference", id: "b", noteId: "001", createdAt: "2019-03-04" },
  ]);
});

it("passes over the other files of a bulk export", async () => {
  expect(await bulk({ resourceType: "Condition", id: "1" })).toEqual([]);
  expect(await unpacked("log.ndjson", '{"exportId":"e","eventId":"kickoff"}')).toEqual([]);
});
