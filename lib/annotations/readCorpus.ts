import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, join, posix, sep } from "node:path";
import { isArchive, isManifest } from "../documents/batches/names.ts";
import { unpack } from "../documents/batches/unpack.ts";
import type { DocumentEntry, Entry, ManifestEntry, Source } from "../documents/document.ts";
import { headerDate } from "../documents/metadata/headerDate.ts";
import { readDocument } from "../documents/readDocument.ts";
import { InputError, UsageError } from "../errors.ts";
import type { LabelledGuideline } from "../guidelines/scopeTree.ts";
import { detectLanguage } from "../language/detectLanguage.ts";
import { LANGUAGES } from "../language/languages.ts";
import type { LabelledNote } from "../timelines/timeline.ts";
import {
  holdsItsText,
  isBlank,
  type LabelFile,
  type LabelledText,
  labelStem,
  pickLabelFile,
  readLabelFile,
} from "./labelFiles.ts";

/** What a corpus has under one stem. */
interface Item {
  labels: LabelFile[];
  document?: DocumentEntry;
  row?: ManifestEntry["rows"][number];
  error?: string;
}

/** The labelled notes of a folder or archive, in the order of their paths. Texts with no labels are left out. */
export async function readNoteCorpus(folder: string): Promise<LabelledNote[]> {
  return (await readCorpus(folder, "notes")).flatMap(({ labelled, metadata, ...note }) => {
    if (labelled.kind !== "notes") return [];
    const { patientId, dateOrder, createdAt = headerDate(note.text, note.language, dateOrder) } = metadata;
    return [{ ...note, labels: labelled.labels, patientId, dateOrder, createdAt }];
  });
}

export async function readGuidelineCorpus(folder: string): Promise<LabelledGuideline[]> {
  return (await readCorpus(folder, "guidelines")).flatMap(({ labelled, name, text, language, blocks }) =>
    labelled.kind === "guidelines" ? [{ name, text, language, blocks, labels: labelled.labels }] : [],
  );
}

async function readCorpus(folder: string, kind: LabelledText["kind"]) {
  const items = new Map<string, Item>();
  const itemAt = (path: string) => {
    const stem = labelStem(path);
    return items.get(stem) ?? items.set(stem, { labels: [] }).get(stem)!;
  };
  for (const source of await sourcesIn(folder)) {
    for await (const entry of unpack(source, { kind })) add(entry, itemAt);
  }
  const documents = [];
  for (const [stem, item] of [...items].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const file = pickLabelFile(item.labels);
    if (!file) continue;
    try {
      documents.push({ name: posix.basename(stem), ...(await readItem(file, item, kind)) });
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${file.path}: ${error.message}`) : error;
    }
  }
  return documents;
}

function add(entry: Entry, itemAt: (path: string) => Item): void {
  const item = itemAt(entry.path);
  if (entry.type === "manifest") {
    for (const row of entry.rows) itemAt(row.path).row = row;
  } else if (entry.type === "labels") {
    // brat makes an empty file for each text that nobody has labelled yet.
    if (!isBlank(entry.bytes)) item.labels.push(entry);
  } else if (entry.type === "document") {
    // A text that was taken out of a PDF to be labelled may lie beside that PDF.
    if (!item.document || /^(text|markdown)$/.test(entry.content.format)) item.document = entry;
  } else if (entry.type !== "failure") {
    return;
  } else if (isManifest(entry.path) || isArchive(entry.path) || /\.(ann|xmi)$/i.test(entry.path)) {
    throw new InputError(`${entry.path}: ${entry.error}`);
  } else {
    item.error = entry.error;
  }
}

async function readItem(file: LabelFile, { document, row, error }: Item, kind: LabelledText["kind"]) {
  const problem = row?.error ?? (document || holdsItsText(file) ? undefined : error);
  if (problem) throw new InputError(problem);
  const beside = document && !holdsItsText(file) ? await readDocument(document.content, row?.metadata) : undefined;
  const labelled = readLabelFile(file, beside?.text, kind);
  const { text } = labelled;
  const { blocks } = beside ?? (await readDocument({ format: "text", bytes: Buffer.from(text) }));
  const metadata = { ...row?.metadata, ...(labelled.kind === "notes" && labelled.metadata) };
  const code = metadata.language ?? detectLanguage(text);
  const language = LANGUAGES.find((known) => known === code);
  if (!language) throw new InputError(`There is no model for the language "${code}"`);
  return { text, blocks, language, labelled, metadata };
}

async function sourcesIn(root: string): Promise<Source[]> {
  const found = await stat(root).catch(() => Promise.reject(new UsageError(`There is no corpus at ${root}`)));
  if (!found.isDirectory()) return [{ path: basename(root), open: async () => createReadStream(root) }];
  const sources: Source[] = [];
  for (const path of (await readdir(root, { recursive: true })).sort()) {
    const file = join(root, path);
    if (!(await stat(file)).isFile()) continue;
    sources.push({ path: path.replaceAll(sep, "/"), open: async () => createReadStream(file) });
  }
  return sources;
}
