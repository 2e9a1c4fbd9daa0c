import { groupBy } from "../../collections.ts";
import { plainTextBlocks } from "../../documents/formats/plainText.ts";
import { hashOf } from "../../hashes.ts";
import type { Orm } from "../../store/db/database.ts";
import type { Slot } from "../../store/registry/slots.ts";
import { labelsOf, type StoredLabels } from "../../store/registry/storedLabels.ts";
import type { Review } from "../../store/reviews/review.ts";
import { reviewedDocuments } from "../../store/reviews/reviewedDocuments.ts";
import { amendedLabels } from "../review/asLabels.ts";

/** A text with a label file's `labels`, or else with only the `reviews` of some of its mentions or segments. */
export type LabelledDocument = Omit<StoredLabels, "labels" | "kind" | "modifiedAt"> &
  (Pick<StoredLabels, "labels"> | { reviews: Review[] });

export const hasLabelFile = (document: LabelledDocument) => "labels" in document;

/** All that a slot can learn from: label files, then reviewed documents, and of each the newest first. */
export async function labelledDocuments(orm: Orm, slot: Slot): Promise<LabelledDocument[]> {
  const { documents, reviews } = await reviewedDocuments(orm, slot);
  const byText = groupBy(reviews, (review) => review.textHash);
  const files = (await labelsOf(orm, slot)).map((file) => {
    const labels = amendedLabels(file.text, file.labels, byText.get(file.textHash) ?? []);
    return labels === file.labels ? file : { ...file, labels, digest: hashOf(file.textHash, labels) };
  });
  const reviewed = documents.map(({ blocks, ...document }) => {
    const reviews = byText.get(document.textHash)!;
    const verdicts = reviews.map((one) => [one.kind, one.startOffset, one.endOffset, one.verdict, one.changes]);
    return {
      ...document,
      blocks: blocks ?? plainTextBlocks(document.text),
      documentPatientId: null,
      documentCreatedAt: null,
      digest: hashOf(document.textHash, verdicts),
      reviews,
    };
  });
  return [...files, ...reviewed];
}
