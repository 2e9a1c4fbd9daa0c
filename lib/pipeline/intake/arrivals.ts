import { labelStem } from "../../annotations/labelFiles.ts";
import { fileOfEntry } from "../../documents/batches/names.ts";
import type { DocumentEntry, FailedEntry, LabelFileEntry, Metadata, Source } from "../../documents/document.ts";
import { sharedMetadata } from "../../documents/metadata/combinedMetadata.ts";
import { hashOf, sha256 } from "../../hashes.ts";
import { type BatchRef, entryIdOf } from "../../store/ids.ts";
import type { Arrival } from "../../store/intake/registerEntries.ts";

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

export function toArrival(
  ref: BatchRef,
  source: SourceFile,
  entry: DocumentEntry | LabelFileEntry | FailedEntry,
  place: Pick<Arrival, "sourceStamp" | "position">,
): Arrival {
  const { path } = entry;
  const { format, bytes } =
    entry.type === "document"
      ? entry.content
      : entry.type === "labels"
        ? { format: "labels" as const, bytes: entry.bytes }
        : { format: null, bytes: null };
  const ownMetadata = entry.type === "labels" ? {} : entry.metadata;
  const error = entry.type === "failure" ? entry.error : null;
  const sourceMetadata = path === source.path.normalize() ? source.metadata : sharedMetadata(source.metadata);
  const textHash = bytes && sha256(bytes);
  return {
    ...place,
    entryId: entryIdOf(ref, path),
    path,
    source: source.path,
    modifiedAt: source.modifiedAt,
    receivedAt: source.receivedAt,
    file: fileOfEntry(path),
    stem: ref.kind === "annotations" && bytes ? hashOf(ref.institution, ref.batch, labelStem(path)) : null,
    format,
    bytes,
    textHash,
    error,
    fingerprint: hashOf(format, textHash, error, ownMetadata, sourceMetadata).slice(0, 32),
    ownMetadata,
    sourceMetadata,
  };
}
