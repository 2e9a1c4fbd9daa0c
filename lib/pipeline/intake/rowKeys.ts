import { cellContent } from "../../documents/batches/tables/cell.ts";
import type { Metadata } from "../../documents/document.ts";
import { plainId } from "../../documents/metadata/idSpellings.ts";
import { hashOf, sha256 } from "../../hashes.ts";
import type { Writer } from "../../store/db/writer.ts";
import { type BatchRef, entryIdOf } from "../../store/ids.ts";
import { rowsWithoutKey, storeRowKeys } from "../../store/intake/rowKeys.ts";

interface Keyed {
  path: string;
  file: string;
  ownMetadata: Metadata;
  /** Of its bytes. */
  textHash: string | null;
  link?: string | null;
}

/**
 * Gives each row of one source a key that does not depend on its place: its note_id, or else its text and date. Rows
 * that agree in those are numbered. Null for a whole file, and among annotations, whose files are paired by path.
 */
export function rowKeyer(ref: BatchRef): (row: Keyed) => string | null {
  // By 48 bits of a hash, since a table can have millions of rows.
  const counts = new Map<number, number>();
  return ({ path, file, ownMetadata: { noteId, patientId = "", createdAt }, textHash, link }) => {
    if (path === file || ref.kind === "annotations") return null;
    const what = noteId ? ["note", plainId(noteId)] : link ? ["link", link] : ["text", createdAt, textHash ?? path];
    const hash = hashOf(file, plainId(patientId), what);
    const short = Number.parseInt(hash.slice(0, 12), 16);
    counts.set(short, (counts.get(short) ?? 0) + 1);
    return entryIdOf(ref, `#${hash}#${counts.get(short)}`);
  };
}

/** Rows that were stored by their number get their key, and keep their id. */
export async function keyStoredRows(writer: Writer, ref: BatchRef, source: string): Promise<void> {
  const keyOf = rowKeyer(ref);
  for await (const rows of rowsWithoutKey(writer, ref, source)) {
    const keys = rows.map(({ content, ...row }) => {
      // A cell was stored with its escapes, and arrives without them now.
      const isCell = content && row.ownMetadata.encoding === "utf-8" && /^(text|markdown)$/.test(row.format!);
      const bytes = isCell ? cellContent(Buffer.from(content).toString(), ref.kind).bytes : content;
      return { id: row.entryId, key: keyOf({ ...row, textHash: bytes ? sha256(bytes) : row.textHash })! };
    });
    await storeRowKeys(writer, keys);
  }
}
