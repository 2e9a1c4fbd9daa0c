import { buffer } from "node:stream/consumers";
import { zipSync } from "fflate";
import { pack } from "tar-stream";
import { expect } from "vitest";
import { unpack } from "../../../lib/documents/batches/unpack.ts";

export function sourceOf(path, content, chunkSize = 65_536) {
  const bytes = Buffer.from(content);
  async function* chunks() {
    for (let start = 0; start < bytes.length; start += chunkSize) yield bytes.subarray(start, start + chunkSize);
  }
  return { path, open: async () => chunks() };
}

/** Entries as flat objects: `{path, text, ...metadata}` for a document, `{path, error, ...metadata}` for a failure. */
export async function entriesOf(source, options = {}) {
  const entries = [];
  for await (const entry of unpack(source, { kind: "notes", ...options })) {
    const { type, path, content, metadata, error, rows, id } = entry;
    if (type === "document")
      entries.push({ path, text: Buffer.from(content.bytes).toString(), format: content.format, ...metadata });
    else if (type === "failure") entries.push({ path, error, ...metadata });
    else entries.push({ path, type, ...(rows && { rows }), ...(id && { id }), ...metadata });
  }
  return entries;
}

export const unpacked = (path, content, options) => entriesOf(sourceOf(path, content), options);

export const failing = (path, pattern) => ({ path, error: expect.stringMatching(pattern) });

export function zip(files, options) {
  const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), options));
}

/** Each file is `[name or header, content]`. */
export function tar(...files) {
  const archive = pack();
  for (const [name, content] of files) archive.entry(typeof name === "string" ? { name } : name, content);
  archive.finalize();
  return buffer(archive);
}
