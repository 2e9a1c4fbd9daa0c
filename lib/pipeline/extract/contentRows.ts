import { offsetsOf } from "../../annotations/codePoints.ts";
import type { ScopeTree } from "../../guidelines/scopeTree.ts";
import { partIdOf } from "../../hashes.ts";
import { REPORTING_WORDS } from "../../language/packs/reportingWords.ts";
import type { Span } from "../../language/text/layout.ts";
import type { ContentRows, Results } from "../../store/results/results.ts";
import { phraseKey, searchTerms } from "../../timelines/occurrences/searchTerms.ts";
import type { Timeline } from "../../timelines/timeline.ts";
import type { Extracted } from "./runModel.ts";

type Owner = Pick<Results["document"], "documentId" | "institution" | "patientId" | "text">;

/** A key is indexed, and an index entry holds under 2,700 bytes. No real phrase comes near. */
const MAX_KEY_LENGTH = 200;

/** What offsets count. SQL's `substr` takes code points, and JavaScript's `slice` UTF-16 units. */
export type Offsets = "code points" | "UTF-16";

/** The rows of a document's results: what the store keeps, and what the library returns. */
export function contentRows(owner: Owner, extracted: Extracted, offsets: Offsets): Partial<ContentRows> {
  const columnsOf = spanColumns(owner.text, offsets);
  return extracted.kind === "notes"
    ? timelineRows(owner, extracted, columnsOf)
    : scopeRows(owner, extracted, columnsOf);
}

type ColumnsOf = ReturnType<typeof spanColumns>;

function spanColumns(text: string, offsets: Offsets) {
  const counted = offsets === "UTF-16" ? (span: Span) => span : offsetsOf(text).toCodePoints;
  return (span: Span) => {
    const { start, end } = counted(span);
    return { text: text.slice(span.start, span.end), startOffset: start, endOffset: end };
  };
}

function timelineRows(
  { documentId, institution, patientId, text }: Owner,
  timeline: Timeline,
  columnsOf: ColumnsOf,
): Partial<ContentRows> {
  const rows: Pick<ContentRows, "sentences" | "events" | "times"> = { sentences: [], events: [], times: [] };
  const sentenceOffsets = new Map<number, number>();

  timeline.mentions.forEach((mention, index) => {
    if (mention.kind === "time") {
      rows.times.push({
        timeId: partIdOf(documentId, index),
        documentId,
        institution,
        ...columnsOf(mention),
        class: mention.class,
        value: mention.value ?? null,
        period: mention.period ?? null,
      });
      return;
    }
    if (!sentenceOffsets.has(mention.sentence.start)) {
      const sentence = columnsOf(mention.sentence);
      sentenceOffsets.set(mention.sentence.start, sentence.startOffset);
      rows.sentences.push({ documentId, institution, startOffset: sentence.startOffset, text: sentence.text });
    }
    const phrase = text.slice(mention.phrase.start, mention.phrase.end).replace(/\s+/g, " ");
    rows.events.push({
      eventId: partIdOf(documentId, index),
      documentId,
      institution,
      patientId,
      ...columnsOf(mention),
      phrase,
      phraseKey: phraseKey(phrase).slice(0, MAX_KEY_LENGTH).toWellFormed(),
      reporting: REPORTING_WORDS.has(phrase.toLowerCase()),
      section: mention.section,
      sentenceOffset: sentenceOffsets.get(mention.sentence.start)!,
      docTimeRel: mention.docTimeRel,
      polarity: mention.polarity,
      modality: mention.modality,
      subject: mention.subject,
      happened: mention.happened,
      startsWithin: mention.startsWithin,
      endsWithin: mention.endsWithin,
      bestDate: mention.bestDate,
      datePrecision: mention.datePrecision,
      dateBasis: mention.dateBasis,
    });
  });

  const links = timeline.links.map(({ source, type, target, score }) => ({
    documentId,
    institution,
    sourceId: partIdOf(documentId, source),
    type,
    targetId: partIdOf(documentId, target),
    score,
  }));
  return { ...rows, links };
}

function scopeRows({ documentId, institution }: Owner, tree: ScopeTree, columnsOf: ColumnsOf): Partial<ContentRows> {
  return {
    scopeNodes: tree.segments.map((node, index) => ({
      nodeId: partIdOf(documentId, index),
      documentId,
      institution,
      kind: node.kind,
      ...columnsOf(node),
      leadIn: node.leadIn,
      page: node.page,
      section: node.section,
      grade: node.grade,
      conditions: node.conditions,
      conditionTerms: searchTerms(node.conditions.join(" ")),
      logic: node.logic,
    })),
    scopeEdges: tree.edges.map(({ parent, child, score, reason }) => ({
      documentId,
      institution,
      parentId: partIdOf(documentId, parent),
      childId: partIdOf(documentId, child),
      score,
      reason,
    })),
  };
}
