export const LANGUAGES = ["en", "fr"] as const;
export type Language = (typeof LANGUAGES)[number];

/** How to read 03/04/2019: month first or day first. */
export type DateOrder = "mdy" | "dmy";
