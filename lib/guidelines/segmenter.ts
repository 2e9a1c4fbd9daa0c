/** Finds conditions, then recommendations around them. Each layer is a span field with weights of its own. */
import type { Span } from "../language/layout.ts";
import type { Weights } from "../learning/weights.ts";
import { latticeOf } from "./chunks.ts";
import { conditionFeatures } from "./conditionFeatures.ts";
import { gradeIn } from "./grades.ts";
import { above, itemsOf, type Outline, type Part, type Statement, statementAt } from "./outline.ts";
import { type Findings, recommendationFeatures } from "./recommendationFeatures.ts";
import type { Segment } from "./scopeTree.ts";
import { type Example, exampleOf, likelySpans } from "./spanField.ts";
import { surroundingsOf } from "./surroundings.ts";

export type Segmenter = Record<Segment["kind"], Weights>;

const THRESHOLD = 0.4;

const analysable = ({ part }: Statement) => part.block.kind !== "table";
const conditionLattice = (statement: Statement) =>
  latticeOf(statement, conditionFeatures(statement, surroundingsOf(statement)));
const recommendationLattice = (statement: Statement, findings: Findings) =>
  latticeOf(statement, recommendationFeatures(statement, surroundingsOf(statement), findings));

function findConditions({ text, language, statements }: Outline, weights: Weights): Findings {
  return {
    conditions: statements.map((one) =>
      analysable(one) ? likelySpans(conditionLattice(one), weights, THRESHOLD) : [],
    ),
    graded: statements.map((one) => one.part.block.label !== undefined || gradeIn(text, one, language) !== undefined),
  };
}

export function findSegments(outline: Outline, segmenter: Segmenter): Segment[] {
  const findings = findConditions(outline, segmenter.condition);
  const recommendations = outline.statements.map((one) =>
    analysable(one) ? likelySpans(recommendationLattice(one, findings), segmenter.recommendation, THRESHOLD) : [],
  );
  const bearsOnAdvice = adviceTest(outline, recommendations);
  return outline.statements
    .flatMap((one): Segment[] => [
      ...(bearsOnAdvice(one) ? findings.conditions[one.index]! : []).map((span) => ({
        ...span,
        kind: "condition" as const,
      })),
      ...recommendations[one.index]!.map((span) => ({ ...span, kind: "recommendation" as const })),
    ])
    .sort((a, b) => a.start - b.start || a.end - b.end);
}

/** "In older patients" is a condition only where advice is given: in its sentence, in its list, or under it. */
function adviceTest({ statements }: Outline, recommendations: Span[][]): (statement: Statement) => boolean {
  const advises = (statement: Statement | undefined) =>
    statement !== undefined && recommendations[statement.index]!.length > 0;
  const overAdvice = new Set<Part>();
  for (const { part } of statements.filter(advises)) {
    for (const outer of [...above(part, "heading"), ...above(part, "opener")]) overAdvice.add(outer);
  }
  return (statement) => {
    const { part, words } = statement;
    if (advises(statement)) return true;
    if (part.block.kind === "heading") return overAdvice.has(part);
    if (itemsOf(statement).length > 0 && overAdvice.has(part)) return true;
    const isFragment = words.at(-1)!.lower !== ".";
    return statement === part.statements[0] && (part.opener !== undefined || isFragment);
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

/** Sentences that bear on no advice are left out: their "if" clauses are unlabelled, but would be conditions elsewhere. */
export function conditionExamples(outline: Outline, segments: Segment[], weights: Weights): Example[] {
  const conditions = byStatement(outline, segments, "condition");
  const bearsOnAdvice = adviceTest(outline, byStatement(outline, segments, "recommendation"));
  return outline.statements
    .filter((one) => analysable(one) && (bearsOnAdvice(one) || conditions[one.index]!.length > 0))
    .map((one) => exampleOf(conditionLattice(one), conditions[one.index]!, weights));
}

/** The features see predicted conditions, as they will on new text: a labelled one would give the answer away. */
export function recommendationExamples(outline: Outline, segments: Segment[], segmenter: Segmenter): Example[] {
  const findings = findConditions(outline, segmenter.condition);
  const recommendations = byStatement(outline, segments, "recommendation");
  return outline.statements
    .filter(analysable)
    .map((one) =>
      exampleOf(recommendationLattice(one, findings), recommendations[one.index]!, segmenter.recommendation),
    );
}
