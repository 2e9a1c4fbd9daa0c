import { offsetsOf } from "../../annotations/codePoints.ts";
import type { ScopeTree } from "../../guidelines/scopeTree.ts";
import type { Span } from "../../language/text/layout.ts";
import { dateColumnsOf, toDaterange } from "../../store/db/dateRanges.ts";
import { partIdOf } from "../../store/ids.ts";
import type { ContentRows, Results } from "../../store/results/results.ts";
import { phraseKey, searchTerms } from "../../timelines/occurrences/searchTerms.ts";
import type { Timeline } from "../../timelines/timeline.ts";

type Owner = Pick<Results["document"], "documentId" | "institution" | "patientId" | "text">;

/** A key is indexed, and an index entry holds under 2,700 bytes. No real phrase comes near. */
const MAX_KEY_LENGTH = 200;

/** SQL counts code points, so that `substr` finds the mention. */
function spanColumns(text: string) {
  const { toCodePoints } = offsetsOf(text);
  return (span: Span) => {
    const { start, end } = toCodePoints(span);
    return { text: text.slice(span.start, span.end), startOffset: start, endOffset: end };
  };
}

export function timelineRows(
  { documentId, institution, patientId, text }: Owner,
  timeline: Timeline,
): Partial<ContentRows> {
  const columnsOf = spanColumns(text);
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
        period: mention.period ? toDaterange(mention.period) : null,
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
      section: mention.section,
      sentenceOffset: sentenceOffsets.get(mention.sentence.start)!,
      docTimeRel: mention.docTimeRel,
      polarity: mention.polarity,
      modality: mention.modality,
      subject: mention.subject,
      happened: mention.happened,
      ...dateColumnsOf(mention),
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

export function scopeRows({ documentId, institution, text }: Owner, tree: ScopeTree): Partial<ContentRows> {
  const columnsOf = spanColumns(text);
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
