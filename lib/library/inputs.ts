import type { DateOrder, Language } from "../language/languages.ts";
import type { Block } from "../language/text/layout.ts";

export interface GuidelineInput {
  /** Plain text, Markdown, or the text that `readDocument` gave. */
  text: string;
  /** The headings and lists that `readDocument` found in this text. By default they are inferred from it. */
  blocks?: Block[] | undefined;
  /** Detected by default. */
  language?: Language | (string & {}) | undefined;
  /** Those of `readDocument`, which come first among the result's. */
  warnings?: string[] | undefined;
}

export interface NoteInput extends GuidelineInput {
  /** The note's own date, such as "2023-04-01". By default, the one on a labelled line at its top. */
  createdAt?: string | undefined;
  /** How to read 03/04/2021. By default, month first in English and day first in French. */
  dateOrder?: DateOrder | undefined;
  /** Where the note was written, such as "America/Chicago". It dates a `createdAt` that is a timestamp with a zone. */
  timeZone?: string | undefined;
}
