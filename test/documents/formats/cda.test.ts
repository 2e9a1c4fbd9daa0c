import { deflateRawSync } from "node:zlib";
import { expect, it } from "vitest";
import { failing, unpacked } from "../batches/batch.ts";
import { outline, read } from "./outline.ts";

const cda = (body, { id = "d1", patient = "007", more = "" } = {}) => `<?xml version="1.0"?><!-- <html> -->
<ClinicalDocument xmlns="urn:hl7-org:v3"><id root="1.2" extension="${id}"/><code code="18842-5"/>
<effectiveTime value="202103042330-0500"/><languageCode code="fr-FR"/>
<recordTarget><patientRole><id root="2.16.840.1.113883.4.1" extension="111-22-3333"/><id root="1.3" extension="${patient}"/>
<patient><administrativeGenderCode code="F"/><birthTime value="19500607"/></patient></patientRole></recordTarget>
${more}<component>${body}</component></ClinicalDocument>`;
const section = (title, text, more = "") =>
  `<component><section><title>${title}</title><text>${text}</text>${more}</section></component>`;
const structured = (...sections) => `<structuredBody>${sections.join("")}</structuredBody>`;
const embedded = (bytes, more = "") =>
  `<nonXMLBody><text representation="B64" ${more}>${Buffer.from(bytes).toString("base64")}</text></nonXMLBody>`;
const NOTE = structured(section("History", "No fever."));

it("reads each section's narrative, and no coded entry", async () => {
  const history = 'Has <content revised="delete">gout</content><content>asthma</content> &lt;b&gt; since 2019.';
  const drugs = section(
    "Drugs",
    "<list><item>aspirin</item></list><table><tr><td>Sodium</td><td>140</td></tr></table>",
  );
  const body = structured(
    section("History", history, `<entry><text>coded</text></entry>${drugs}`),
    section("Empty", " "),
  );
  expect(outline(await read("text", cda(body)))).toEqual([
    "H1 History",
    "P0 Has asthma <b> since 2019.",
    "H2 Drugs",
    "I1 aspirin",
    "T0 Sodium\t140",
  ]);
});

it.each([
  embedded("{\\rtf1 No fever.}", 'mediaType="text/rtf"'),
  embedded(deflateRawSync("No fever."), 'compression="DF"'),
  "<nonXMLBody><text>No fever.</text></nonXMLBody>",
])("reads an embedded body (%#)", async (body) => expect((await read("cda", cda(body))).text.trim()).toBe("No fever."));

it("decodes as the file declares", async () => {
  const xml = cda(structured(section("A", "Fièvre."))).replace("?>", ' encoding="ISO-8859-1"?>');
  expect((await read("cda", Buffer.from(xml, "latin1"))).text).toContain("Fièvre.");
});

it.each(["a.xml", "a.txt", "a"])("takes the patient and date of %s from its header", async (name) => {
  expect(await unpacked(name, cda(NOTE))).toMatchObject([
    {
      format: "cda",
      patientId: "007",
      createdAt: "2021-03-04",
      language: "fr",
      sex: "female",
      birthDate: "1950-06-07",
    },
  ]);
});

it("names the document that it replaces, and keeps apart two patients' documents with one id", async () => {
  const more =
    '<relatedDocument typeCode="RPLC"><parentDocument><id root="1.2" extension="d1"/></parentDocument></relatedDocument>';
  const entry = async (options) => (await unpacked("a.xml", cda(NOTE, options)))[0];
  const { noteId } = await entry();
  expect((await entry({ id: "d2", more })).replaces).toEqual([noteId]);
  expect((await entry({ patient: "008" })).noteId).not.toBe(noteId);
});

it.each([
  [/never fetched/, cda('<nonXMLBody><text><reference value="a.pdf"/></text></nonXMLBody>')],
  [/no narrative/, cda(structured())],
  [/not compressed as it says/, cda(embedded("plain", 'compression="GZ"'))],
  [/levels of embedded documents/, [1, 2, 3].reduce((inner) => cda(embedded(inner)), "No fever.")],
])("refuses a file with %s", (cause, xml) => expect(read("cda", xml)).rejects.toThrow(cause));

it("says at which line of the file the XML breaks", async () => {
  expect(await unpacked("a.xml", `\n\n${cda("<a></b>")}`)).toEqual([failing("a.xml", /not well formed at line 8/)]);
});
