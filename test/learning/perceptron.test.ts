import { expect, test } from "vitest";
import { addFeature, createFeatures } from "../../lib/learning/features.ts";
import { averagedWeights, createPerceptron, endStep, learn, update } from "../../lib/learning/perceptron.ts";
import { createRandom, randomBelow, shuffled } from "../../lib/learning/random.ts";
import { bestClass, scoreClasses } from "../../lib/learning/weights.ts";
import { decodePerceptron, decodeWeights, encodePerceptron, encodeWeights } from "../../lib/learning/weightsFile.ts";

const featuresOf = (...values) => {
  const features = createFeatures();
  for (const [template, value] of values.entries()) addFeature(features, template, value);
  return features;
};
const random = createRandom(1);
const examples = Array.from({ length: 600 }, (_, i) => ({
  features: featuresOf(i, i, i, i % 7),
  label: randomBelow(random, 3),
}));
const scoresOf = (weights, features) => {
  const scores = new Float64Array(weights.classes);
  scoreClasses(weights, features, scores);
  return scores;
};
const train = (perceptron, epochs) => {
  for (const epoch of epochs) {
    for (const { features, label } of shuffled(examples, createRandom(epoch))) {
      learn(perceptron, features, label, new Float64Array(3), 2);
    }
  }
  return perceptron;
};

test("overfits random labels, and scores the same after saving and loading", () => {
  const weights = averagedWeights(train(createPerceptron(3), [1, 2, 3, 4, 5, 6]));
  const loaded = decodeWeights(encodeWeights(weights));
  for (const { features, label } of examples) {
    expect(bestClass(scoresOf(weights, features))).toBe(label);
    expect(scoresOf(loaded, features)).toEqual(scoresOf(weights, features));
  }
});

test("a run resumed from a checkpoint ends in the same bytes", () => {
  const resumed = train(decodePerceptron(encodePerceptron(train(createPerceptron(3), [1]))), [2, 3]);
  expect(encodePerceptron(resumed)).toEqual(encodePerceptron(train(createPerceptron(3), [1, 2, 3])));
});

test("the average counts the weights after each step once", () => {
  const perceptron = createPerceptron(1);
  for (const amount of [4, 0, -2, 0]) {
    update(perceptron, featuresOf(1), 0, amount);
    endStep(perceptron);
  }
  expect([...scoresOf(averagedWeights(perceptron), featuresOf(1))]).toEqual([3]);
  expect(averagedWeights(perceptron, 3).rows).toBe(0);
});

test("training from base weights starts where they are, and leaves them alone", () => {
  const base = averagedWeights(train(createPerceptron(3), [1]));
  const before = encodeWeights(base);
  expect(encodeWeights(averagedWeights(createPerceptron(3, base)))).toEqual(before);
  train(createPerceptron(3, base), [2]);
  expect(encodeWeights(base)).toEqual(before);
});
