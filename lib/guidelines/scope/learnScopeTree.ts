import { learnTree } from "../../learning/c45.ts";
import type { DecisionTree } from "../../learning/c45Tree.ts";
import { CUES, PLACE } from "./cues.ts";
import { type CueTable, unpackCases } from "./cueTable.ts";

const MIN_CASES_IN_BRANCH = 20;
/** One odd condition gives a pair with all that follows it, so the commoner a place, the more a branch must have. */
const MIN_SHARE_IN_BRANCH = 0.005;

/** The root asks where the two stand, as a reader would, and C4.5 grows the branch of each place. */
export function learnScopeTree(table: CueTable): DecisionTree {
  const cases = unpackCases(table);
  const attribute = CUES.indexOf(PLACE);
  const branches = PLACE.values!.map((_, place) => {
    const own = cases.filter(({ values }) => values[attribute] === place);
    return learnTree(own, CUES, Math.max(MIN_CASES_IN_BRANCH, MIN_SHARE_IN_BRANCH * own.length));
  });
  return { attribute, threshold: undefined, branches };
}
