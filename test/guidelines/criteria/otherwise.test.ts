import { expect, test } from "vitest";
import { describeTest } from "../../../lib/guidelines/criteria/describeTest.ts";
import { withCriteria } from "../../../lib/guidelines/criteria/withCriteria.ts";
import { extractScopeTree } from "../../../lib/guidelines/extractScopeTree.ts";
import { PLAIN_NOTATION, writeFormula } from "../../../lib/guidelines/logic/formula.ts";
import { marked, modelsFor } from "../guidelineFixtures.ts";

test.each([
  ["en", "{If there is fever}, [admit]. {Otherwise}, [discharge].", "NOT (Fever: present)"],
  [
    "en",
    "# Falls\n\n## {Adults}\n\n{If there is fever}, [admit]. {If there is a cough}, [review]. {Otherwise}, [discharge].",
    "NOT (Fever: present OR Cough: present)",
  ],
  ["fr", "{En cas de fièvre}, [hospitaliser]. {Sinon}, [surveiller].", "NOT (Fever: present)"],
  ["en", "{If there is fever}, [admit].\n\n[Give aspirin]. {Otherwise}, [give ibuprofen].", '"Otherwise"?'],
])("%s: what otherwise means in %j", (language, source, expected) => {
  const { guideline, segments } = marked(source, language);
  const models = modelsFor(language);
  const tree = withCriteria(guideline.text, extractScopeTree(guideline, models, { given: segments }), models);
  expect(writeFormula(tree.segments.at(-2).criteria, { ...PLAIN_NOTATION, condition: describeTest })).toBe(expected);
});
