import { solve } from "../../ilp/solve.ts";
import { labelChain } from "./chains.ts";
import { type Component, type Coupling, componentProgram, connectedComponents } from "./component.ts";
import { relaxCouplings } from "./couplings.ts";
import { findCycles } from "./cycles.ts";
import { type Constraint, constraintChecker } from "./labelConstraints.ts";
import { bestLabel, type Chain, type Conflict, type Labelling, NO_LINK, type Problem, weakestLink } from "./problem.ts";

/** Rows and variables are for one component. Only `seconds`, the last guard on one solve, depends on the machine. */
export interface Budget {
  rounds: number;
  rows: number;
  variables: number;
  seconds: number;
}

export interface DecodingRules {
  constraints: readonly Constraint[];
  /** Forbid every cycle among endpoints, so that the timeline is possible. */
  cycleCuts: boolean;
}

export const DEFAULT_BUDGET: Budget = { rounds: 40, rows: 1500, variables: 4000, seconds: 10 };

/**
 * Equation 5, exactly: starts from the unconstrained optimum, adds only the rows that it breaks, solves again the
 * components that they fall in, and repeats. Past its budget a component drops its weakest links instead.
 */
export function decode(
  original: Problem,
  rules: DecodingRules,
  budget = DEFAULT_BUDGET,
): { labelling: Labelling; optimal: boolean } {
  const { relaxed: problem, overrated } = relaxCouplings(original);
  const { decisions, sequence } = problem;
  const brokenConstraints = constraintChecker(problem, rules.constraints);
  const labelling = new Uint8Array(decisions.length);
  const broken = () => [...brokenConstraints(labelling), ...(rules.cycleCuts ? findCycles(problem, labelling) : [])];

  decisions.forEach(({ scores }, decision) => {
    labelling[decision] = bestLabel(scores);
  });
  const chainOf = new Array<Chain | undefined>(decisions.length);
  for (const chain of sequence?.chains ?? []) {
    labelChain(chain, decisions, sequence!, labelling);
    chainOf.fill(chain, chain.start, chain.end);
  }

  let conflicts: Conflict[] = [];
  let couplings: Coupling[] = [];
  const givenUp = new Set<number>();
  let optimal = true;
  for (let round = 0; ; round++) {
    const newConflicts = broken().filter((conflict) => !conflict.some(({ decision }) => givenUp.has(decision)));
    const newCouplings = overrated(labelling).filter(({ decision }) => !givenUp.has(decision));
    const touched = new Set([...newConflicts.flat(), ...newCouplings].map(({ decision }) => decision));
    if (touched.size === 0) break;
    if (round === budget.rounds) {
      optimal = false;
      break;
    }
    conflicts = conflicts.concat(newConflicts);
    couplings = couplings.concat(newCouplings);
    for (const component of connectedComponents(conflicts, couplings, chainOf)) {
      if (!component.decisions.some((decision) => touched.has(decision))) continue;
      const isOpen = !component.decisions.some((decision) => givenUp.has(decision));
      if (isOpen && solveComponent(problem, component, budget, labelling)) continue;
      optimal = false;
      for (const decision of component.decisions) givenUp.add(decision);
    }
  }

  // Dropping a link can break transitivity in turn, but the links run out.
  for (let left = optimal ? [] : broken(); left.length > 0; left = broken()) {
    for (const conflict of left) {
      const holds = conflict.every(({ decision, labels }) => labels & (1 << labelling[decision]!));
      if (holds) labelling[weakestLink(conflict, decisions, labelling)] = NO_LINK;
    }
  }
  return { labelling, optimal };
}

/** Writes the component's best labels into `labelling`, and says whether they are proved the best. */
function solveComponent(problem: Problem, component: Component, budget: Budget, labelling: Labelling): boolean {
  if (component.conflicts.length + component.decisions.length > budget.rows) return false;
  const program = componentProgram(problem, component);
  if (program.rows.length > budget.rows || program.objective.length > budget.variables) return false;
  const solution = solve(program, budget.seconds);
  if (!solution) return false;

  for (const [decision, ofLabel] of program.variables) {
    for (const [label, variable] of ofLabel) if (solution.chosen[variable]) labelling[decision] = label;
  }
  for (const [chain, stops] of component.chains) {
    labelChain(chain, problem.decisions, problem.sequence!, labelling, new Set(stops));
  }
  return solution.optimal;
}
