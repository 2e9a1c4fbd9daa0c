import { expect, test } from "vitest";
import { LANGUAGES } from "../../../lib/language/languages.ts";
import { MODEL_KINDS, shippedModelBytes } from "../../../lib/pipeline/registry/shippedModels.ts";
import { compareModels } from "../../../lib/pipeline/retrain/compareModels.ts";
import { LEARNERS } from "../../../lib/pipeline/retrain/judge.ts";

const FIGURES = {
  notes: ["events found", "negation", "plans", "dates", "subject"],
  guidelines: ["conditions", "recommendations", "scopes from text", "scopes", "exact scopes"],
};

// What a model never knew, it cannot be seen to forget.
test.each(MODEL_KINDS.flatMap((kind) => LANGUAGES.map((language) => [kind, language])))(
  "the shipped %s model for %s knows most of its regression set",
  async (kind, language) => {
    const counts = await LEARNERS[kind].scoreRegression(
      { name: "shipped", bytes: shippedModelBytes(kind, language) },
      language,
    );
    const { figures } = compareModels(counts, counts);
    for (const name of FIGURES[kind]) expect(figures[name].active, name).toBeGreaterThan(0.7);
  },
);
