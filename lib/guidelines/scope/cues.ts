import { isCondition } from "../outline/clauses.ts";
import { repeatedShare } from "../outline/terms.ts";
import { is } from "../outline/words.ts";
import { type Cue, choice, count, flag } from "./cue.ts";
import {
  areAlternatives,
  isInFrame,
  isLatest,
  isSceneClosed,
  isSetOff,
  leavesInnerFrame,
  narrowsPopulation,
  precedesOrder,
  setsScene,
} from "./frames.ts";
import { PAPER_CUES } from "./paperCues.ts";
import { joinOf } from "./relation.ts";

export const PLACE = choice(
  "place",
  "where the governor is, seen from the target",
  {
    own_clause: "it is in the same clause as this condition",
    earlier_in_sentence: "it follows this condition in the same sentence",
    later_in_sentence: "this condition follows it in the same sentence",
    heading_above: "it is under the heading that states this condition",
    lead_in_above: "it is in the list that this condition opens",
    list_below: "it opens the list that this condition is in",
    same_list: "it is in the same list as this condition",
    before_list: "it is in a list under this condition's paragraph",
    earlier_in_paragraph: "it follows this condition in the same paragraph",
    earlier_in_section: "it follows this condition in the same section",
    resumed: "it takes up the case that this condition describes",
    closed_section: "it comes after this condition's section",
  },
  ({ place }) => place,
);

/** One hand rule over the other cues. Trees may test it, but none is learned with it, since it would hide its reasons. */
export const IN_FRAME = flag(
  "in_frame",
  "neither the layout nor a rival has closed this condition's scope",
  "the layout or a rival seems to have closed this condition's scope",
  isInFrame,
);

export const CUES: Cue[] = [
  ...PAPER_CUES,
  IN_FRAME,
  PLACE,
  choice(
    "stance",
    "where the governor stands towards its own recommendation",
    {
      fronted: "this condition comes before its own advice",
      inside: "this condition lies inside its own advice",
      trailing: "this condition comes after its own advice",
      heading: "this condition is a heading",
      lead_in: "this condition opens a list",
      item: "this condition is an item of a list",
      alone: "this condition stands alone",
    },
    ({ governor }) => governor.stance,
  ),
  choice(
    "subject",
    "what the governor is about",
    {
      population: "this condition names a group of patients",
      circumstance: "this condition names a circumstance",
      moment: "this condition names a moment",
      topic: "this condition names a disease or a topic",
    },
    ({ governor }) => governor.subject,
  ),
  choice(
    "joined_by",
    "the word that joins two conditions",
    { none: "no word joins them", or: '"or" joins them', and: '"and" joins them', comma: "a comma joins them" },
    ({ governor, target }) => joinOf(governor, target),
  ),
  flag("target_is_condition", "it is a condition itself", "it is a recommendation", ({ target }) =>
    isCondition(target),
  ),
  flag(
    "target_has_condition",
    "its clause has a condition of its own",
    "its clause has no other condition",
    ({ own }) => own.length > 0,
  ),
  flag(
    "governor_opens_paragraph",
    "this condition is in its paragraph's first sentence",
    "this condition is not in its paragraph's first sentence",
    ({ governor }) => governor.statement === governor.statement.part.statements[0],
  ),
  flag(
    "governor_echoes_title",
    "this condition repeats its section's title",
    "this condition does not repeat its section's title",
    ({ governor, titleOf }) => repeatedShare(titleOf(governor), governor.terms) >= 0.5,
  ),
  count(
    "rival_in_target",
    "how much a condition of the target's clause competes with the governor",
    { cap: 3, low: "its clause names no competing case", high: "its clause names a case that may compete" },
    ({ rivalInTarget }) => rivalInTarget,
  ),
  count(
    "rival_between",
    "how much a condition between them competes with the governor",
    { cap: 3, low: "no competing case comes between them", high: "a case that may compete comes between them" },
    ({ rivalBetween }) => rivalBetween,
  ),
  count(
    "sentences_between",
    "how many sentences on the target is",
    { cap: 8, low: "few sentences lie between them", high: "they are some sentences apart" },
    ({ governor, target }) => target.statement.index - governor.statement.index,
  ),
  count(
    "paragraphs_between",
    "how many blocks on the target is",
    { cap: 8, low: "few paragraphs lie between them", high: "they are some paragraphs apart" },
    ({ governor, target }) => target.statement.part.index - governor.statement.part.index,
  ),
  count(
    "repeats_advice",
    "how much of the target the governor's recommendation had said, in quarters",
    { cap: 4, low: "it says something new", high: "it takes up the words of this condition's advice" },
    ({ governor, target }) => {
      const [own, other] = [governor.clause.recommendation, target.clause.recommendation];
      return own && other ? Math.ceil(4 * repeatedShare(other.terms, own.terms)) : 0;
    },
  ),
  flag("alternatives", "the two are alternatives", "the two are not alternatives", areAlternatives),
  flag(
    "order_follows",
    "another order follows it in its sentence",
    "no other order follows it in its sentence",
    precedesOrder,
  ),
  flag(
    "set_off",
    "this condition comes ahead of any advice of its own",
    "this condition is inside or after its own advice",
    isSetOff,
  ),
  flag("exception", "this condition is an exception", "this condition is no exception", ({ governor }) =>
    is(governor.words[0], "unless"),
  ),
  flag("latest", "no other condition comes between them", "another condition comes between them", isLatest),
  flag(
    "steps_back",
    "a word on the way returns to the general case",
    "no word on the way returns to the general case",
    leavesInnerFrame,
  ),
  flag(
    "narrows_population",
    "it adds a circumstance to this group of patients",
    "it adds no circumstance to a group of patients",
    narrowsPopulation,
  ),
  flag(
    "sets_scene",
    "this condition sets the scene for what follows",
    "this condition sets no scene that is still open",
    (pair) => setsScene(pair) && !isSceneClosed(pair),
  ),
  flag("scene_closed", "a later condition sets another scene", "no later condition sets another scene", isSceneClosed),
  count(
    "rival",
    "the greater of rival_in_target and rival_between",
    { cap: 3, low: "no competing case has come up", high: "a case that may compete has come up" },
    ({ rivalInTarget, rivalBetween }) => Math.max(rivalInTarget, rivalBetween),
  ),
  flag(
    "target_starts_afresh",
    "it is in another item or numbered recommendation",
    "it is in no other item or numbered recommendation",
    ({
      governor,
      target: {
        statement: { part },
      },
    }) => part !== governor.statement.part && (part.numbered || part.block.kind === "item"),
  ),
];
