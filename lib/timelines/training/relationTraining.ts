import { GENRES } from "../../language/genre.ts";
import type { Sections } from "../../learning/modelFile.ts";
import { averagedWeights, createPerceptron, type Perceptron } from "../../learning/perceptron.ts";
import { createRandom, type Random } from "../../learning/random.ts";
import { createWeights, rowOf, type Weights } from "../../learning/weights.ts";
import { decodePerceptron, encodePerceptron } from "../../learning/weightsFile.ts";
import { DOC_TIME_LABELS, FORWARD_LABELS, LINK_LABELS } from "../decoding/problem.ts";
import type { RelationModel, RelationWeights } from "../relations/noteProblem.ts";
import type { Settings } from "../relations/settings.ts";
import { decodeRelationWeights, encodeRelationWeights } from "../relations/weightsSections.ts";
import type { Example } from "./examples.ts";
import { type Learners, localPass, structuredPass, TASKS } from "./structuredPerceptron.ts";

/** Everything that changes from one pass to the next. */
export interface RelationTraining {
  passes: number;
  random: Random;
  learners: Learners;
  /** Where each run of Algorithm 1 starts. */
  initial: RelationWeights[];
}

/** Features whose weights all stay this small are most of a model's size and none of its accuracy. */
const NEGLIGIBLE = 1.5;

export const relationPasses = ({ localIterations, iterations, runs }: Settings) => localIterations + iterations * runs;

export function startRelationTraining(settings: Settings, base?: RelationModel): RelationTraining {
  const isPaper = settings.features === "paper";
  const initial =
    base?.genres ??
    Array.from({ length: isPaper ? 1 : GENRES.length }, () => ({
      docTimes: createWeights(DOC_TIME_LABELS),
      links: createWeights(isPaper ? FORWARD_LABELS : LINK_LABELS.length),
    }));
  return { passes: 0, random: createRandom(settings.seed), learners: learnersFrom(initial), initial };
}

export function trainRelationPass(training: RelationTraining, examples: Example[], settings: Settings): void {
  const structuredPasses = training.passes++ - settings.localIterations;
  if (structuredPasses < 0) {
    localPass(training.learners, examples, settings, training.random);
    return;
  }
  if (structuredPasses === 0) {
    training.initial = averaged(training.learners, 0);
    training.learners = learnersFrom(training.initial);
  } else if (structuredPasses % settings.iterations === 0) {
    for (const [genre, learner] of training.learners.entries()) {
      for (const task of TASKS) restart(learner[task], training.initial[genre]![task]);
    }
  }
  structuredPass(training.learners, examples, settings, training.random);
}

/** The last line of Algorithm 1. */
export function finishRelationTraining({ learners }: RelationTraining, settings: Settings): RelationWeights[] {
  return averaged(learners, settings.features === "paper" ? 0 : NEGLIGIBLE);
}

export function encodeRelationTraining({ passes, random, learners, initial }: RelationTraining): Sections {
  const perceptrons = learners.flatMap((learner, genre) =>
    TASKS.map((task) => [`learner.${genre}.${task}`, encodePerceptron(learner[task])]),
  );
  const progress = new TextEncoder().encode(JSON.stringify({ passes, random }));
  return { progress, ...encodeRelationWeights(initial), ...Object.fromEntries(perceptrons) };
}

export function decodeRelationTraining(sections: Sections): RelationTraining {
  const initial = decodeRelationWeights(sections);
  const learners = initial.map((_, genre) => ({
    docTimes: decodePerceptron(sections[`learner.${genre}.docTimes`]!),
    links: decodePerceptron(sections[`learner.${genre}.links`]!),
  }));
  return { ...JSON.parse(new TextDecoder().decode(sections.progress)), learners, initial };
}

function learnersFrom(genres: RelationWeights[]): Learners {
  return genres.map(({ docTimes, links }) => ({
    docTimes: createPerceptron(docTimes.classes, docTimes),
    links: createPerceptron(links.classes, links),
  }));
}

function averaged(learners: Learners, prune: number): RelationWeights[] {
  return learners.map(({ docTimes, links }) => ({
    docTimes: averagedWeights(docTimes, prune),
    links: averagedWeights(links, prune),
  }));
}

/** Going back to the start is one more update, so the average over all steps is the mean of the runs. */
function restart({ weights, timedUpdates, steps }: Perceptron, initial: Weights): void {
  const { classes, ids, values } = weights;
  for (let row = 0; row < weights.rows; row++) {
    const initialRow = rowOf(initial, ids[row]!);
    for (let label = 0, cell = row * classes; label < classes; label++, cell++) {
      const value = initialRow < 0 ? 0 : initial.values[initialRow * classes + label]!;
      timedUpdates[cell]! += (value - values[cell]!) * steps;
      values[cell] = value;
    }
  }
}
