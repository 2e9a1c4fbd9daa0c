import { html } from "hono/html";
import { offsetsOf } from "../../annotations/codePoints.ts";
import type { StoredDocument } from "../../exports/storedResults.ts";
import { factsOfNote, type Mention } from "../../store/read/cohorts/mentions.ts";
import type { NoteListing } from "../../store/read/listings.ts";
import { phraseAround } from "../cohorts/sentence.ts";
import { dayWords } from "../dateWords.ts";
import { type Mark, markedText } from "../markedText.ts";
import { type Html, type PageRequest, warningList } from "../page.ts";
import { key, keycap } from "./forms.ts";

export interface ShownNote {
  note: StoredDocument;
  /** All of its patient's, in order. */
  notes: NoteListing[];
  mention: Mention | undefined;
  addressOf(documentId: string): string;
}

/** A note with its facts underlined, and the way to its patient's other notes. */
export async function notePane({ db }: PageRequest, { note, notes, mention, addressOf }: ShownNote): Promise<Html> {
  const { toUnits } = offsetsOf(note.text);
  const facts = await factsOfNote(db.orm, note.documentId);
  const marks = facts.map(
    ({ eventId, startOffset, endOffset, verdict }): Mark => ({
      ...toUnits({ start: startOffset, end: endOffset }),
      classes: verdict ? "found judged" : "found",
      id: eventId,
    }),
  );
  if (mention?.documentId === note.documentId) {
    const head = toUnits({ start: mention.startOffset, end: mention.endOffset });
    const { start } = toUnits({ start: mention.sentenceOffset, end: mention.sentenceOffset });
    marks.push(
      { start, end: Math.min(note.text.length, start + mention.sentence.length), classes: "its-sentence" },
      { ...phraseAround(note.text, head, mention.phrase), classes: "its-phrase" },
    );
  }
  const place = notes.findIndex(({ documentId }) => documentId === note.documentId);
  const link = (other: NoteListing | undefined, words: string, letter: string) =>
    other &&
    html`<a class="button" data-step href="${addressOf(other.documentId)}" ${key(letter)}>${words} ${keycap(letter)}</a>`;
  return html`<section class="reading" aria-label="Note">
    <div class="summary">
      <h2><bdi>${note.name}</bdi> <small>${note.createdAt ? dayWords(note.createdAt) : "undated"}${notes.length > 1 && ` · note ${place + 1} of ${notes.length}`}</small></h2>
      ${link(notes[place - 1], "Earlier", "e")} ${link(notes[place + 1], "Later", "l")}
    </div>
    ${warningList(note.warnings)}
    <div class="note-text" lang="${note.language}" tabindex="0" role="region" aria-label="Text of the note" ${key("r")}>${markedText(note.text, marks)}</div>
    <p class="hint">Underlined words are the facts that were found: click one to judge it. ${keycap("r")} lets the arrow keys scroll.</p>
  </section>`;
}
