import type { BinaryEntry, DocumentEntry, Entry, ReferenceEntry } from "../../documents/document.ts";

/** With no database to hold them, a FHIR export's Binaries are kept in memory for the notes that refer to them. */
export function binaryJoiner() {
  const binaries = new Map<string, BinaryEntry>();
  const waiting = new Map<string, ReferenceEntry[]>();
  const joined = ({ path, metadata }: ReferenceEntry, binary: BinaryEntry): DocumentEntry => ({
    type: "document",
    path,
    content: binary.content,
    metadata: { ...binary.metadata, ...metadata },
  });

  return {
    async *join(entries: AsyncIterable<Entry>): AsyncGenerator<Entry> {
      for await (const entry of entries) {
        if (entry.type === "binary") {
          binaries.set(entry.id, entry);
          yield* waiting.get(entry.id)?.map((note) => joined(note, entry)) ?? [];
          waiting.delete(entry.id);
        } else if (entry.type !== "reference") yield entry;
        else if (binaries.has(entry.id)) yield joined(entry, binaries.get(entry.id)!);
        else waiting.set(entry.id, [...(waiting.get(entry.id) ?? []), entry]);
      }
    },
    /** The paths of the notes whose Binary never came. */
    unjoined: () => [...waiting.values()].flat().map((note) => note.path),
  };
}
