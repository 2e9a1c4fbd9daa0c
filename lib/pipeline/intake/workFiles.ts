import type { ObjectStore } from "../../store/objects/objectStore.ts";

/** The content of a chunk's entries, by entry id. */
export type WorkFile = Map<string, Uint8Array>;

const toBase64 = ({ buffer, byteOffset, length }: Uint8Array) =>
  Buffer.from(buffer, byteOffset, length).toString("base64");

/** Not in Node's shared pool, all of which would be sent to a worker with each small note. */
function fromBase64(base64: string): Uint8Array {
  const bytes = new Uint8Array(Buffer.byteLength(base64, "base64"));
  Buffer.from(bytes.buffer).write(base64, "base64");
  return bytes;
}

export async function writeWorkFile(work: ObjectStore, chunk: string, contents: WorkFile): Promise<void> {
  const encoded = [...contents].map(([entryId, bytes]) => [entryId, toBase64(bytes)]);
  await work.put(chunk, Buffer.from(JSON.stringify(encoded)));
}

/** Empty when there is no such file. */
export async function readWorkFile(work: ObjectStore, chunk: string): Promise<WorkFile> {
  const file = await work.get(chunk);
  const encoded: [string, string][] = file ? JSON.parse(new TextDecoder().decode(file)) : [];
  return new Map(encoded.map(([entryId, base64]) => [entryId, fromBase64(base64)]));
}

export async function thinWorkFile(work: ObjectStore, chunk: string, keptIds: string[]): Promise<void> {
  const kept = new Set(keptIds);
  const contents = [...(await readWorkFile(work, chunk))].filter(([entryId]) => kept.has(entryId));
  await (contents.length > 0 ? writeWorkFile(work, chunk, new Map(contents)) : work.delete(chunk));
}
