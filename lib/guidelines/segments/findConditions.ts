import type { Span } from "../../language/text/layout.ts";
import type { Weights } from "../../learning/weights.ts";
import { type Run, runsOf } from "../outline/chunks.ts";
import { agreement, type Statement } from "../outline/outline.ts";
import { is } from "../outline/words.ts";
import { type ConditionFeatures, conditionFeatures } from "./conditionFeatures.ts";
import { choiceOf, type Example, exampleOf, likelySpans } from "./spanField.ts";

export type ConditionWeights = Record<"conditionStarts" | "conditionEnds", Weights>;

const START_THRESHOLD = 0.4;

/** No condition stops on its "with", or runs on past a semicolon, unless that is in brackets. */
function conditionRuns(statement: Statement): Run[][] {
  return runsOf(statement).map((runs) => {
    const stop = runs.findIndex(({ last }) => statement.words[last]?.lower === ";");
    const inClause = stop < 0 ? runs : runs.slice(0, stop + 1);
    const whole = inClause.filter(({ last }) => !is(statement.words[last - 1], "preposition"));
    return whole.length > 0 ? whole : inClause;
  });
}

const startChoice = (runs: Run[], features: ConditionFeatures) => choiceOf([features.plainRun(runs)], features.start);
const endChoice = (runs: Run[], features: ConditionFeatures) => choiceOf(runs, (run) => features.end(run, runs));

/** Reads from left to right. `states` are the document's `patientStates`. */
export function findConditions(statement: Statement, states: Set<string>, weights: ConditionWeights): Span[] {
  const features = conditionFeatures(statement, states);
  const found: Span[] = [];
  for (const runs of conditionRuns(statement)) {
    if (runs[0]!.start < (found.at(-1)?.end ?? 0)) continue;
    if (likelySpans(startChoice(runs, features), weights.conditionStarts, START_THRESHOLD).length === 0) continue;
    found.push(...likelySpans(endChoice(runs, features), weights.conditionEnds, 0));
  }
  return found;
}

/** The decisions that `findConditions` would have to make to find the labelled conditions. */
export function conditionExamples(
  layer: keyof ConditionWeights,
  statement: Statement,
  states: Set<string>,
  labelled: Span[],
  weights: Weights,
): Example[] {
  const features = conditionFeatures(statement, states);
  const starts = conditionRuns(statement);
  const gold = labelled.flatMap((span) => {
    const near = starts.flat().filter((run) => agreement(run, span) > 0.3);
    return near.sort((a, b) => agreement(b, span) - agreement(a, span)).slice(0, 1);
  });
  return starts.flatMap((runs) => {
    const { start } = runs[0]!;
    const own = gold.filter((run) => run.start === start);
    if (layer === "conditionEnds")
      return own.length > 0 ? [exampleOf(endChoice(runs, features), own.slice(0, 1), weights)] : [];
    if (gold.some((run) => run.start < start && start < run.end)) return [];
    const choice = startChoice(runs, features);
    return [exampleOf(choice, own.length > 0 ? choice.candidates : [], weights)];
  });
}
