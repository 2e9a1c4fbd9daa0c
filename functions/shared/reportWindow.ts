/** A batch's report is written at most once in this many seconds. */
export const REPORT_WINDOW_SECONDS = 5;
