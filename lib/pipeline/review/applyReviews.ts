import { groupBy, present } from "../../collections.ts";
import { UsageError } from "../../errors.ts";
import type { Block } from "../../language/text/layout.ts";
import type { Writer } from "../../store/db/writer.ts";
import type { Job } from "../../store/queue/loadJobs.ts";
import { storedTerms } from "../../store/registry/ownTerms.ts";
import type { EventRow, Results } from "../../store/results/results.ts";
import type { Outcome } from "../../store/results/storeOutcomes.ts";
import { reviewsOf } from "../../store/reviews/readReviews.ts";
import { type ReviewedRows, reviewedRowsOf } from "../../store/reviews/recordReview.ts";
import type { Review } from "../../store/reviews/review.ts";
import type { Terminology } from "../../terminology/terminology.ts";
import { describeConcepts } from "../extract/describeConcepts.ts";
import type { Described } from "../extract/describeDocument.ts";
import { attempt } from "../extract/extractJobs.ts";
import { readJob } from "../extract/readJob.ts";
import { terminologyWith } from "../registry/ownTerminology.ts";
import { applyToGuideline } from "./applyToGuideline.ts";
import { applyToNote } from "./applyToNote.ts";

type Document = Results["document"];
type Entry = Pick<Job, "path" | "format" | "content" | "metadata">;

export const terminologyOf = async ({ tx, institution }: Writer) => terminologyWith(await storedTerms(tx, institution));

/** A document's rows after these reviews, and the id of the mention or segment that each fell on. */
export async function applyReviews(
  document: Document,
  predicted: ReviewedRows,
  reviews: Review[],
  { entry, terminology }: { entry(): Promise<Entry>; terminology: Terminology },
): Promise<{ ids: string[]; rows: ReviewedRows; blocks?: Block[] }> {
  if (reviews.every(({ kind }) => kind === "mention")) return applyToNote(document, predicted, reviews);
  const guideline = await withLayout(document, entry);
  return { ...applyToGuideline(document, predicted, reviews, { guideline, terminology }), blocks: guideline.blocks };
}

/** An institution may have withdrawn a concept of its own since it was chosen. */
export function conceptsOf(events: EventRow[], terminology: Terminology): Results["concepts"] {
  const ids = present(events.map((event) => event.conceptId));
  return describeConcepts(
    terminology,
    ids.filter((id) => terminology.concept(id)),
  );
}

let lastRead: { key: string; described: Described } | undefined;

/** A layout is not stored, so the file is read again. The last is kept, since verdicts come one after another. */
async function withLayout(document: Document, entry: () => Promise<Entry>): Promise<Described> {
  const key = document.entryId + document.textHash;
  if (lastRead?.key !== key) {
    const { path, format, content, metadata } = await entry();
    const stated = { ...metadata, language: document.language };
    const read = await readJob({ path, format, content, metadata: stated, manifestError: null, labelFiles: [] });
    if (read.document.text !== document.text) {
      throw new UsageError("This document now reads otherwise than when it was stored. Run `chronoscope reprocess`.");
    }
    lastRead = { key, described: read.document };
  }
  return lastRead.described;
}

/** Fresh results, with the reviews that were given on the same text. No review can be given while a writer is at work. */
export async function withReviews(writer: Writer, jobs: Job[], outcomes: Outcome[]): Promise<Outcome[]> {
  const found = await reviewsOf(writer, present(outcomes.map(({ results }) => results?.document.documentId)));
  if (found.length === 0) return outcomes;
  const byText = groupBy(found, (review) => review.documentId + review.textHash);
  const terminology = await terminologyOf(writer);

  async function reviewed(results: Results, reviews: Review[], job: Job): Promise<Outcome> {
    const { documentId, institution } = results.document;
    const predicted = reviewedRowsOf(results.contents);
    const { rows, blocks } = await applyReviews(results.document, predicted, reviews, {
      entry: async () => job,
      terminology,
    });
    const contents = {
      ...results.contents,
      ...rows,
      predictions: [{ documentId, institution, contents: { ...predicted, blocks } }],
    };
    return { results: { ...results, contents, concepts: conceptsOf(rows.events, terminology) } };
  }

  const all: Outcome[] = [];
  for (const [index, outcome] of outcomes.entries()) {
    const { results } = outcome;
    const reviews = results && byText.get(results.document.documentId + results.document.textHash);
    const applied = reviews ? await attempt(() => reviewed(results, reviews, jobs[index]!)) : outcome;
    all.push(reviews && applied.error !== undefined ? { error: applied.error, keepsResults: true } : applied);
  }
  return all;
}
