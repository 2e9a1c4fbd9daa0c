import type { Options } from "csv-stringify";
import { fileNamer } from "../../documents/batches/fileNamer.ts";
import { UsageError } from "../../errors.ts";
import { patientBundle } from "../../exports/fhir/patientBundle.ts";
import { planDefinition } from "../../exports/fhir/planDefinition.ts";
import type { StoredDocument, StoredTree } from "../../exports/storedResults.ts";
import { writeGem } from "../../exports/writeGem.ts";
import type { Database } from "../../store/db/database.ts";
import { inSnapshot } from "../../store/read/snapshot.ts";
import {
  countDocuments,
  documentPages,
  type Selection,
  selectedPatients,
  storedDocuments,
} from "../../store/read/storedDocuments.ts";
import { patientFacts, patientRows, sexAndBirth, tellingsOf } from "../../store/read/timelineRows.ts";
import { documentNamer, titleOf } from "./documentNamer.ts";
import type { Export, FactCounts, OmopOptions } from "./exportJob.ts";
import { exportAnafora, exportBrat } from "./exportLabels.ts";
import { exportOmop } from "./exportOmop.ts";
import { EXPORT_FORMATS, type ExportFormat } from "./formats.ts";
import { outputFolder } from "./outputFolder.ts";
import { storedTrees } from "./resultsFromRows.ts";

export interface Exported {
  notes: number;
  guidelines: number;
  /** Notes that FHIR has no Bundle for. They are not counted in `notes`. */
  withoutPatient: number;
  facts?: FactCounts;
}

const WRITERS: Record<Exclude<ExportFormat, "omop">, (job: Export) => Promise<void>> = {
  anafora: exportAnafora,
  brat: exportBrat,
  gem: (job) =>
    exportGuidelines(job, ".gem.xml", (guideline, tree) => writeGem(titleOf(guideline), guideline.text, tree)),
  fhir: exportFhir,
};

/** Writes the selected documents' results as they were at one moment, a few documents at a time. */
export async function exportResults(
  db: Database,
  selection: Selection,
  { format, folder, csv, ...omop }: { format: ExportFormat; folder: string; csv: Options } & OmopOptions,
): Promise<Exported> {
  const { holds, editable } = EXPORT_FORMATS[format];
  if (selection.kind && selection.kind !== "annotations" && !holds.includes(selection.kind)) {
    throw new UsageError(`The format ${format} holds ${holds.join(" and ")}, not ${selection.kind}.`);
  }
  return inSnapshot(db, async (tx) => {
    const counts = await countDocuments(tx, selection);
    const kinds = holds.filter((kind) => counts[kind] > 0);
    const out = outputFolder(folder, { csv, replace: !editable });
    const job = { tx, selection, kinds, out, omop };
    let facts: FactCounts | undefined;
    if (kinds.length > 0 && format === "omop") facts = await exportOmop(job);
    else if (kinds.length > 0 && format !== "omop") await WRITERS[format](job);
    const withoutPatient = format === "fhir" ? counts.notesWithoutPatient : 0;
    const written = (kind: StoredDocument["kind"]) => (kinds.includes(kind) ? counts[kind] : 0);
    return {
      notes: written("notes") - withoutPatient,
      guidelines: written("guidelines"),
      withoutPatient,
      ...(facts && { facts }),
    };
  });
}

async function exportGuidelines(
  { tx, selection, out }: Export,
  suffix: string,
  write: (guideline: StoredDocument, tree: StoredTree) => string,
): Promise<void> {
  const nameOf = documentNamer();
  for await (const guidelines of documentPages(tx, selection, "guidelines")) {
    const trees = await storedTrees(tx, guidelines);
    for (const [index, guideline] of guidelines.entries()) {
      await out.write(nameOf(guideline) + suffix, write(guideline, trees[index]!));
    }
  }
}

async function exportFhir(job: Export): Promise<void> {
  const { tx, selection, out } = job;
  const { institution } = selection;
  const json = (resource: object) => `${JSON.stringify(resource, null, 2)}\n`;
  const nameOf = fileNamer();
  for await (const patient of selectedPatients(tx, selection)) {
    const notes = await storedDocuments(tx, { institution, patient, kind: "notes" });
    const facts = await patientFacts(tx, institution, patient);
    const inFacts = new Set(facts.flatMap((fact) => fact.eventIds));
    const rows = (await patientRows(tx, institution, patient)).filter(
      (row) => !row.eventIds.some((id) => inFacts.has(id)),
    );
    const tellings = await tellingsOf(tx, institution, [...inFacts, ...rows.flatMap((row) => row.eventIds)]);
    const { sex, birthDate } = (await sexAndBirth(tx, institution, patient)) ?? {};
    const details = { gender: sex ?? undefined, birthDate: birthDate ?? undefined };
    const bundle = patientBundle({ institution, patientId: patient, notes, facts, rows, details, tellings });
    await out.write(`${nameOf(patient)}.Bundle.json`, json(bundle));
  }
  await exportGuidelines(job, ".PlanDefinition.json", (guideline, tree) =>
    json(planDefinition(titleOf(guideline), guideline, tree)),
  );
}
