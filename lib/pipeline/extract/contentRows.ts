import { offsetsOf } from "../../annotations/codePoints.ts";
import { mapFormula } from "../../guidelines/logic/formula.ts";
import type { ScopeTree } from "../../guidelines/scopeTree.ts";
import { partIdOf } from "../../hashes.ts";
import { PACKS } from "../../language/languages.ts";
import type { Span } from "../../language/text/layout.ts";
import type { ContentRows, Results } from "../../store/results/results.ts";
import type { Terminology } from "../../terminology/terminology.ts";
import { conceptTraits } from "../../timelines/occurrences/conceptTraits.ts";
import { phraseKey, searchTerms } from "../../timelines/occurrences/searchTerms.ts";
import { isHistory, sideOf, wordingsOf } from "../../timelines/occurrences/wording.ts";
import type { Timeline, TimelineEvent } from "../../timelines/timeline.ts";
import { shippedTerminology } from "../registry/shippedModels.ts";
import { criteriaRows } from "./criteriaRows.ts";
import type { Extracted } from "./runModel.ts";

type Owner = Pick<Results["document"], "documentId" | "institution" | "patientId" | "text" | "language">;

/** A key is indexed, and an index entry holds under 2,700 bytes. No real phrase comes near. */
const MAX_KEY_LENGTH = 200;

const SIDED = new Set(["condition", "procedure", "measurement"]);

/** What offsets count. SQL's `substr` takes code points, and JavaScript's `slice` UTF-16 units. */
export type Offsets = "code points" | "UTF-16";

/** The rows of a document's results: what the store keeps, and what the library returns. */
export function contentRows(
  owner: Owner,
  extracted: Extracted,
  offsets: Offsets,
  terminology = shippedTerminology(),
): Partial<ContentRows> {
  const columnsOf = spanColumns(owner.text, offsets);
  return extracted.kind === "notes"
    ? timelineRows(owner, extracted, columnsOf, terminology)
    : scopeRows(owner, extracted, columnsOf, terminology);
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
  owner: Owner,
  timeline: Timeline,
  columnsOf: ColumnsOf,
  terminology: Terminology,
): Partial<ContentRows> {
  const { documentId, institution, patientId, text, language } = owner;
  const { reportingWords, record } = PACKS[language];
  const rows: Pick<ContentRows, "events" | "times"> = { events: [], times: [] };
  const sentences = sentencesOf(timeline, columnsOf, language);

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
    const { history, wording, ...sentence } = sentences.get(mention.sentence.start)!;
    const phrase = text.slice(mention.phrase.start, mention.phrase.end).replace(/\s+/g, " ");
    rows.events.push({
      eventId: partIdOf(documentId, index),
      documentId,
      institution,
      patientId,
      ...columnsOf(mention),
      phrase,
      phraseKey: phraseKey(phrase).slice(0, MAX_KEY_LENGTH).toWellFormed(),
      reporting: reportingWords.has(phrase.toLowerCase()) || record.aspectWords.has(phrase.toLowerCase()),
      section: mention.section,
      sentenceOffset: sentence.startOffset,
      sentenceLength: sentence.endOffset - sentence.startOffset,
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
      ...factColumns(mention, owner),
      stopped: mention.stopped ?? false,
      ...conceptTraits(terminology, mention, phrase),
      history,
      wording,
      verdict: null,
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
  return {
    ...rows,
    links,
    sentences: Array.from(sentences.values(), ({ startOffset, text }) => ({
      documentId,
      institution,
      startOffset,
      text,
    })),
  };
}

/** The sentences that hold events, by where they start. */
function sentencesOf({ mentions }: Timeline, columnsOf: ColumnsOf, language: Owner["language"]) {
  const events = mentions.filter((mention) => mention.kind === "event");
  const told = [...new Map(events.map((event) => [event.sentence.start, event])).values()];
  const columns = told.map(({ sentence }) => columnsOf(sentence));
  const wordings = wordingsOf(columns.map(({ text }) => text));
  return new Map(
    told.map(({ sentence, section }, at) => [
      sentence.start,
      { ...columns[at]!, history: isHistory(columns[at]!.text, section, language), wording: wordings[at]! },
    ]),
  );
}

function factColumns(
  { domain, concept, amount, quantity, endDate, cue, phrase }: TimelineEvent,
  { text, language }: Owner,
) {
  return {
    domain: domain ?? null,
    conceptId: concept?.id ?? null,
    conceptName: concept?.name ?? null,
    side: domain && SIDED.has(domain) ? sideOf(text, phrase, language) : null,
    amount: amount ?? null,
    value: quantity?.value ?? null,
    secondValue: quantity?.secondValue ?? null,
    unit: quantity?.unit ?? null,
    route: quantity?.route ?? null,
    frequency: quantity?.frequency ?? null,
    endDate: endDate ?? null,
    cue: cue ? text.slice(cue.start, cue.end).replace(/\s+/g, " ") : null,
  };
}

function scopeRows(
  owner: Owner,
  tree: ScopeTree,
  columnsOf: ColumnsOf,
  terminology: Terminology,
): Partial<ContentRows> {
  const { documentId, institution } = owner;
  const { rows, nodeColumns } = criteriaRows(owner, tree, terminology);
  return {
    criteria: rows,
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
      formula: node.formula && mapFormula(node.formula, (condition) => partIdOf(documentId, condition)),
      repeats: typeof node.repeats === "number" ? partIdOf(documentId, node.repeats) : null,
      population: (node.kind === "recommendation" && tree.population?.text) || null,
      ...nodeColumns(node),
      verdict: null,
    })),
    scopeEdges: tree.edges.map(({ parent, child, score, reason, explanation }) => ({
      documentId,
      institution,
      parentId: partIdOf(documentId, parent),
      childId: partIdOf(documentId, child),
      score,
      reason,
      explanation: explanation ?? null,
    })),
  };
}
