import { sha256 } from "../../../hashes.ts";
import type { Metadata } from "../../document.ts";
import { parseCda } from "../../formats/cda/parseCda.ts";
import { toMetadata } from "../../metadata/metadata.ts";
import { child, children, type XmlElement } from "../../xmlTree.ts";
import { wholeDate } from "./parts.ts";

const SOCIAL_SECURITY_NUMBER = "2.16.840.1.113883.4.1";

const attributeOf = (parent: XmlElement | undefined, name: string, attribute: string) =>
  child(parent, name)?.attributes[attribute];

/** What the header of a CDA document says of it and of its patient. */
export function cdaMetadata(file: Buffer, encoding?: string): Metadata {
  const root = parseCda(file, encoding);
  const role = child(child(root, "recordTarget"), "patientRole");
  const patient = child(role, "patient");
  const patientId = patientIdOf(role);
  const type = attributeOf(root, "code", "code");
  const replaces = children(root, "relatedDocument")
    .filter(({ attributes }) => attributes.typeCode === "RPLC")
    .map((related) => child(related, "parentDocument"))
    .flatMap((parent) => noteIdOf(parent, patientId, attributeOf(parent, "code", "code") ?? type) ?? []);
  const metadata = toMetadata({
    noteId: noteIdOf(root, patientId, type),
    patientId,
    createdAt: wholeDate(attributeOf(root, "effectiveTime", "value")),
    language: attributeOf(root, "languageCode", "code"),
    sex: attributeOf(patient, "administrativeGenderCode", "code"),
    birthDate: attributeOf(patient, "birthTime", "value")?.slice(0, 8),
    revision: attributeOf(root, "versionNumber", "value"),
  });
  return { ...metadata, ...(replaces.length > 0 && { replaces }) };
}

/** An id with no extension is whole in its root, as a UUID is. */
function patientIdOf(role: XmlElement | undefined): string | undefined {
  const ids = children(role, "id").flatMap(({ attributes }) => (attributes.nullFlavor ? [] : [attributes]));
  const numbered = ids.filter(({ extension }) => extension);
  return (numbered.find(({ root }) => root !== SOCIAL_SECURITY_NUMBER) ?? numbered[0])?.extension ?? ids[0]?.root;
}

/** An id should be unique, but senders copy one from a template, and one patient's note must not hide another's. */
function noteIdOf(document: XmlElement | undefined, patientId = "", type = ""): string | undefined {
  const { root, extension, nullFlavor } = child(document, "id")?.attributes ?? {};
  const id = extension || root;
  return id && !nullFlavor ? `${id}-${sha256([root, patientId, type].join("\n")).slice(0, 8)}` : undefined;
}
