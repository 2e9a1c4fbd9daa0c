import { offsetsOf } from "../../annotations/codePoints.ts";
import { plainTextBlocks } from "../../documents/formats/plainText.ts";
import { UsageError } from "../../errors.ts";
import type { Span } from "../../language/text/layout.ts";
import type { Database } from "../../store/db/database.ts";
import type { EventRow } from "../../store/results/results.ts";
import { entryOf } from "../../store/reviews/readReviews.ts";
import { type ReviewedRows, reviewedRowsOf } from "../../store/reviews/recordReview.ts";
import type { Changes, Reviewer, Verdict } from "../../store/reviews/review.ts";
import { conceptNamed } from "../../terminology/conceptNamed.ts";
import type { MentionLabel } from "../../timelines/timeline.ts";
import { storedTimelines } from "../export/resultsFromRows.ts";
import { contentRows } from "../extract/contentRows.ts";
import { runModel } from "../extract/runModel.ts";
import { shippedModel } from "../registry/loadModel.ts";
import { type Corrections, changesOf, correctMention } from "./correctMention.ts";
import { giveVerdict, isGone, type Opened, type Recorded } from "./giveVerdict.ts";
import { checkVerdict, overlapOf, selectionIn } from "./places.ts";

export interface MentionVerdict extends Corrections {
  eventId: string;
  /** Where the reviewer saw it. Once its note is processed again, the id can be another mention's. */
  start?: number | undefined;
  verdict: Exclude<Verdict, "added">;
}

/** Offsets count code points. What is not given is read from the note. */
export interface MissedFact extends Corrections, Span {
  documentId: string;
  /** What the reviewer saw there, in case the note has been replaced since. */
  words?: string | undefined;
}

const LONGEST_MENTION = 200;

export function reviewMention(db: Database, by: Reviewer, request: MentionVerdict): Promise<Recorded> {
  const { eventId, verdict } = request;
  return giveVerdict(db, by, eventId, (opened) => {
    const event = opened.shown.events.find((each) => each.eventId === eventId);
    if (!event || (request.start ?? event.startOffset) !== event.startOffset) throw isGone();
    const changes = verdict === "corrected" ? changesOf(request, opened.terminology) : {};
    checkVerdict(verdict, changes);
    return reviewOf(opened, opened.shown, event, verdict, changes);
  });
}

export function addMention(db: Database, by: Reviewer, request: MissedFact): Promise<Recorded> {
  return giveVerdict(db, by, request.documentId, async (opened) => {
    const { document, terminology } = opened;
    if (document.kind === "guidelines" || opened.shown.scopeNodes.length > 0) {
      throw new UsageError("A fact can be marked only in a note.");
    }
    const selection = selectionIn(document.text, request, LONGEST_MENTION);
    if ((request.words?.trim() ?? selection.text) !== selection.text) throw isGone();
    const given = changesOf(request, terminology);
    const concept = given.concept ? terminology.concept(given.concept) : conceptNamed(terminology, selection.text);
    const rows = await readAsEvent(opened, selection, given.domain ?? concept?.domain ?? undefined);
    const event = rows.events.find(({ startOffset }) => startOffset === selection.start)!;
    const changes = { ...(concept && { concept: concept.id }), ...given };
    if (!event.domain && !changes.concept) throw new UsageError("No concept is known by these words. Choose one.");
    return reviewOf(opened, rows, event, "added", changes);
  });
}

function reviewOf(opened: Opened, rows: ReviewedRows, was: EventRow, verdict: Verdict, changes: Changes) {
  const { text, startOffset, endOffset, sentenceOffset } = was;
  const noteDate = opened.document.createdAt;
  const event = correctMention(was, changes, opened.terminology, noteDate);
  const sentence = rows.sentences.find((each) => each.startOffset === sentenceOffset)!.text;
  const outcome = { event, sentence, noteDate };
  return { kind: "mention" as const, text, startOffset, endOffset, verdict, changes, outcome };
}

/** The note's rows if the selection had been found as an event. A reviewer need not have the institution's models. */
async function readAsEvent(opened: Opened, selection: Span, domain: Changes["domain"]): Promise<ReviewedRows> {
  const { writer, document, terminology } = opened;
  const { text, language, createdAt } = document;
  const span = offsetsOf(text).toUnits(selection);
  const [stored] = await storedTimelines(writer.tx, [document]);
  const others = stored!.mentions.filter((mention) => overlapOf(mention, span) === 0);
  const mentions: MentionLabel[] = [
    ...others.map(({ kind, start, end }) => ({ kind, start, end })),
    { kind: "event" as const, ...span },
  ].sort((a, b) => a.start - b.start);
  const { dateOrder } = (await entryOf(writer.tx, document)).metadata;
  const note = { text, language, dateOrder, createdAt: createdAt ?? undefined, blocks: plainTextBlocks(text) };
  const given = { mentions: domain ? mentions.map(withDomain) : mentions, links: [] };
  const timeline = runModel(note, "notes", shippedModel("notes", language), { given, terminology });
  return reviewedRowsOf(contentRows(document, timeline, "code points", terminology));

  /** Where one event has a domain, those without are taken for no fact, so the others are given theirs. */
  function withDomain(mention: MentionLabel): MentionLabel {
    if (mention.kind === "time") return mention;
    const known = others.find(({ start }) => start === mention.start);
    return { ...mention, domain: known?.kind === "event" ? known.domain : domain };
  }
}
