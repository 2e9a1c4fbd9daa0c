import { z } from "zod";
import { formatOfText } from "../documents/batches/tables/cell.ts";
import { checkLength } from "../documents/limits.ts";
import { parseMetadata } from "../documents/metadata/metadata.ts";
import { inTimeZone } from "../documents/metadata/timeZone.ts";
import { readDocument } from "../documents/readDocument.ts";
import { InputError } from "../errors.ts";
import { idOf } from "../hashes.ts";
import type { Block } from "../language/text/layout.ts";
import { contentRows } from "../pipeline/extract/contentRows.ts";
import { describeDocument } from "../pipeline/extract/describeDocument.ts";
import { runModel } from "../pipeline/extract/runModel.ts";
import { shippedModel } from "../pipeline/registry/loadModel.ts";
import type { ModelKind } from "../pipeline/registry/shippedModels.ts";
import { checked } from "./checked.ts";
import type { GuidelineInput, NoteInput } from "./inputs.ts";

// Results are the rows that the store would get, less what only the store needs, so a new column arrives by itself.
// Their types are inferred, which keeps the database's types out of the published ones.

export type Timeline = Awaited<ReturnType<typeof extractTimeline>>;
export type TimelineEvent = Timeline["events"][number];
export type Guideline = Awaited<ReturnType<typeof extractGuideline>>;

/** A note's events, times and links: the rows of the views `timeline`, `times` and `relations`. */
export async function extractTimeline(note: NoteInput) {
  const { rows, ...about } = await extract(note, "notes");
  const sentenceAt = new Map(rows.sentences!.map(({ startOffset, text }) => [startOffset, text]));
  const events = rows.events!.map(
    ({
      institution,
      patientId,
      sentenceOffset,
      sentenceLength,
      reporting,
      site,
      stopped,
      chronic,
      history,
      wording,
      verdict,
      ...event
    }) => ({
      ...event,
      sentence: sentenceAt.get(sentenceOffset)!,
    }),
  );
  const times = rows.times!.map(({ institution, ...time }) => time);
  const textOf = new Map([
    ...events.map(({ eventId, text }) => [eventId, text] as const),
    ...times.map(({ timeId, text }) => [timeId, text] as const),
  ]);
  const links = rows.links!.map(({ institution, ...link }) => ({
    ...link,
    sourceText: textOf.get(link.sourceId)!,
    targetText: textOf.get(link.targetId)!,
  }));
  return { events, times, links, ...about };
}

/** A guideline's conditions and recommendations: the rows of `recommendations`, `scope_nodes` and `scope_edges`. */
export async function extractGuideline(guideline: GuidelineInput) {
  const { rows, createdAt, ...about } = await extract(guideline, "guidelines");
  const nodes = rows.scopeNodes!.map(
    ({ institution, conditionTerms, criteria, rule, criterionIds, testWords, verdict, ...node }) => node,
  );
  const edges = rows.scopeEdges!.map(({ institution, ...edge }) => edge);
  return { recommendations: nodes.filter(({ kind }) => kind === "recommendation"), nodes, edges, ...about };
}

const offset = z.int().nonnegative();
const Input = z
  .object({
    text: z.string(),
    blocks: z.array(z.looseObject({ kind: z.string(), start: offset, end: offset })).nullish(),
    warnings: z.array(z.string()).nullish(),
    createdAt: z.string('Write it as a string, such as "2023-04-01"').nullish(),
    language: z.string().nullish(),
    dateOrder: z.string().nullish(),
    timeZone: z.string().nullish(),
  })
  .refine(({ text, blocks }) => (blocks ?? []).every(({ start, end }) => start <= end && end <= text.length), {
    path: ["blocks"],
    error: "They must come from readDocument, with the same text",
  });

async function extract(given: unknown, kind: ModelKind) {
  const { text, blocks, warnings, ...stated } = checked(Input, given, "{ text }");
  checkLength(text.length);
  if (text.trim() === "") throw new InputError("`text` is empty");
  const read = blocks ? { blocks: blocks as unknown as Block[], warnings: [] } : await layoutOf(text, kind);
  const document = describeDocument({ text, blocks: read.blocks }, metadataOf(stated));
  const extracted = runModel(document, kind, shippedModel(kind, document.language));
  const owner = { documentId: idOf(kind, text), institution: "", patientId: null, text, language: document.language };
  return {
    rows: contentRows(owner, extracted, "UTF-16"),
    language: document.language,
    createdAt: document.createdAt ?? null,
    optimal: extracted.optimal,
    warnings: [...(warnings ?? []), ...read.warnings, ...extracted.warnings],
  };
}

/** As for a table's cell. */
function layoutOf(text: string, kind: ModelKind) {
  // Decoding would drop a byte order mark, and shift every offset.
  const bytes = Buffer.from(text.replace(/^\ufeff/, " "));
  return readDocument({ format: formatOfText(text, kind), bytes });
}

function metadataOf(stated: Parameters<typeof parseMetadata>[0]) {
  try {
    return inTimeZone(parseMetadata(stated));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase()));
  }
}
