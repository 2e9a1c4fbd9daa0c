import { expect, it } from "vitest";
import { addFeature, createFeatures } from "../../lib/learning/features.ts";
import { choiceProbabilities, createRanker, finishRanker, learnChoice } from "../../lib/learning/logLinear.ts";
import { decodeWeights, encodeWeights } from "../../lib/learning/weightsFile.ts";

const options = [1, 2].map((id) => {
  const features = createFeatures();
  addFeature(features, id);
  return features;
});

it("learns how often each option is right, and how often none is", () => {
  const ranker = createRanker();
  const answers = [0, 0, 1, 0, -1, 0, 0, -1, 0, -1];
  for (let step = 0; step < 3000; step++) {
    const answer = answers[step % answers.length];
    learnChoice(ranker, options, [answer === 0, answer === 1], 0.3);
  }
  const weights = finishRanker(ranker);
  const probabilities = choiceProbabilities(weights, options);
  expect(probabilities).toEqual([expect.closeTo(0.6, 1), expect.closeTo(0.1, 1)]);
  expect(choiceProbabilities(decodeWeights(encodeWeights(weights)), options)).toEqual(probabilities);
});
