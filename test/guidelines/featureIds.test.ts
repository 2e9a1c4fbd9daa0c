import { expect, test } from "vitest";
import { outlineOf } from "../../lib/guidelines/outline/outlineOf.ts";
import { examplesOf, FEATURE_VERSIONS, forEachLayer, LAYERS } from "../../lib/guidelines/segments/segmenter.ts";
import { sha256 } from "../../lib/hashes.ts";
import { createWeights } from "../../lib/learning/weights.ts";
import { marked, modelsFor } from "./guidelineFixtures.ts";

const TEXT = `## {Adults with asthma}

{If the cough persists}, [a steroid should be offered]. Most patients recover.

[Refer the patient] in case of:

- {fever};
- {chest pain}.`;

// Stored weights are keyed by these ids. If they change, raise the layer's version in LAYERS too.
test("each version of a layer has fixed feature ids", () => {
  const { guideline, segments } = marked(TEXT);
  const outline = outlineOf(guideline, modelsFor("en"));
  const pinned = forEachLayer((layer) => {
    const weights = createWeights(LAYERS[layer].events);
    examplesOf(layer, outline, segments, weights);
    const ids = weights.ids.slice(0, weights.rows).sort();
    return `version ${FEATURE_VERSIONS[layer].current}: ${ids.length} ids, ${sha256(ids.join()).slice(0, 12)}`;
  });
  expect(pinned).toMatchInlineSnapshot(`
    {
      "sentences": "version 2: 369 ids, e8cff7d3f32c",
      "spans": "version 2: 749 ids, ae59e1ec012f",
    }
  `);
});
