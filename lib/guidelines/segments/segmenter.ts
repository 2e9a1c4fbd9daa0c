/** Finds the sentences that give advice or state conditions, then the segments in them. */
import type { FeatureVersion } from "../../learning/modelFile.ts";
import type { Weights } from "../../learning/weights.ts";
import { type Outline, statementAt } from "../outline/outline.ts";
import type { Segment } from "../scopeTree.ts";
import type { Example, Schedule } from "./chainField.ts";
import { withItsGrade } from "./grades.ts";
import { findRoles, ROLE_EVENTS, roleExamples } from "./sentences/findRoles.ts";
import type { Role } from "./sentences/roles.ts";
import { findSpans, SPAN_EVENTS, spanExample } from "./spans/findSpans.ts";

export const LAYERS = {
  sentences: {
    events: ROLE_EVENTS,
    version: { current: 2, oldestUsable: 2 },
    schedule: { epochs: 12, rate: 0.03, decay: 0.05, dropout: 0.1 },
  },
  spans: {
    events: SPAN_EVENTS,
    version: { current: 2, oldestUsable: 2 },
    schedule: { epochs: 8, rate: 0.03, decay: 0.05, dropout: 0.2 },
  },
} satisfies Record<string, { events: number; version: FeatureVersion; schedule: Schedule }>;
export type Layer = keyof typeof LAYERS;
export type Segmenter = Record<Layer, Weights>;

export const forEachLayer = <T>(make: (layer: Layer) => T) =>
  Object.fromEntries(Object.keys(LAYERS).map((layer) => [layer, make(layer as Layer)])) as Record<Layer, T>;

export const FEATURE_VERSIONS = forEachLayer((layer) => LAYERS[layer].version);

export function findSegments(
  outline: Outline,
  segmenter: Segmenter,
  roles = findRoles(outline, segmenter.sentences),
): Segment[] {
  return outline.statements
    .filter(({ index }) => roles[index] !== "none")
    .flatMap((one) =>
      findSpans(one, roles[one.index] === "advice", segmenter.spans).map((segment) =>
        segment.kind === "condition" ? segment : { ...segment, ...withItsGrade(outline, one, segment) },
      ),
    )
    .sort((a, b) => a.start - b.start || a.end - b.end);
}

export function labelledRoles(outline: Outline, segments: Segment[]) {
  const labelled = outline.statements.map((): Segment[] => []);
  for (const segment of segments) labelled[statementAt(outline, segment)?.index ?? -1]?.push(segment);
  const roleOf = (own: Segment[]): Role =>
    own.length === 0 ? "none" : own.some(({ kind }) => kind === "recommendation") ? "advice" : "conditions";
  return { labelled, roles: labelled.map(roleOf) };
}

export function examplesOf(layer: Layer, outline: Outline, segments: Segment[], weights: Weights): Example[] {
  const { labelled, roles } = labelledRoles(outline, segments);
  if (layer === "sentences") return roleExamples(outline, roles, weights);
  return outline.statements
    .filter(({ index }) => roles[index] !== "none")
    .map((one) => spanExample(one, labelled[one.index]!, weights));
}
