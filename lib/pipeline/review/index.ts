export type { Reviewer, Verdict } from "../../store/reviews/review.ts";
export { STATUSES, type Status, statusOf } from "../../timelines/assertions/status.ts";
export { cohortProgress, type Progress } from "./cohortProgress.ts";
export { type Recorded, undoReview } from "./giveVerdict.ts";
export { addMention, type MentionVerdict, type MissedFact, reviewMention } from "./reviewMention.ts";
export { reviewSegment, type SegmentVerdict } from "./reviewSegment.ts";
