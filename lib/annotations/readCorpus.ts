import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { parse } from "csv-parse/sync";
import { formatOf, readDocument } from "../documents/readDocument.ts";
import type { LabelledGuideline } from "../guidelines/scopeTree.ts";
import type { Language } from "../language/languages.ts";
import type { LabelledNote } from "../timelines/timeline.ts";
import { labelStem, readLabelFile } from "./labelFiles.ts";

export async function readNoteCorpus(folder: string): Promise<LabelledNote[]> {
  const rows: Record<string, string>[] = parse(await readFile(join(folder, "manifest.csv")), { columns: true });
  return (await readLabelled(folder)).flatMap(({ stem, name, blocks, labelled }) => {
    const row = rows.find(({ file }) => labelStem(file!) === stem)!;
    if (labelled.kind !== "notes") return [];
    const { text, labels } = labelled;
    const language = row.language as Language;
    return [
      { name, text, blocks, labels, language, patientId: row.patient_id, createdAt: row.created_at || undefined },
    ];
  });
}

export async function readGuidelineCorpus(folder: string): Promise<LabelledGuideline[]> {
  return (await readLabelled(folder)).flatMap(({ name, blocks, labelled }) => {
    if (labelled.kind !== "guidelines") return [];
    const { text, labels } = labelled;
    const french = text.split(/\b(?:les|des)\b/).length > text.split(/\b(?:the|of)\b/).length;
    return [{ name, text, blocks, labels, language: french ? "fr" : "en" }];
  });
}

async function readLabelled(folder: string) {
  const paths = (await readdir(folder, { recursive: true })).sort();
  const documents = [];
  for (const path of paths.filter((path) => /\.(xml|ann)$/.test(path))) {
    const stem = labelStem(path);
    const textPath = paths.find((other) => formatOf(other) && labelStem(other) === stem)!;
    const { text, blocks } = await readDocument({
      format: formatOf(textPath)!,
      bytes: await readFile(join(folder, textPath)),
    });
    const labelled = readLabelFile({ path, bytes: await readFile(join(folder, path)) }, text);
    documents.push({ stem, name: basename(stem), blocks, labelled });
  }
  return documents;
}
