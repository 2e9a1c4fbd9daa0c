import { learnTree } from "../../learning/c45.ts";
import type { DecisionTree } from "../../learning/c45Tree.ts";
import { CUES, PLACE } from "./cues.ts";
import { type CueTable, unpackCases } from "./cueTable.ts";

const MIN_CASES_IN_BRANCH = 20;
/** One odd condition gives a pair with all that follows it, so a branch must have more where a list or a section does. */
const MIN_CASES_BEFORE_LIST = 60;
const MIN_SHARE_IN_BRANCH = 0.002;

/** The root asks where the two stand, as a reader would, and C4.5 grows the branch of each place. */
export function learnScopeTree(table: CueTable): DecisionTree {
  const cases = unpackCases(table);
  const attribute = CUES.indexOf(PLACE);
  const branches = PLACE.values!.map((name, place) => {
    const own = cases.filter(({ values }) => values[attribute] === place);
    const fewest = name === "before_list" ? MIN_CASES_BEFORE_LIST : MIN_CASES_IN_BRANCH;
    return learnTree(own, CUES, Math.max(fewest, MIN_SHARE_IN_BRANCH * own.length));
  });
  return { attribute, threshold: undefined, branches };
}
