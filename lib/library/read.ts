import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { unpack } from "../documents/batches/unpack.ts";
import type { Document, DocumentEntry, Format, Metadata, Source } from "../documents/document.ts";
import { FORMAT_IDS } from "../documents/formats/formats.ts";
import { encodingName } from "../documents/metadata/metadata.ts";
import { readDocument as readContent } from "../documents/readDocument.ts";
import { InputError } from "../errors.ts";
import { checked } from "./checked.ts";

/** A file in memory, with its `name`, whose extension decides the format, or else with the `format`. */
export type DocumentBytes = { bytes: Uint8Array } & ({ name: string } | { format: Format });

/** With what the file itself says of its date, language and patient. */
export type ReadDocument = Document & Pick<Metadata, "createdAt" | "language" | "patientId">;

const Bytes = z.object({
  bytes: z.instanceof(Uint8Array, { error: "Give a Buffer or a Uint8Array" }),
  name: z.string().optional(),
  format: z.enum(FORMAT_IDS).optional(),
});

/** The text and layout of one document, from a path or from bytes. `encoding` is for text that is not UTF-8. */
export async function readDocument(
  file: string | URL | DocumentBytes,
  options: { encoding?: string } = {},
): Promise<ReadDocument> {
  const stated = checked(z.object({ encoding: z.string().optional() }), options, "{ encoding }").encoding;
  const encoding = stated && encodingName(stated);
  const { content, metadata } = await contentOf(file, encoding);
  const { createdAt, language, patientId } = metadata;
  const document = await readContent(content, { encoding: metadata.encoding ?? encoding });
  return { ...document, createdAt, language, patientId };
}

async function contentOf(file: unknown, encoding?: string): Promise<Pick<DocumentEntry, "content" | "metadata">> {
  if (typeof file === "string" || file instanceof URL) {
    const path = basename(file instanceof URL ? fileURLToPath(file) : file);
    return onlyDocument({ path, open: async () => createReadStream(file) }, encoding);
  }
  const example = "{ bytes, name }";
  const { bytes, name, format } = checked(Bytes, file instanceof Uint8Array ? undefined : file, example);
  if (format) return { content: { format, bytes }, metadata: {} };
  if (!name) throw new InputError(`Give the file's \`name\` or its \`format\`, as in ${example}`);
  return onlyDocument({ path: basename(name), open: async () => Readable.from([bytes]) }, encoding);
}

async function onlyDocument(source: Source, encoding?: string): Promise<DocumentEntry> {
  let found: DocumentEntry | undefined;
  for await (const entry of unpack(source, { kind: "notes", encoding })) {
    if (entry.type === "failure") throw new InputError(entry.error);
    if (entry.type !== "document") continue;
    if (found) throw new InputError("The file holds several documents. Use `chronoscope predict` or `ingest` for it");
    found = entry;
  }
  if (!found) throw new InputError("The file holds no document");
  return found;
}
