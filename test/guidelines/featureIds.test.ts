import { expect, test } from "vitest";
import { outlineOf } from "../../lib/guidelines/outline/outline.ts";
import { examplesOf, FEATURE_VERSIONS, forEachLayer } from "../../lib/guidelines/segments/segmenter.ts";
import { sha256 } from "../../lib/hashes.ts";
import { createWeights } from "../../lib/learning/weights.ts";
import { marked, modelsFor } from "./guidelineFixtures.ts";

const TEXT = `## {Adults with asthma}

{If the cough persists}, [a steroid should be offered]. Most patients recover.

[Refer the patient] in case of:

- {fever};
- {chest pain}.`;

// Stored weights are keyed by these ids. If they change, raise the layer's version in FEATURE_VERSIONS too.
test("each version of a layer has fixed feature ids", () => {
  const { guideline, segments } = marked(TEXT);
  const outline = outlineOf(guideline, modelsFor("en").language);
  const pinned = forEachLayer((layer) => {
    const weights = createWeights(1);
    examplesOf(layer, outline, segments, { ...modelsFor("en").guidelines.segmenter, [layer]: weights });
    const ids = weights.ids.slice(0, weights.rows).sort();
    return `version ${FEATURE_VERSIONS[layer].current}: ${ids.length} ids, ${sha256(ids.join()).slice(0, 12)}`;
  });
  expect(pinned).toMatchInlineSnapshot(`
    {
      "advice": "version 1: 130 ids, a512b6516fee",
      "conditionEnds": "version 1: 49 ids, e1ad15d8cdfd",
      "conditionStarts": "version 1: 88 ids, 14dad26eb11c",
      "recommendations": "version 1: 92 ids, a7f04ba9205a",
    }
  `);
});
