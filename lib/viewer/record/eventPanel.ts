import { html } from "hono/html";
import type { StoredDocument, StoredEvent, StoredTimeline, Telling } from "../../exports/storedResults.ts";
import { storedTimelines } from "../../pipeline/export/resultsFromRows.ts";
import { mentionsAlike } from "../../store/read/recordRows.ts";
import { storedDocuments } from "../../store/read/storedDocuments.ts";
import { mergedWith, tellingsOf } from "../../store/read/timelineRows.ts";
import type { LinkType } from "../../timelines/timeline.ts";
import { dayWords, rangeWords } from "../dateWords.ts";
import { type Mark, markedText } from "../markedText.ts";
import { type Html, href, idIn, type PageRequest, warningList } from "../page.ts";
import { standingTags } from "./standings.ts";

const BASES = {
  stated: "stated in the note",
  inferred: "inferred from its links",
  document: "only the date of the note",
};

/** How a link reads from its source, and from its target. */
const LINK_WORDS: Record<LinkType, [string, string]> = {
  CONTAINS: ["contains", "during"],
  BEFORE: ["before", "after"],
  OVERLAP: ["overlaps", "overlaps"],
  "BEGINS-ON": ["begins on", "marks the start of"],
  "ENDS-ON": ["ends on", "marks the end of"],
};

/** The event that the query names: its sentence, dates and links, its other mentions, and its note. */
export async function eventPanel({ db, institution, query }: PageRequest): Promise<Html | undefined> {
  const id = idIn(query, "event");
  if (!id) return undefined;
  // Its other mentions are those of the row that was clicked: a record joins by concept, and a timeline by words.
  const alike = query.get("view") === "timeline" ? [] : await mentionsAlike(db.orm, institution, id);
  const tellings = await tellingsOf(
    db.orm,
    institution,
    alike.length > 0 ? alike : await mergedWith(db.orm, institution, id),
  );
  const telling = tellings.find(({ eventId }) => eventId === id);
  if (!telling) return undefined;
  const note = (await storedDocuments(db.orm, { institution, documentId: telling.documentId }))[0]!;
  const timeline = (await storedTimelines(db.orm, [note]))[0]!;
  const index = timeline.mentions.findIndex((mention) => mention.id === id);
  const event = timeline.mentions[index] as StoredEvent;
  const links = timeline.links
    .filter(({ source, target }) => source === index || target === index)
    .map(({ source, type, target }) => ({
      words: LINK_WORDS[type][source === index ? 0 : 1],
      other: timeline.mentions[source === index ? target : source]!,
    }));
  const linkItems = links.map(
    ({ words, other }) =>
      html`<div>${words} ${
        other.kind === "event"
          ? html`<a href="${href("", { event: other.id }, query)}">${other.phrase}</a>`
          : html`<span class="time">${note.text.slice(other.start, other.end)}</span>`
      }</div>`,
  );
  const highlights = [
    { ...event.sentence, classes: "sentence" },
    { start: event.start, end: event.end, classes: "chosen" },
    ...links.map(({ other }) => ({ start: other.start, end: other.end, classes: "linked" })),
  ];
  return html`<h2><bdi>${event.phrase}</bdi>${standingTags({ ...event, planned: event.docTimeRel === "AFTER" })}</h2>
    <blockquote lang="${note.language}">${telling.sentence}</blockquote>
    <dl>
      ${event.domain && html`<dt>Fact</dt><dd>${event.name ?? "not coded"} <small>${event.domain}</small> ${event.amount}</dd>`}
      <dt>Starts</dt><dd>${rangeWords(event.startsWithin)}</dd>
      <dt>Ends</dt><dd>${rangeWords(event.endsWithin)}</dd>
      <dt>Date</dt><dd>${event.dateBasis ? `${BASES[event.dateBasis]}, to the ${event.datePrecision}` : "none is given"}</dd>
      <dt>Links</dt><dd class="links">${links.length > 0 ? linkItems : "none"}</dd>
    </dl>
    ${tellings.length > 1 && tellingList(tellings, telling, query)}
    ${noteText(note, timeline, highlights, query)}`;
}

export async function notePanel({ db, query }: PageRequest, note: StoredDocument): Promise<Html> {
  return noteText(note, (await storedTimelines(db.orm, [note]))[0]!, [], query);
}

function tellingList(tellings: (Telling & { amount: string | null })[], shown: Telling, query: URLSearchParams): Html {
  const items = tellings.map(
    ({ eventId, createdAt, amount, sentence }) =>
      html`<li><a href="${href("", { event: eventId }, query)}" aria-current="${String(eventId === shown.eventId)}"><b>${createdAt ? dayWords(createdAt) : "Undated"}${amount && `: ${amount}`}</b> ${sentence}</a></li>`,
  );
  return html`<h3>Told ${tellings.length} times</h3><ul class="tellings">${items}</ul>`;
}

function noteText(
  note: StoredDocument,
  { mentions }: StoredTimeline,
  highlights: Mark[],
  query: URLSearchParams,
): Html {
  const address = href("", { event: null }, query);
  const marks = mentions.map(({ kind, id, start, end }) => ({
    start,
    end,
    classes: kind,
    href: kind === "event" ? `${address}&event=${id}` : undefined,
  }));
  return html`<h3>
      <a href="${href("/document", { id: note.documentId })}">${note.name}</a>
      <small>${note.createdAt ? dayWords(note.createdAt) : "undated"}${note.labels && ", corrected"}</small>
    </h3>
    ${warningList(note.warnings)}
    <div class="source" lang="${note.language}" tabindex="0">${markedText(note.text, [...highlights, ...marks])}</div>`;
}
