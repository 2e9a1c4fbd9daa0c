import { offsetsOf } from "../../annotations/codePoints.ts";
import type { StoredDocument, StoredTimeline, StoredTree } from "../../exports/storedResults.ts";
import { mapFormula } from "../../guidelines/logic/formula.ts";
import { restoreFormulas } from "../../guidelines/logic/restoreFormulas.ts";
import type { Orm } from "../../store/db/database.ts";
import { rowsByDocument } from "../../store/read/rowsByDocument.ts";

// Rows become results again: offsets in UTF-16 units, and links and edges as indexes.

type Part = { id: string; start: number; end: number };

const inPlace = (a: Part, b: Part) => a.start - b.start || a.end - b.end || (a.id < b.id ? -1 : 1);
const indexesOf = (parts: { id: string }[]) => new Map(parts.map(({ id }, index) => [id, index]));

/** One for each note, in order. */
export async function storedTimelines(
  orm: Orm,
  notes: Pick<StoredDocument, "documentId" | "text">[],
): Promise<StoredTimeline[]> {
  const eventsOf = await rowsByDocument(orm, "events", notes);
  const timesOf = await rowsByDocument(orm, "times", notes);
  const linksOf = await rowsByDocument(orm, "links", notes);
  const sentencesOf = await rowsByDocument(orm, "sentences", notes);
  return notes.map(({ documentId, text }) => {
    const { toUnits } = offsetsOf(text);
    const sentenceAt = new Map(
      sentencesOf(documentId).map(({ startOffset, text: words }) => {
        const { start } = toUnits({ start: startOffset, end: startOffset });
        return [startOffset, { start, end: start + words.length }];
      }),
    );
    const mentions = [
      ...eventsOf(documentId).map((row) => ({
        ...row,
        kind: "event" as const,
        id: row.eventId,
        ...toUnits({ start: row.startOffset, end: row.endOffset }),
        sentence: sentenceAt.get(row.sentenceOffset)!,
        domain: row.domain ?? undefined,
        name: row.conceptName ?? undefined,
        amount: row.amount ?? undefined,
        endDate: row.endDate ?? undefined,
      })),
      ...timesOf(documentId).map((row) => ({
        kind: "time" as const,
        id: row.timeId,
        ...toUnits({ start: row.startOffset, end: row.endOffset }),
        class: row.class,
        value: row.value ?? undefined,
      })),
    ].sort(inPlace);
    const indexes = indexesOf(mentions);
    const found = linksOf(documentId).map(({ sourceId, type, targetId, score }) => ({
      source: indexes.get(sourceId)!,
      type,
      target: indexes.get(targetId)!,
      score,
    }));
    return { mentions, links: found.sort((a, b) => a.source - b.source || a.target - b.target) };
  });
}

/** One for each guideline, in order. */
export async function storedTrees(orm: Orm, guidelines: StoredDocument[]): Promise<StoredTree[]> {
  const nodesOf = await rowsByDocument(orm, "scopeNodes", guidelines);
  const edgesOf = await rowsByDocument(orm, "scopeEdges", guidelines);
  return guidelines.map(({ documentId, text, optimal, warnings }) => {
    const { toUnits } = offsetsOf(text);
    const nodes = nodesOf(documentId)
      .map((row) => ({ ...row, id: row.nodeId, ...toUnits({ start: row.startOffset, end: row.endOffset }) }))
      .sort(inPlace);
    const indexes = indexesOf(nodes);
    const edges = edgesOf(documentId).map(({ parentId, childId, score, reason, explanation }) => ({
      parent: indexes.get(parentId)!,
      child: indexes.get(childId)!,
      score,
      reason,
      explanation: explanation ?? undefined,
    }));
    const restored = nodes.some(({ logic, formula }) => logic && !formula) ? restoreFormulas(nodes, edges) : [];
    const segments = nodes.map((node, at) => ({
      ...node,
      formula: node.formula ? mapFormula(node.formula, (id) => indexes.get(id)!) : (restored[at] ?? null),
      criteria: (node.kind === "condition" && node.criteria) || undefined,
      repeats: indexes.get(node.repeats ?? "") ?? null,
    }));
    const whom = nodes.find((node) => node.population);
    return {
      segments,
      population: whom ? { text: whom.population!, criteria: whom.criteria ?? undefined } : null,
      edges: edges.sort((a, b) => a.child - b.child || a.parent - b.parent),
      optimal,
      warnings,
    };
  });
}
