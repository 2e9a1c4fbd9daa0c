import type { Bundle, DocumentReference, Patient, Provenance, Reference } from "@medplum/fhirtypes";
import { idOf } from "../../hashes.ts";
import type { FactRow, StoredDocument, Telling, TimelineRow } from "../storedResults.ts";
import { factResource } from "./factResource.ts";
import { fhirString, hl7Concept, referenceTo, urnOf } from "./fhirElements.ts";
import { occurrenceResource } from "./occurrenceResource.ts";

export interface PatientRecord {
  institution: string;
  patientId: string;
  notes: StoredDocument[];
  facts: FactRow[];
  /** The occurrences that are no part of a fact. */
  rows: TimelineRow[];
  details: Pick<Patient, "gender" | "birthDate">;
  /** Of every mention in `facts` and `rows`. */
  tellings: Telling[];
}

/** The patient, all their notes, and a resource for each fact and occurrence that points to the notes that tell it. */
export function patientBundle({
  institution,
  patientId,
  notes,
  facts,
  rows,
  details,
  tellings,
}: PatientRecord): Bundle {
  const tellingOf = new Map(tellings.map((telling) => [telling.eventId, telling]));
  const corrected = new Set(notes.filter(({ labels }) => labels).map(({ documentId }) => documentId));
  const derived = new Map(notes.map(({ documentId }) => [documentId, [] as string[]]));

  const person: Patient = {
    resourceType: "Patient",
    id: idOf(institution, "patient", patientId),
    identifier: [{ value: fhirString(patientId), assigner: { display: institution } }],
    ...details,
  };
  const patient = referenceTo(person.id!);
  const occurrences = [...facts, ...rows].flatMap((row) => {
    const told = row.eventIds.map((id) => tellingOf.get(id)!);
    const sources = [...new Set(told.map(({ documentId }) => documentId))];
    const evidence = {
      patient,
      sources: sources.map(referenceTo),
      sentences: told.map(({ createdAt, sentence }) => ({ time: createdAt ?? undefined, text: markdown(sentence) })),
      corrected: sources.every((id) => corrected.has(id)),
    };
    const resource = "conceptId" in row ? factResource(row, evidence) : occurrenceResource(row, evidence);
    if (resource) for (const id of sources) derived.get(id)!.push(resource.id);
    return resource ?? [];
  });

  const resources = [
    person,
    ...notes.map((note) => documentReference(note, patient)),
    ...occurrences,
    ...notes.flatMap((note) => provenance(note, derived.get(note.documentId)!)),
  ];
  return {
    resourceType: "Bundle",
    type: "collection",
    entry: resources.map((resource) => ({ fullUrl: urnOf(resource.id!), resource })),
  };
}

/** An annotation is Markdown, in which a note's words must not become links, images or HTML. */
const markdown = (text: string) => fhirString(text).replace(/[\\`*_[\]<>#|~]/g, "\\$&");

function documentReference(note: StoredDocument, subject: Reference<never>): DocumentReference {
  const attachment = {
    contentType: "text/plain; charset=utf-8",
    language: note.language,
    data: Buffer.from(note.text).toString("base64"),
    title: fhirString(note.name),
    creation: note.createdAt ?? undefined,
  };
  return {
    resourceType: "DocumentReference",
    id: note.documentId,
    masterIdentifier: note.hasId ? { value: fhirString(note.name) } : undefined,
    status: "current",
    subject,
    content: [{ attachment }],
  };
}

function provenance(
  { documentId, processedAt, modelVersion, labels }: StoredDocument,
  targets: string[],
): Provenance[] {
  if (targets.length === 0) return [];
  const who = { display: labels ? "Chronoscope, from corrected labels" : `Chronoscope, model ${modelVersion}` };
  return [
    {
      resourceType: "Provenance",
      id: idOf(documentId, "provenance"),
      target: targets.map(referenceTo),
      recorded: processedAt,
      agent: [{ type: hl7Concept("provenance-participant-type", "assembler"), who }],
      entity: [{ role: "source", what: referenceTo(documentId) }],
    },
  ];
}
