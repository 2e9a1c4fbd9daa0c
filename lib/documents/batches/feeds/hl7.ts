import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { InputError } from "../../../errors.ts";
import type { DocumentEntry, Entry, Metadata } from "../../document.ts";
import { identityOf, toMetadata } from "../../metadata/metadata.ts";
import { asUtf8, type Bytes, withHead } from "../streams.ts";
import { contentOf, isRetracted, isRouting } from "./hl7Content.ts";
import { encodingOf, rawMessages, type Segment, segmentsOf } from "./hl7Messages.ts";
import { asPart, furtherParts, textPart, wholeDate, withdrawal } from "./parts.ts";

/** The segments of one note: a whole MDM message, or one order of an ORU message. */
interface Report {
  noteId: string;
  patient: Segment | undefined;
  segments: Segment[];
}

/** ORC-1. */
const CANCELLED_ORDER = ["CA", "CR", "OC"];
/** TXA-19: cancelled, deleted, obsolete. */
const UNAVAILABLE = ["CA", "DE", "OB"];
const REPLACEMENTS = ["T09", "T10"];
const ADDENDA = ["T05", "T06"];
/** The other events only give notice. */
const WITH_CONTENT = ["T02", "T06", "T08", "T10"];
const CANCEL = "T11";

/** The notes of a file of HL7 version 2 messages. Those of its third message are at `feed.hl7#3`, or `#3.1` and so on. */
export function hl7Entries(path: string, bytes: Bytes, stated?: string): AsyncIterable<Entry> {
  return withHead(bytes, async function* (head, all) {
    const latest = new Map<string | undefined, number>();
    let found = 0;
    for await (const message of rawMessages(asUtf8(all))) {
      const encoding = getBOMEncoding(head) ? "utf-8" : encodingOf(message, stated);
      const identity: Metadata = {};
      const place = `${path}#${message.number}`;
      try {
        for (const entry of messageEntries(segmentsOf(message, encoding), place, encoding, identity)) {
          found += 1;
          yield "metadata" in entry && entry.type !== "binary" ? inOrder(entry, latest) : entry;
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        found += 1;
        const where = `Message ${message.number}, at line ${message.line}`;
        yield { type: "failure", path: place, error: `${where}: ${error.message}`, metadata: identity };
      }
    }
    if (found === 0) throw new InputError("The file holds no MDM or ORU message with text or an embedded document");
  });
}

/** MSH-7 is often exact only to the minute. Of two messages on one note with the same time, the later is the newer. */
function inOrder<Noted extends { metadata: Metadata }>(entry: Noted, latest: Map<string | undefined, number>): Noted {
  const { noteId, revision = 0 } = entry.metadata;
  if (!noteId) return entry;
  const earlier = latest.get(noteId) ?? -Infinity;
  const ordered = revision <= earlier && earlier - revision < 1000 ? earlier + 1 : revision;
  latest.set(noteId, ordered);
  return ordered ? { ...entry, metadata: { ...entry.metadata, revision: ordered } } : entry;
}

const named = (segments: Segment[], name: string) => segments.find((segment) => segment.name === name);

/** Fills `identity` as it goes, so that a failure can name its patient. */
function* messageEntries(segments: Segment[], place: string, encoding: string, identity: Metadata): Generator<Entry> {
  const header = segments[0]!;
  const type = header.value(9);
  if (!type) throw new InputError("its MSH segment names no message type");
  const txa = type === "ORU" ? undefined : named(segments, "TXA");
  if (type === "MDM" && !txa) throw new InputError("it has no TXA segment");
  const noteId = txa && (txa.value(12) || txa.value(12, 3) || txa.value(16));
  const whole = { noteId: noteId ?? "", patient: named(segments, "PID"), segments };
  const reports = txa ? [whole] : type === "ORU" ? ordersOf(segments) : [];
  for (const [index, report] of reports.entries()) {
    Object.assign(identity, identityOf({ patientId: patientIdOf(report.patient) }));
    yield* reportEntries(report, header, txa, reports.length > 1 ? `${place}.${index + 1}` : place, encoding);
  }
}

/** The parts of a panel share an order's number, and make one note. */
function ordersOf(segments: Segment[]): Report[] {
  const orders = new Map<string, Report>();
  const lacksOrders = !named(segments, "OBR");
  let patient: Segment | undefined;
  let order: Segment | undefined;
  let report: Report | undefined;
  for (const segment of segments) {
    if (segment.name === "PID") [patient, report] = [segment, undefined];
    else if (segment.name === "ORC") order = segment;
    else if (segment.name === "OBR" || (segment.name === "OBX" && !report && lacksOrders)) {
      const numbers =
        segment.name === "OBR" ? [segment.value(3), order?.value(3), segment.value(2), order?.value(2)] : [];
      const noteId = numbers.find(Boolean) ?? "";
      const key = `${patientIdOf(patient)}\n${noteId}`;
      report = orders.get(key) ?? { noteId, patient, segments: [] };
      orders.set(key, report);
      report.segments.push(segment, ...(order ? [order] : []));
      order = undefined;
    } else report?.segments.push(segment);
  }
  return [...orders.values()];
}

/** The medical record number, if PID-3 says which of its ids that is. */
function patientIdOf(patient: Segment | undefined): string | undefined {
  const ids = patient?.repetitions(3).filter(([id]) => id) ?? [];
  return (ids.find((id) => id[4] === "MR" || id[4] === "PI") ?? ids[0])?.[0]?.trim() || patient?.value(2) || undefined;
}

function reportEntries(
  report: Report,
  header: Segment,
  txa: Segment | undefined,
  path: string,
  encoding: string,
): Entry[] {
  const { patient, segments } = report;
  const [event, parent] = [header.value(9, 2), txa && (txa.value(13) || txa.value(13, 3))];
  const request = named(segments, "OBR");
  // An addendum that comes under its parent's id must not take its place.
  const noteId =
    ADDENDA.includes(event) && parent === report.noteId && parent ? `${parent}-${header.value(10)}` : report.noteId;
  const observed = named(segments, "OBX")?.value(14);
  const metadata = toMetadata({
    noteId,
    patientId: patientIdOf(patient),
    createdAt: wholeDate(
      txa?.value(4),
      txa?.value(6),
      request?.value(7),
      txa?.value(7),
      observed,
      request?.value(22),
      header.value(7),
    ),
    sex: patient?.value(8),
    birthDate: patient?.value(7).slice(0, 8),
    // Without its seconds, it would be taken for a version's number.
    revisedAt: header.value(7).replace(/^\d{12}(?!\d)/, "$&00"),
  });
  if (isCancelled(segments, event, txa)) {
    if (!metadata.noteId) throw new InputError(`it cancels a note, and ${txa ? "TXA-12" : "OBR-3"} does not say which`);
    return [withdrawal(path, metadata.noteId, metadata)];
  }
  const replaced =
    REPLACEMENTS.includes(event) && parent !== noteId ? identityOf({ noteId: parent }).noteId : undefined;
  if (replaced) metadata.replaces = [replaced, ...furtherParts(replaced)];
  const { text, embedded } = contentOf(segments);
  const documents = embedded.map(({ isDecoded, ...content }): DocumentEntry => {
    // Other formats name their own.
    const own = isDecoded ? { encoding: "utf-8" } : content.format === "text" && { encoding };
    return { type: "document", path, content, metadata: { ...metadata, ...own } };
  });
  // A comment alone is no note: it would take the place of the text that an earlier message brought.
  const hasResults =
    contentOf(segments.filter((one) => one.name === "OBX" && one.value(2) !== "ED")).text.trim() !== "";
  if (hasResults || (!txa && documents.length === 0 && text.trim())) documents.push(textPart(path, text, metadata));
  if (documents.length > 0) return documents.map(asPart);
  if (WITH_CONTENT.includes(event)) throw new InputError("it has no text and no embedded document");
  return replaced ? [withdrawal(path, replaced, metadata)] : [];
}

function isCancelled(segments: Segment[], event: string, txa: Segment | undefined): boolean {
  const all = (name: string, test: (segment: Segment) => boolean) => {
    const found = segments.filter((segment) => segment.name === name && !isRouting(segment));
    return found.length > 0 && found.every(test);
  };
  return (
    event === CANCEL ||
    UNAVAILABLE.includes(txa?.value(19) ?? "") ||
    all("ORC", (order) => CANCELLED_ORDER.includes(order.value(1))) ||
    all("OBR", (request) => request.value(25) === "X") ||
    all("OBX", isRetracted)
  );
}
