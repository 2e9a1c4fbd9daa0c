import { labelStem } from "../../annotations/labelFiles.ts";
import { present } from "../../collections.ts";
import { fileOfEntry } from "../../documents/batches/names.ts";
import type { Metadata, Source } from "../../documents/document.ts";
import { BINARY_MISSING, type Entry, type Kind, type ManifestEntry } from "../../documents/document.ts";
import { sharedMetadata } from "../../documents/metadata/combinedMetadata.ts";
import { plainId } from "../../documents/metadata/idSpellings.ts";
import { hashOf, sha256 } from "../../hashes.ts";
import { type BatchRef, documentIdsOf, entryIdOf } from "../../store/ids.ts";
import { patientLink } from "../../store/intake/attachments.ts";
import type { Arrival } from "../../store/intake/registerEntries.ts";
import { rowKeyer } from "./rowKeys.ts";

/** A file to take in, as it is now. */
export interface SourceFile extends Source {
  version: string;
  /** Decides which copy of a note is the newest. */
  modifiedAt: Date;
  /** When it was handed to us. What was erased since then stays erased. */
  receivedAt: Date;
  /** From its object or from flags. */
  metadata: Metadata;
}

type Arriving = Exclude<Entry, ManifestEntry>;

/** Returns the function that turns this source's entries into arrivals. It must be given all of them, in order. */
export function arrivalsOf(ref: BatchRef, source: SourceFile, sourceStamp: string): (entry: Arriving) => Arrival {
  const keyOf = rowKeyer(ref);
  let position = 0;
  return (entry) => {
    const { path } = entry;
    const { format = null, bytes = null, error = null, link = null, status } = contentOf(entry, ref.kind);
    const ownMetadata = entry.type === "labels" ? {} : entry.metadata;
    const sourceMetadata = path === source.path.normalize() ? source.metadata : sharedMetadata(source.metadata);
    const textHash = bytes && sha256(bytes);
    const file = fileOfEntry(path);
    const rowKey = keyOf({ path, file, ownMetadata, textHash, link });
    const inputs = [format, textHash, error, extracted(ownMetadata), extracted(sourceMetadata)];
    const isText = ref.kind === "annotations" && status === "pending";
    return {
      entryId: rowKey ?? entryIdOf(ref, path),
      rowKey,
      path,
      source: source.path,
      sourceStamp,
      position: position++,
      modifiedAt: source.modifiedAt,
      receivedAt: source.receivedAt,
      file,
      stem: isText ? hashOf(ref.institution, ref.batch, labelStem(path)) : null,
      withdraws: withdrawnBy(entry, ref),
      link,
      format,
      bytes,
      textHash,
      status,
      error,
      fingerprint: hashOf(...inputs, ...present([link])).slice(0, 32),
      ownMetadata,
      sourceMetadata,
    };
  };
}

/** What can change a document's results. A timestamp does so only through the day that it gives. */
const extracted = ({ instant, revision, ...metadata }: Metadata) => metadata;

function contentOf(entry: Arriving, kind: Kind): Partial<Arrival> & Pick<Arrival, "status"> {
  switch (entry.type) {
    case "document":
      // Known now, so that an empty file does not pass for a table that has lost its rows.
      return entry.content.bytes.length === 0 && kind !== "annotations"
        ? { status: "failed", error: "The file is empty" }
        : { status: "pending", ...entry.content };
    case "labels":
      return { status: "pending", format: "labels", bytes: entry.bytes };
    case "failure":
      return { status: "failed", error: entry.error };
    case "withdrawal":
      return { status: "done" };
    case "patient":
      return { status: "attached", link: patientLink(entry.metadata.patientId) };
    case "binary":
      return { status: "attached", link: `Binary/${entry.id}`, ...entry.content };
    case "reference":
      return { status: "failed", link: `Binary/${entry.id}`, error: BINARY_MISSING };
  }
}

function withdrawnBy(entry: Arriving, ref: BatchRef): string[] | null {
  if (entry.type === "labels" || entry.type === "binary") return null;
  const { noteId, replaces = [] } = entry.metadata;
  const isNote = entry.type === "document" || entry.type === "reference";
  const noteIds =
    entry.type === "withdrawal" ? [noteId!, ...replaces] : replaces.filter((id) => !isNote || plainId(id) !== noteId);
  return noteIds.length > 0 ? noteIds.flatMap((id) => documentIdsOf(ref, id)) : null;
}
