/** The kinds of clinical fact. Models refer to them by position: add to the end only. */
export const DOMAINS = ["condition", "drug", "procedure", "measurement", "allergy", "habit", "visit"] as const;
export type Domain = (typeof DOMAINS)[number];
