import type { Options } from "csv-stringify";
import { cellText } from "./terminal.ts";

/** A spreadsheet runs a cell that starts like a formula, so such text gets a leading apostrophe. Numbers do not. */
const asText = (value: unknown) => cellText(value).replace(/^(?=[\t\r\n]|\s*[=+\-@＝＋－＠])/, "'");

/** Semicolons and tabs are quoted too: a spreadsheet in another locale would start a new cell at them. */
export const SPREADSHEET_CSV: Options = {
  cast: { string: asText, object: asText, boolean: String },
  quoted_match: /[;\t\r\n]/,
};
