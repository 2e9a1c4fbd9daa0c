import { type LabelFormat, labelFormat } from "../documents/batches/labelFormat.ts";
import type { Metadata } from "../documents/document.ts";
import { decodeText } from "../documents/formats/decodeText.ts";
import { formatOf } from "../documents/formats/formats.ts";
import { InputError } from "../errors.ts";
import type { GuidelineLabels } from "../guidelines/scopeTree.ts";
import type { NoteLabels } from "../timelines/timeline.ts";
import { readAnafora } from "./anafora.ts";
import { bratKind, readGuidelineBrat, readNoteBrat } from "./brat.ts";
import { readXmi } from "./xmi.ts";

export interface LabelFile {
  path: string;
  bytes: Uint8Array;
}

export type LabelledText =
  | { kind: "notes"; text: string; labels: NoteLabels; metadata: Metadata }
  | { kind: "guidelines"; text: string; labels: GuidelineLabels };

/** Anafora names its files NAME.SCHEMA.ANNOTATOR.PROGRESS.xml. */
const ANAFORA_SUFFIX = /\.([^./]+)\.([^./]+)\.(completed|in-?progress)\.xml$/i;

/** What a label file's path has in common with its text's. */
export function labelStem(path: string): string {
  const plain = path.replace(/\.gz$/i, "");
  const textPath = plain.replace(ANAFORA_SUFFIX.test(plain) ? ANAFORA_SUFFIX : /\.(xml|xmi|ann)$/i, "");
  return formatOf(textPath) ? textPath.replace(/(?<=[^/])\.[^./]+$/, "") : textPath;
}

/**
 * The file that counts when a text has several: temporal labels before those of another schema, gold before one
 * person's before a system's, completed before in progress, and relations before entities alone.
 */
export function pickLabelFile<File extends { path: string }>(files: readonly File[]): File | undefined {
  const rank = ({ path }: File) => {
    const [, schema = "temporal", annotator = "", progress = "completed"] =
      path.toLowerCase().match(ANAFORA_SUFFIX) ?? [];
    const faults = [
      !schema.includes("temporal"),
      annotator === "system" || annotator === "preannotation",
      annotator !== "gold",
      progress !== "completed",
      schema.includes("entity"),
    ];
    return `${faults.map(Number).join("")} ${path}`;
  };
  return files.toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1))[0];
}

export function holdsItsText(file: LabelFile): boolean {
  return labelFormat(file.path, file.bytes) === "xmi";
}

/** `kind` says what is wanted, where the caller knows. Only then does an empty .ann file mean "nothing to label". */
export function readLabelFile(file: LabelFile, text?: string, kind?: LabelledText["kind"]): LabelledText {
  const format = labelFormat(file.path, file.bytes);
  if (!format) throw new InputError("The file is not in a label format: Anafora XML, UIMA XMI or brat");
  const content = format === "brat" && isBlank(file.bytes) ? "" : decodeText(file.bytes);
  const labelled =
    format === "xmi" ? { kind: "notes" as const, ...readXmi(content) } : beside(format, content, text, kind);
  if (kind && labelled.kind !== kind) throw new InputError(`The labels are for ${labelled.kind}, not ${kind}`);
  return labelled;
}

function beside(format: LabelFormat, content: string, text?: string, wanted?: LabelledText["kind"]): LabelledText {
  if (text === undefined) throw new InputError("The labels have no text: put it beside them, under the same name");
  if (format === "anafora") return { kind: "notes", text, labels: readAnafora(content, text), metadata: {} };
  const kind = bratKind(content) ?? (content === "" ? wanted : undefined);
  if (!kind) throw new InputError("The brat file has no label of type EVENT, TIMEX3, Condition or Recommendation");
  return kind === "notes"
    ? { kind, text, labels: readNoteBrat(content, text), metadata: {} }
    : { kind, text, labels: readGuidelineBrat(content, text) };
}

export function isBlank(bytes: Uint8Array): boolean {
  return new TextDecoder().decode(bytes).trim() === "";
}
