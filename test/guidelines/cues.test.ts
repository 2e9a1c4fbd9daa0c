import { expect, test } from "vitest";
import { outlineOf } from "../../lib/guidelines/outline/outlineOf.ts";
import { pairingsOf } from "../../lib/guidelines/scope/pairs.ts";
import { PAPER_CUES } from "../../lib/guidelines/scope/paperCues.ts";
import { marked, modelsFor } from "./guidelineFixtures.ts";

/** The cue's value for the first segment as governor and the last as target. */
function cueOf(name, source) {
  const { guideline, segments } = marked(source);
  const { pairs } = [...pairingsOf(outlineOf(guideline, modelsFor("en")), segments)].at(-1);
  return PAPER_CUES.find((cue) => cue.name === name).of(pairs[0]);
}

const EXAMPLES = [
  ["governor_integrated", "Rest is advised {if it hurts}. [Use ice].", "{If it hurts}, [use ice]."],
  [
    "target_integrated",
    "{If it hurts}, rest. We advise ice {if it swells}.",
    "{If it hurts}, rest. {If it swells}, use ice.",
  ],
  ["same_paragraph", "{If it hurts}, rest. [Use ice].", "{If it hurts}, rest.\n\n[Use ice]."],
  ["same_visual_position", "{If it hurts}, rest.\n\n[Use ice].", "{If it hurts}, [use ice]."],
  ["same_layout", "**{If it hurts}**, rest.\n\n**[Use ice]** now.", "**{If it hurts}**, rest.\n\n[Use ice]."],
  ["linked_with_title", "# Splints\n\n{If it hurts}, [use a splint].", "# Splints\n\n{If it hurts}, [use ice]."],
  ["after_subordinator", "{If it hurts}, then [use ice].", "{If it hurts badly enough}, [use ice]."],
  ["after_coordinator", "{If it hurts}, rest. However, [use ice].", "{If it hurts}, rest. [Use ice]."],
  ["same_trigger", "{If it hurts}, rest. {If it swells}, [use ice].", "{If it hurts}, rest. {In children}, [use ice]."],
  [
    "extends_term",
    "{In case of pain}, rest. {In case of chronic pain}, [refer].",
    "{In case of pain}, rest. {In case of fever}, [refer].",
  ],
  [
    "sister_term",
    "{For renal pain}, rest. {For pelvic pain}, [refer].",
    "{For pain}, rest. {For pelvic pain}, [refer].",
  ],
  [
    "antonym",
    "{In stable patients}, wait. {In unstable patients}, [operate].",
    "{In stable patients}, wait. {In older patients}, [operate].",
  ],
  [
    "antonym",
    "{In women with fever}, wait. {In women without fever}, [operate].",
    "{In women with fever}, wait. {In girls with fever}, [operate].",
  ],
  ["coreferring", "{If it hurts}, rest. In this case, [use ice].", "{If it hurts}, rest. [Use ice]."],
  ["already_linked", "{If it hurts}, [rest]. [Use ice].", "{If it hurts}, that is normal. [Use ice]."],
];

test.each(EXAMPLES)("%s", (name, yes, no) => {
  expect([cueOf(name, yes), cueOf(name, no)]).toEqual([1, 0]);
});

test("the examples cover the paper's 14 cues", () => {
  expect([...new Set(EXAMPLES.map(([name]) => name))]).toEqual(PAPER_CUES.map(({ name }) => name));
  expect(PAPER_CUES).toHaveLength(14);
});
