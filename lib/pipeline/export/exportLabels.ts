import { anaforaPath, writeAnafora } from "../../annotations/anafora.ts";
import { ANAFORA_SCHEMA_FILE, anaforaSchema } from "../../annotations/anaforaSchema.ts";
import { bratConfiguration, writeGuidelineBrat, writeNoteBrat } from "../../annotations/brat.ts";
import type { StoredDocument } from "../../exports/storedResults.ts";
import type { GuidelineLabels } from "../../guidelines/scopeTree.ts";
import { sha256 } from "../../hashes.ts";
import { documentPages } from "../../store/read/storedDocuments.ts";
import { reviewsOf } from "../../store/reviews/readReviews.ts";
import type { NoteLabels } from "../../timelines/timeline.ts";
import { amendedLabels } from "../review/asLabels.ts";
import { documentNamer } from "./documentNamer.ts";
import type { Export } from "./exportJob.ts";
import { storedTimelines, storedTrees } from "./resultsFromRows.ts";

/** The text's path, the labels' path, and the labels. */
type Files = (name: string, text: string, labels: NoteLabels | GuidelineLabels) => [string, string, string];

export async function exportAnafora(job: Export): Promise<void> {
  await job.out.write(ANAFORA_SCHEMA_FILE, anaforaSchema());
  await exportLabels(job, "notes", "", (name, _, labels) => [
    `${name}/${name}`,
    anaforaPath(name),
    writeAnafora(name, labels as NoteLabels),
  ]);
}

export async function exportBrat(job: Export): Promise<void> {
  for (const kind of job.kinds) {
    // A brat folder has one configuration.
    const folder = job.kinds.length > 1 ? `${kind}/` : "";
    await job.out.write(`${folder}annotation.conf`, bratConfiguration(kind));
    await exportLabels(job, kind, folder, (name, text, labels) => [
      `${name}.txt`,
      `${name}.ann`,
      "mentions" in labels ? writeNoteBrat(text, labels) : writeGuidelineBrat(text, labels),
    ]);
  }
}

async function exportLabels(
  { tx, selection, out }: Export,
  kind: StoredDocument["kind"],
  folder: string,
  filesOf: Files,
): Promise<void> {
  const nameOf = documentNamer();
  const addToManifest = await out.table(`${folder}manifest.csv`, ["file", "patient_id", "created_at", "language"]);
  for await (const documents of documentPages(tx, selection, kind)) {
    const results = await (kind === "notes" ? storedTimelines : storedTrees)(tx, documents);
    const reviews = await reviewsOf(
      { tx, institution: selection.institution },
      documents.filter((one) => one.labels).map((one) => one.documentId),
    );
    const listed = [];
    for (const [index, document] of documents.entries()) {
      const { text, patientId, createdAt, language } = document;
      // Uploaded labels go out whole: the views hold only their consistent subset.
      const own = reviews.filter(
        (review) => review.documentId === document.documentId && review.textHash === sha256(text),
      );
      const shown = document.labels ? amendedLabels(text, document.labels, own) : results[index]!;
      const [textPath, labelsPath, labels] = filesOf(nameOf(document), text, shown);
      await out.write(folder + textPath, text);
      await out.write(folder + labelsPath, labels);
      // A cell that starts like a formula would gain an apostrophe, and then name another file or patient.
      const plain = (cell: string | null) => /^[\p{L}\p{N}]/u.test(cell ?? "");
      const file = plain(textPath) ? textPath : `./${textPath}`;
      listed.push({ file, patient_id: plain(patientId) ? patientId : null, created_at: createdAt, language });
    }
    await addToManifest(listed);
  }
}
