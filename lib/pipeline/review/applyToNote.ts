import { offsetsOf } from "../../annotations/codePoints.ts";
import type { Span } from "../../language/text/layout.ts";
import type { EventRow, Results } from "../../store/results/results.ts";
import type { ReviewedRows } from "../../store/reviews/recordReview.ts";
import type { MentionOutcome, Review } from "../../store/reviews/review.ts";
import { placeOrUndate, startOfEvent } from "./placeInTime.ts";
import { idAt, overlapOf, spanOf, verdictAfter } from "./places.ts";

type Note = Pick<Results["document"], "documentId" | "institution" | "patientId" | "createdAt" | "text">;

const TOLD_IN_TIME = ["docTimeRel", "bestDate", "datePrecision", "dateBasis", "endDate"] as const;

/**
 * A note's rows after its reviews, oldest first, with the id of the mention that each fell on. A mention stays as its
 * reviewer left it. If that is at another time than the model thought, it loses its links, so no date can contradict
 * one.
 */
export function applyToNote(note: Note, predicted: ReviewedRows, reviews: Review[]) {
  const { documentId, institution, patientId, createdAt } = note;
  const events = new Map(predicted.events.map((event) => [event.eventId, event]));
  const sentences = new Map(predicted.sentences.map((sentence) => [sentence.startOffset, sentence]));
  const [unlinked, datedByHand] = [new Set<string>(), new Set<string>()];
  const findMatch = matcher(note.text);

  const ids = reviews.map(({ verdict, changes, outcome }) => {
    const { event: left, sentence, noteDate } = outcome as MentionOutcome;
    const match = findMatch(left, [...events.values()]);
    const eventId = match?.eventId ?? idAt(documentId, spanOf(left), (id) => events.has(id));
    if (verdict === "rejected") {
      events.delete(eventId);
      unlinked.add(eventId);
      return eventId;
    }
    if (changes.date !== undefined) datedByHand.add(eventId);
    let event: EventRow = { ...match, ...left, eventId, patientId, verdict: verdictAfter(match?.verdict, verdict) };
    if (noteDate !== createdAt) event = afterNoteMoved(event, match, datedByHand.has(eventId), createdAt);
    if (match && TOLD_IN_TIME.every((key) => match[key] === event[key])) event = { ...event, ...datesOf(match) };
    else unlinked.add(eventId);

    const startOffset = match?.sentenceOffset ?? left.sentenceOffset;
    if (!sentences.has(startOffset))
      sentences.set(startOffset, { documentId, startOffset, institution, text: sentence });
    const sentenceLength = [...sentences.get(startOffset)!.text].length;
    events.set(eventId, { ...event, sentenceOffset: startOffset, sentenceLength });
    return eventId;
  });
  const links = predicted.links.filter(({ sourceId, targetId }) => !unlinked.has(sourceId) && !unlinked.has(targetId));
  return { ids, rows: { ...predicted, events: [...events.values()], sentences: [...sentences.values()], links } };
}

function datesOf({ startsWithin, endsWithin, bestDate, datePrecision, dateBasis, endDate }: EventRow) {
  return { startsWithin, endsWithin, bestDate, datePrecision, dateBasis, endDate };
}

/** The note was sent again with another date, and the dates that the reviewer saw may have been counted from the old. */
function afterNoteMoved(event: EventRow, match: EventRow | undefined, isByHand: boolean, noteDate: string | null) {
  if (!isByHand && match?.docTimeRel === event.docTimeRel) return { ...event, ...datesOf(match) };
  return placeOrUndate({ ...event, endDate: null }, isByHand ? startOfEvent(event) : null, noteDate);
}

/** Finds a reviewed mention among a model's: by its words, or else as another head of the same phrase. */
function matcher(text: string) {
  const { toUnits, toCodePoints } = offsetsOf(text);

  /** A row has its phrase's words but not their offsets, so they are sought around its head. */
  function phraseSpan(event: EventRow): Span {
    const head = toUnits(spanOf(event));
    const from = Math.max(0, head.start - 2 * event.phrase.length);
    const words = event.phrase.split(" ").map((word) => word.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\u{${hex(sign)}}`));
    const around = text.slice(from, head.end + 2 * event.phrase.length);
    const spans = Array.from(around.matchAll(new RegExp(words.join("\\s+"), "gu")), ({ index, 0: found }) => ({
      start: from + index,
      end: from + index + found.length,
    }));
    return toCodePoints(spans.find((span) => overlapOf(span, head) > 0) ?? head);
  }

  return (reviewed: EventRow, events: EventRow[]): EventRow | undefined => {
    const head = spanOf(reviewed);
    const isAlike = (event: EventRow) => event.conceptId !== null && event.conceptId === reviewed.conceptId;
    const onItsWords = events.filter((event) => overlapOf(spanOf(event), head) > 0);
    if (onItsWords.length > 0) return onItsWords.find(isAlike) ?? onItsWords.at(-1);
    const phrase = phraseSpan(reviewed);
    return events.find(
      (event) =>
        !event.verdict &&
        overlapOf(spanOf(event), phrase) > 0 &&
        (isAlike(event) || overlapOf(phraseSpan(event), head) > 0),
    );
  };
}

const hex = (character: string) => character.codePointAt(0)!.toString(16);
