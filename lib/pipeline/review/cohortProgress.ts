import type { Orm } from "../../store/db/database.ts";
import { cohortVerdicts } from "../../store/reviews/readReviews.ts";
import type { Reviewer } from "../../store/reviews/review.ts";

export interface Progress {
  reviewed: number;
  remaining: number;
  /** Mentions that were confirmed, or that are still evidence after a correction. */
  right: number;
  /** Mentions that a verdict given under this cohort took out of its evidence. */
  wrong: number;
  /** Null until something is reviewed. Mentions that were added count for nothing. */
  precision: number | null;
}

/** How far the review of a cohort has come. `eventIds` are the mentions that are its evidence now. */
export async function cohortProgress(orm: Orm, by: Reviewer, eventIds: string[]): Promise<Progress> {
  const { given, evidence } = await cohortVerdicts(orm, by, eventIds);
  const placeOf = ({ documentId, startOffset }: (typeof evidence)[number]) => `${documentId} ${startOffset}`;
  const isRight = new Map(given.map((review) => [placeOf(review), review.verdict === "confirmed"]));
  for (const mention of evidence) if (mention.verdict) isRight.set(placeOf(mention), true);
  for (const each of [...given, ...evidence]) if (each.verdict === "added") isRight.delete(placeOf(each));

  const [reviewed, right] = [isRight.size, [...isRight.values()].filter(Boolean).length];
  const remaining = evidence.filter(({ verdict }) => !verdict).length;
  return { reviewed, remaining, right, wrong: reviewed - right, precision: reviewed > 0 ? right / reviewed : null };
}
