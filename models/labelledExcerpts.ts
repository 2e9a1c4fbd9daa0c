import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Document } from "../lib/documents/document.ts";
import { formatOf } from "../lib/documents/formats/formats.ts";
import { readDocument } from "../lib/documents/readDocument.ts";
import { InputError } from "../lib/errors.ts";
import type { LabelledGuideline } from "../lib/guidelines/scopeTree.ts";
import { sha256 } from "../lib/hashes.ts";
import { LANGUAGES, type Language } from "../lib/language/languages.ts";
import type { Span } from "../lib/language/text/layout.ts";
import { packagePath } from "../lib/packagePath.ts";

/** A line of models/training/guideline-labels/LANGUAGE.jsonl. Lengths and offsets do not count white space. */
export interface ExcerptLabels {
  name: string;
  original: string;
  length: number;
  openingHash: string;
  hash: string;
  segments: [kind: keyof typeof KINDS, start: number, end: number][];
  edges: [parent: number, child: number][];
}

const KINDS = { c: "condition", r: "recommendation" } as const;
const OPENING_LENGTH = 40;
const HASH_LENGTH = 16;

/** The labelled excerpts of both languages, with the text and layout that their originals under `data` give. */
export async function readLabelledExcerpts(data: string): Promise<LabelledGuideline[]> {
  const originals = new Map<string, Document>();
  const excerpts: LabelledGuideline[] = [];
  for (const language of LANGUAGES) {
    const lines = await readFile(packagePath("models", "training", "guideline-labels", `${language}.jsonl`), "utf8");
    for (const line of lines.trimEnd().split("\n")) {
      const labels: ExcerptLabels = JSON.parse(line);
      const original = originals.get(labels.original) ?? (await readOriginal(join(data, labels.original)));
      originals.set(labels.original, original);
      excerpts.push(cutExcerpt(original, labels, language));
    }
  }
  return excerpts;
}

async function readOriginal(path: string): Promise<Document> {
  return readDocument({ format: formatOf(path)!, bytes: await readFile(path) });
}

export function cutExcerpt({ text, blocks }: Document, labels: ExcerptLabels, language: Language): LabelledGuideline {
  const offsets = locate(text, labels);
  const start = offsets[0]!;
  const end = offsets.at(-1)! + 1;
  const clip = <T extends Span>(spans: T[]) =>
    spans
      .filter((span) => span.start < end && span.end > start)
      .map((span) => ({ ...span, start: Math.max(span.start, start) - start, end: Math.min(span.end, end) - start }));
  return {
    name: labels.name,
    language,
    text: text.slice(start, end),
    blocks: clip(blocks).map((block) => ({ ...block, emphasis: clip(block.emphasis) })),
    labels: {
      segments: labels.segments.map(([kind, from, to]) => ({
        kind: KINDS[kind],
        start: offsets[from]! - start,
        end: offsets[to - 1]! + 1 - start,
      })),
      edges: labels.edges.map(([parent, child]) => ({ parent, child })),
    },
  };
}

/** The offset in `text` of each character of the excerpt, white space aside. */
function locate(text: string, { name, original, length, openingHash, hash }: ExcerptLabels): number[] {
  const offsets = Array.from(text.matchAll(/\S/g), ({ index }) => index);
  const characters = text.replace(/\s/g, "");
  const hashAt = (at: number, count: number) => sha256(characters.slice(at, at + count)).slice(0, HASH_LENGTH);
  for (let at = 0; at + length <= offsets.length; at++) {
    const startsWord = at === 0 || offsets[at]! > offsets[at - 1]! + 1;
    if (startsWord && hashAt(at, Math.min(OPENING_LENGTH, length)) === openingHash && hashAt(at, length) === hash) {
      return offsets.slice(at, at + length);
    }
  }
  throw new InputError(
    `${original} no longer holds the labelled excerpt ${name}: the file, or the way it is read, has changed. ` +
      "Restore it, or remove the excerpt's line from models/training/guideline-labels.",
  );
}
