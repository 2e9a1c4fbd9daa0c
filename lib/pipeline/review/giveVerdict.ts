import { randomUUID } from "node:crypto";
import { UsageError } from "../../errors.ts";
import type { Database } from "../../store/db/database.ts";
import { type Writer, withWriter } from "../../store/db/writer.ts";
import {
  entryOf,
  findDocument,
  findReview,
  type ReviewedDocument,
  reviewsOf,
} from "../../store/reviews/readReviews.ts";
import {
  checkMayReview,
  loadRows,
  type ReviewedRows,
  recordReview,
  type Step,
} from "../../store/reviews/recordReview.ts";
import type { Review, Reviewer } from "../../store/reviews/review.ts";
import type { Terminology } from "../../terminology/terminology.ts";
import { applyReviews, conceptsOf, terminologyOf } from "./applyReviews.ts";
import { applyToNote } from "./applyToNote.ts";
import { editTree } from "./editTree.ts";

export interface Recorded {
  reviewId: string;
  documentId: string;
  /** The mention or segment. */
  id: string;
}

/** A document that is open for review. */
export interface Opened {
  writer: Writer;
  document: ReviewedDocument;
  shown: ReviewedRows;
  predicted: ReviewedRows;
  /** Those in force, oldest first. */
  reviews: Review[];
  terminology: Terminology;
}

export const isGone = () =>
  new UsageError("That is no longer there. It may have been rejected, erased or processed again.");

/** Records the review that `decide` gives on the document that holds `id`, with all its effects, in one transaction. */
export function giveVerdict(
  db: Database,
  { institution, reviewer, cohort }: Reviewer,
  id: string,
  decide: (opened: Opened) => Omit<Review, "reviewId"> | Promise<Omit<Review, "reviewId">>,
): Promise<Recorded> {
  return withWriter(db, institution, async (writer) => {
    const opened = await open(writer, id);
    const review = { reviewId: randomUUID(), ...(await decide(opened)) };
    const ids = await record(opened, [...opened.reviews, review], { review, by: { institution, reviewer, cohort } });
    return { reviewId: review.reviewId, documentId: opened.document.documentId, id: ids.at(-1)! };
  });
}

/** Takes back a review, by default the reviewer's last. Undefined if there is none. */
export function undoReview(db: Database, by: Reviewer, reviewId?: string): Promise<Recorded | undefined> {
  return withWriter(db, by.institution, async (writer) => {
    const review = await findReview(writer.tx, by, reviewId);
    if (!review) return undefined;
    const opened = await open(writer, review.documentId);
    const { document, predicted, reviews } = opened;
    const place = reviews.findIndex((each) => each.reviewId === review.reviewId);
    const { ids } =
      review.kind === "mention"
        ? applyToNote(document, predicted, reviews)
        : editTree(document.documentId, predicted, reviews);
    // A later verdict on the same thing holds what this one changed.
    if (ids.lastIndexOf(ids[place]!) > place) throw new UsageError("It was reviewed again since. Undo that first.");
    await record(opened, reviews.toSpliced(place, 1), { undone: review.reviewId });
    return { reviewId: review.reviewId, documentId: review.documentId, id: ids[place]! };
  });
}

async function open(writer: Writer, id: string): Promise<Opened> {
  await checkMayReview(writer);
  const document = await findDocument(writer, id);
  if (!document) throw isGone();
  const reviews = (await reviewsOf(writer, [document.documentId])).filter((one) => one.textHash === document.textHash);
  return { writer, document, reviews, ...(await loadRows(writer, document)), terminology: await terminologyOf(writer) };
}

async function record(opened: Opened, reviews: Review[], step: Step): Promise<string[]> {
  const { writer, document, predicted, terminology } = opened;
  const entry = () => entryOf(writer.tx, document);
  const { ids, ...after } = await applyReviews(document, predicted, reviews, { entry, terminology });
  await recordReview(writer, document, step, opened, {
    ...after,
    describe: (events) => conceptsOf(events, terminology),
  });
  return ids;
}
