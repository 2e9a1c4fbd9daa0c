import { GENRES } from "../../language/genre.ts";
import { createFeatures, dropOut, type Features } from "../../learning/features.ts";
import { endStep, type Perceptron, update } from "../../learning/perceptron.ts";
import { type Random, shuffled } from "../../learning/random.ts";
import { addScores } from "../../learning/weights.ts";
import { decode } from "../decoding/decode.ts";
import { bestLabel, DOC_TIME_LABELS, NO_LINK } from "../decoding/problem.ts";
import { BIGRAMS, LINK_DOC_TIMES, TRIGRAMS } from "../relations/features/globalFeatures.ts";
import { noteProblem } from "../relations/noteProblem.ts";
import type { Settings } from "../relations/settings.ts";
import type { Example, Gold } from "./examples.ts";
import { subsample } from "./negatives.ts";

export const TASKS = ["docTimes", "links"] as const;
export type Task = (typeof TASKS)[number];

/** λ, λa and c of Algorithm 1, for each genre. They start from zero: the paper's ones add the same to every label. */
export type Learners = Record<Task, Perceptron>[];

/**
 * A note teaches the other genre too, by this much: the augmented features of Daumé (2007), kept summed. In a case report
 * nearly everything is BEFORE, even "has had asthma since 2010", and notes of care are so many that their links would swamp its own.
 */
const OTHER_GENRE_SHARES = {
  care: { docTimes: 0.5, links: 0.25 },
  "case-report": { docTimes: 0.15, links: 0.5 },
};

/** Lines 5 to 10 of Algorithm 1. */
export function structuredPass(learners: Learners, examples: Example[], settings: Settings, random: Random): void {
  for (const tasks of settings.joint ? [TASKS] : TASKS.map((task) => [task])) {
    for (const example of shuffled(examples, random)) {
      const predicted = predict(learners, example, tasks, settings, random);
      const gold = predicted.map((label, decision) =>
        label === undefined || accepts(example.gold[decision]!, label) ? label : example.gold[decision]!.label,
      );
      addDifference(learners, example, settings, gold, predicted);
      for (const learner of learners) for (const task of tasks) endStep(learner[task]);
    }
  }
}

/** Section 3.5.2: one pass of an ordinary perceptron for each task, which updates after every decision. */
export function localPass(
  learners: Learners,
  examples: Example[],
  { margin, dropout = 0 }: Settings,
  random: Random,
): void {
  const kept = [createFeatures(), createFeatures(), createFeatures()];
  for (const example of shuffled(examples, random)) {
    for (const [decision, gold] of shuffled([...example.gold.entries()], random)) {
      const { task, genre, lists: whole, labels } = localFeatures(example, decision);
      const lists =
        task === "links" && dropout > 0
          ? whole.map((features, n) => dropOut(features, dropout, random, kept[n]!))
          : whole;
      const { weights } = learners[genre]![task];
      const scores = new Float64Array(weights.classes);
      for (const features of lists) addScores(weights, features, scores);
      const predicted = bestLabel(withMargin([...scores.subarray(0, labels)], gold, margin));
      if (accepts(gold, predicted)) continue;
      for (const features of lists) move(learners, genre, task, 1, [features, gold.label], [features, predicted]);
    }
    for (const learner of learners) for (const task of TASKS) endStep(learner[task]);
  }
}

/** A label for each decision, but for those that this step leaves out. */
type PartialLabelling = (number | undefined)[];

/** Line 6, over the sampled decisions of these tasks. */
function predict(
  learners: Learners,
  example: Example,
  tasks: readonly Task[],
  settings: Settings,
  random: Random,
): PartialLabelling {
  const genres = learners.map(({ docTimes, links }) => ({ docTimes: docTimes.weights, links: links.weights }));
  const whole = noteProblem(example, { genres, settings: { ...settings, linkBias: 0, planBias: 0 } });
  const all = [...whole.decisions.keys()];
  const events = tasks.includes("docTimes") ? all.slice(0, example.events.length) : [];
  const candidates = tasks.includes("links") ? all.slice(example.events.length) : [];
  const kept = [...events, ...subsample(candidates, whole.decisions, example.gold, settings.negatives, random)];

  const decisions = kept.map((decision) => whole.decisions[decision]!);
  for (const decision of kept) withMargin(whole.decisions[decision]!.scores, example.gold[decision]!, settings.margin);
  const problem = { ...whole, decisions, sequence: events.length > 0 ? whole.sequence : undefined };
  // Gold labels hold cycles, so cutting them here would punish the model for being right.
  const { labelling } = decode(problem, {
    constraints: settings.constrainedTraining ? settings.constraints : [],
    cycleCuts: false,
  });

  const predicted: PartialLabelling = all.map(() => undefined);
  for (const [index, decision] of kept.entries()) predicted[decision] = labelling[index];
  return predicted;
}

/** Lines 8 and 9: adds Φ(X, Y) − Φ(X, Ŷ), of which only the terms where the two differ are not zero. */
function addDifference(
  learners: Learners,
  example: Example,
  settings: Settings,
  gold: PartialLabelling,
  predicted: PartialLabelling,
): void {
  const step = settings.linkStep;
  gold.forEach((label, decision) => {
    if (label === predicted[decision]) return;
    const { task, genre, lists } = localFeatures(example, decision);
    for (const features of lists)
      move(learners, genre, task, step, [features, label!], [features, predicted[decision]!]);
  });
  for (const { task, cellIn } of globalTerms(example, settings))
    move(learners, example.genre, task, step, cellIn(gold), cellIn(predicted));
}

/** Features, and the label whose weights they touch. */
type Cell = [Features, number] | undefined;

function move(learners: Learners, genre: number, task: Task, step: number, towards: Cell, away: Cell): void {
  if (towards?.[0] === away?.[0] && towards?.[1] === away?.[1]) return;
  const share = OTHER_GENRE_SHARES[GENRES[genre]!][task];
  learners.forEach((learner, index) => {
    const amount = index === genre ? step : step * share;
    if (towards) update(learner[task], ...towards, amount);
    if (away) update(learner[task], ...away, -amount);
  });
}

function localFeatures({ genre, events, candidates, ends, linkLabels }: Example, decision: number) {
  const event = events[decision];
  if (event) return { task: "docTimes", genre: event.genre, lists: [event.features], labels: DOC_TIME_LABELS } as const;
  const { features, sourceEnd, targetEnd } = candidates[decision - events.length]!;
  return { task: "links", genre, lists: [features, ends[sourceEnd]!, ends[targetEnd]!], labels: linkLabels } as const;
}

/** Each place where a feature of Table 2 can fire. */
function* globalTerms({ events, candidates, chains }: Example, { globalFeatures }: Settings) {
  const term = (task: Task, contexts: Features[], context: number[], decision: number) => ({
    task,
    cellIn(labelling: PartialLabelling): Cell {
      const label = labelling[decision];
      if (label === undefined || labelling[context[0]!] === undefined || (task === "links" && label === NO_LINK))
        return undefined;
      return [contexts[context.reduce((index, event) => index * DOC_TIME_LABELS + labelling[event]!, 0)]!, label];
    },
  });
  for (const { start, end } of chains) {
    for (let event = start + 1; event < end; event++) {
      if (globalFeatures.includes("bigrams")) yield term("docTimes", BIGRAMS, [event - 1], event);
      if (globalFeatures.includes("trigrams") && event > start + 1)
        yield term("docTimes", TRIGRAMS, [event - 2, event - 1], event);
    }
  }
  if (!globalFeatures.includes("drtl")) return;
  const eventOf = new Map(events.map(({ mention }, event) => [mention, event]));
  for (const [index, { source, target }] of candidates.entries()) {
    if (!eventOf.has(source) || !eventOf.has(target)) continue;
    yield term("links", LINK_DOC_TIMES, [eventOf.get(source)!, eventOf.get(target)!], events.length + index);
  }
}

const accepts = ({ accepted }: Gold, label: number) => (accepted & (1 << label)) !== 0;

/** Raises the wrong labels, in place, so that a right one that wins narrowly is still learned from. */
function withMargin(scores: number[], gold: Gold, margin: number): number[] {
  for (let label = 0; label < scores.length; label++) if (!accepts(gold, label)) scores[label]! += margin;
  return scores;
}
