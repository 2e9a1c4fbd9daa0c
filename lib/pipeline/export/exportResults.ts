import type { Options } from "csv-stringify";
import { fileNamer } from "../../documents/batches/fileNamer.ts";
import { UsageError } from "../../errors.ts";
import { patientBundle } from "../../exports/fhir/patientBundle.ts";
import { planDefinition } from "../../exports/fhir/planDefinition.ts";
import { NOTE_ID_COLUMNS, NOTE_NLP_COLUMNS } from "../../exports/omop.ts";
import type { StoredDocument, StoredTree } from "../../exports/storedResults.ts";
import { writeGem } from "../../exports/writeGem.ts";
import type { Database } from "../../store/db/database.ts";
import { noteIdPages, noteNlpPages } from "../../store/read/noteNlp.ts";
import { inSnapshot } from "../../store/read/snapshot.ts";
import {
  countDocuments,
  documentPages,
  type Selection,
  selectedPatients,
  storedDocuments,
} from "../../store/read/storedDocuments.ts";
import { patientRows, tellingsOf } from "../../store/read/timelineRows.ts";
import { documentNamer, titleOf } from "./documentNamer.ts";
import type { Export } from "./exportJob.ts";
import { exportAnafora, exportBrat } from "./exportLabels.ts";
import { EXPORT_FORMATS, type ExportFormat } from "./formats.ts";
import { outputFolder } from "./outputFolder.ts";
import { storedTrees } from "./resultsFromRows.ts";

export interface Exported {
  notes: number;
  guidelines: number;
  /** Notes that FHIR has no Bundle for. They are not counted in `notes`. */
  withoutPatient: number;
}

const WRITERS: Record<ExportFormat, (job: Export) => Promise<void>> = {
  anafora: exportAnafora,
  brat: exportBrat,
  gem: (job) =>
    exportGuidelines(job, ".gem.xml", (guideline, tree) => writeGem(titleOf(guideline), guideline.text, tree)),
  fhir: exportFhir,
  omop: exportOmop,
};

/** Writes the selected documents' results as they were at one moment, a few documents at a time. */
export async function exportResults(
  db: Database,
  selection: Selection,
  { format, folder, csv }: { format: ExportFormat; folder: string; csv: Options },
): Promise<Exported> {
  const { holds, editable } = EXPORT_FORMATS[format];
  if (selection.kind && selection.kind !== "annotations" && !holds.includes(selection.kind)) {
    throw new UsageError(`The format ${format} holds ${holds.join(" and ")}, not ${selection.kind}.`);
  }
  return inSnapshot(db, async (tx) => {
    const counts = await countDocuments(tx, selection);
    const kinds = holds.filter((kind) => counts[kind] > 0);
    const out = outputFolder(folder, { csv, replace: !editable });
    if (kinds.length > 0) await WRITERS[format]({ tx, selection, kinds, out });
    const withoutPatient = format === "fhir" ? counts.notesWithoutPatient : 0;
    const written = (kind: StoredDocument["kind"]) => (kinds.includes(kind) ? counts[kind] : 0);
    return { notes: written("notes") - withoutPatient, guidelines: written("guidelines"), withoutPatient };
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
    const rows = await patientRows(tx, institution, patient);
    const eventIds = rows.flatMap((row) => row.eventIds);
    const tellings = await tellingsOf(tx, institution, eventIds);
    const bundle = patientBundle({ institution, patientId: patient, notes, rows, tellings });
    await out.write(`${nameOf(patient)}.Bundle.json`, json(bundle));
  }
  await exportGuidelines(job, ".PlanDefinition.json", (guideline, tree) =>
    json(planDefinition(titleOf(guideline), guideline, tree)),
  );
}

async function exportOmop({ tx, selection, out }: Export): Promise<void> {
  const addEvents = await out.table("note_nlp.csv", NOTE_NLP_COLUMNS);
  for await (const rows of noteNlpPages(tx, selection)) await addEvents(rows);
  const addNotes = await out.table("note_ids.csv", NOTE_ID_COLUMNS);
  for await (const rows of noteIdPages(tx, selection)) await addNotes(rows);
}
