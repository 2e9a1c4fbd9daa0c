import type { DocTimeRel, LinkType } from "../timeline.ts";

export const [START_A, END_A, START_B, END_B] = [0, 1, 2, 3];

/** What "a RELATION b" says of their endpoints, as chains from earlier to later. Every start precedes its end. */
export const ENDPOINT_ORDER: Record<LinkType | DocTimeRel, number[][]> = {
  BEFORE: [[END_A, START_B]],
  AFTER: [[END_B, START_A]],
  CONTAINS: [[START_A, START_B, END_B, END_A]],
  OVERLAP: [
    [START_A, END_B],
    [START_B, END_A],
  ],
  "BEFORE/OVERLAP": [[START_A, START_B, END_A]],
  "BEGINS-ON": [[START_B, START_A, END_B]],
  "ENDS-ON": [[START_B, END_A, END_B]],
};
