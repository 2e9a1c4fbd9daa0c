import type { Segment } from "../../guidelines/scopeTree.ts";
import type { Span } from "../../language/text/layout.ts";
import type { Domain } from "../../terminology/domains.ts";
import type { Status } from "../../timelines/assertions/status.ts";
import type { Day } from "../../timelines/timeline.ts";
import type { events, Verdict } from "../schema/timelines.ts";

// Spans here count code points, as the views do.

export type { Verdict };
export type ReviewedKind = "mention" | Segment["kind"];

/** What the reviewer set. */
export interface Changes {
  concept?: string;
  domain?: Domain;
  status?: Status;
  /** A day, month or year. Null says that the note does not tell. */
  date?: string | null;
  span?: Span;
  parent?: Span | null;
}

/** A mention as its reviewer left it: all that it takes to show it again when a later model finds nothing there. */
export interface MentionOutcome {
  event: Omit<typeof events.$inferSelect, "serial">;
  sentence: string;
  noteDate: Day | null;
}

/** The same for a segment. */
export interface SegmentOutcome {
  span: Span;
  parents: Span[];
}

export type Outcome = MentionOutcome | SegmentOutcome;

export interface Review {
  reviewId: string;
  kind: ReviewedKind;
  text: string;
  startOffset: number;
  endOffset: number;
  verdict: Verdict;
  changes: Changes;
  outcome: Outcome;
}

/** Who reviews, and what for. */
export interface Reviewer {
  institution: string;
  reviewer: string;
  /** Names the search whose evidence is being checked. */
  cohort?: string | undefined;
}
