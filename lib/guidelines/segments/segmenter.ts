/** Finds conditions, then the sentences that give advice, then the recommendations in them. Each layer is a span field. */
import type { Span } from "../../language/text/layout.ts";
import type { FeatureVersion } from "../../learning/modelFile.ts";
import type { Weights } from "../../learning/weights.ts";
import { isFiniteVerb } from "../outline/force.ts";
import { above, leadOf, leadsIn, type Outline, type Part, type Statement, statementAt } from "../outline/outline.ts";
import type { Segment } from "../scopeTree.ts";
import { adviceFeatures, type Findings } from "./adviceFeatures.ts";
import { patientStates } from "./conditionFeatures.ts";
import { conditionExamples, findConditions } from "./findConditions.ts";
import { gradeIn, withItsGrade } from "./grades.ts";
import { recommendationLattice } from "./recommendationFeatures.ts";
import { choiceOf, type Example, exampleOf, likelySpans } from "./spanField.ts";
import { surroundingsOf } from "./surroundings.ts";

/** In the order of training, each with the kind of segment that it learns from. */
export const LAYERS = {
  conditionStarts: "condition",
  conditionEnds: "condition",
  advice: "recommendation",
  recommendations: "recommendation",
} as const;
export type Layer = keyof typeof LAYERS;
export type Segmenter = Record<Layer, Weights>;

/** A feature's id is the hash of its name and values, so adding one moves no other. */
export const FEATURE_VERSIONS: Record<Layer, FeatureVersion> = {
  conditionStarts: { current: 1, oldestUsable: 1 },
  conditionEnds: { current: 1, oldestUsable: 1 },
  advice: { current: 1, oldestUsable: 1 },
  recommendations: { current: 1, oldestUsable: 1 },
};

export const forEachLayer = <T>(make: (layer: Layer) => T) =>
  Object.fromEntries(Object.keys(LAYERS).map((layer) => [layer, make(layer as Layer)])) as Record<Layer, T>;

const ADVICE_THRESHOLD = 0.5;
const SPAN_THRESHOLD = 0.4;

const analysable = ({ part }: Statement) => part.block.kind !== "table";
const adviceChoice = (one: Statement, findings: Findings) =>
  choiceOf([one], () => adviceFeatures(one, surroundingsOf(one), findings));

function findingsOf(outline: Outline, segmenter: Segmenter): Findings {
  const { text, language, statements } = outline;
  const states = patientStates(outline);
  return {
    outline,
    conditions: statements.map((one) => (analysable(one) ? findConditions(one, states, segmenter) : [])),
    graded: statements.map((one) => one.part.block.label !== undefined || gradeIn(text, one, language) !== undefined),
  };
}

export function findSegments(outline: Outline, segmenter: Segmenter): Segment[] {
  const findings = findingsOf(outline, segmenter);
  const recommendations = outline.statements.map((one) => {
    if (!analysable(one) || likelySpans(adviceChoice(one, findings), segmenter.advice, ADVICE_THRESHOLD).length === 0)
      return [];
    const lattice = recommendationLattice(one, findings.conditions[one.index]!);
    const spans = likelySpans(lattice, segmenter.recommendations, SPAN_THRESHOLD);
    return spans.length > 0 ? spans : likelySpans(lattice, segmenter.recommendations, 0).slice(0, 1);
  });
  const bearsOnAdvice = adviceTest(outline, recommendations);
  return outline.statements
    .flatMap((one): Segment[] => [
      ...(bearsOnAdvice(one) ? findings.conditions[one.index]! : []).map((span) => ({
        ...span,
        kind: "condition" as const,
      })),
      ...recommendations[one.index]!.map((span) => ({
        ...withItsGrade(outline, span),
        kind: "recommendation" as const,
      })),
    ])
    .sort((a, b) => a.start - b.start || a.end - b.end);
}

/** "In older patients" is a condition only where advice is given: in its sentence, in its list, or under it. */
function adviceTest({ statements }: Outline, recommendations: Span[][]): (statement: Statement) => boolean {
  const advises = (statement: Statement) => recommendations[statement.index]!.length > 0;
  const overAdvice = new Set<Part>();
  for (const { part } of statements.filter(advises)) {
    for (const outer of [...above(part, "heading"), ...above(part, "opener")]) overAdvice.add(outer);
  }
  return (statement) => {
    const { part, words } = statement;
    if (advises(statement)) return true;
    if (part.block.kind === "heading") return overAdvice.has(part);
    if (leadsIn(statement) && (overAdvice.has(part) || words.at(-1)!.lower !== ":")) return true;
    const lead = leadOf(part);
    const isFragment = words.at(-1)!.lower !== "." || !words.some(isFiniteVerb);
    return statement === part.statements[0] && ((lead !== undefined && leadsIn(lead)) || isFragment);
  };
}

function byStatement(outline: Outline, segments: Segment[], kind: Segment["kind"]): Span[][] {
  const spans = outline.statements.map((): Span[] => []);
  for (const segment of segments) {
    const statement = segment.kind === kind ? statementAt(outline, segment) : undefined;
    if (statement) spans[statement.index]!.push(segment);
  }
  return spans;
}

export function examplesOf(layer: Layer, outline: Outline, segments: Segment[], segmenter: Segmenter): Example[] {
  const statements = outline.statements.filter(analysable);
  const weights = segmenter[layer];
  const recommendations = byStatement(outline, segments, "recommendation");
  const advises = ({ index }: Statement) => recommendations[index]!.length > 0;
  if (layer === "conditionStarts" || layer === "conditionEnds") {
    // Sentences that bear on no advice are left out: their "if" clauses have no label, but would have one elsewhere.
    const conditions = byStatement(outline, segments, "condition");
    const bearsOnAdvice = adviceTest(outline, recommendations);
    const states = patientStates(outline);
    return statements
      .filter((one) => bearsOnAdvice(one) || conditions[one.index]!.length > 0)
      .flatMap((one) => conditionExamples(layer, one, states, conditions[one.index]!, weights));
  }
  // Later layers see predicted conditions, as they will on new text: a labelled one would give the answer away.
  const findings = findingsOf(outline, segmenter);
  return layer === "advice"
    ? statements.map((one) => exampleOf(adviceChoice(one, findings), advises(one) ? [one] : [], weights))
    : statements
        .filter(advises)
        .map((one) =>
          exampleOf(recommendationLattice(one, findings.conditions[one.index]!), recommendations[one.index]!, weights),
        );
}
