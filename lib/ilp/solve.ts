import GLPK, { type LP } from "glpk.js/node";

const glpk = await GLPK();

export type Term = readonly [variable: number, coefficient: number];

/** min ≤ the sum of the terms ≤ max. A variable may come twice. */
export interface Row {
  terms: readonly Term[];
  min?: number;
  max?: number;
}

/** Maximise the objective over variables that are 0 or 1. Variable i has the coefficient `objective[i]`. */
export interface BinaryProgram {
  objective: readonly number[];
  rows: readonly Row[];
}

export interface Solution {
  chosen: boolean[];
  objective: number;
  /** False when time ran out before this solution was proved the best. */
  optimal: boolean;
}

/**
 * Returns undefined when there is no solution, or none was found in time. Results that depend on `seconds` depend on
 * the machine, so callers should bound a program's size and leave the time limit as a last guard.
 */
export function solve(program: BinaryProgram, seconds = 10): Solution | undefined {
  const { objective } = program;
  // GLPK would call a program with a NaN in it optimal.
  if (!objective.every(Number.isFinite)) throw new RangeError("An objective coefficient is not finite");
  const rows = program.rows.map((row) => withoutRepeats(row, objective.length));
  if (rows.some(cannotHold)) return undefined;

  // GLPK aborts on a model with no rows or no variables.
  const binding = rows.filter((row) => row.terms.length > 0);
  if (binding.length === 0) {
    const profitable = objective.map((coefficient) => coefficient > 0);
    return solution(objective, profitable, true);
  }

  const names = objective.map((_, variable) => `x${variable}`);
  const { status, vars } = glpk.solve(toGlpk(objective, binding, names), {
    msglev: glpk.GLP_MSG_OFF,
    presol: true,
    tmlim: seconds,
  }).result;
  // Any other status comes with all zeros, which are not a solution.
  if (status !== glpk.GLP_OPT && status !== glpk.GLP_FEAS) return undefined;
  const chosen = names.map((name) => vars[name]! > 0.5);
  return solution(objective, chosen, status === glpk.GLP_OPT);
}

/** GLPK aborts on a variable that comes twice in a row. */
function withoutRepeats({ terms, min = -Infinity, max = Infinity }: Row, variables: number): Required<Row> {
  const sums = new Map<number, number>();
  for (const [variable, coefficient] of terms) {
    if (!Number.isInteger(variable) || variable < 0 || variable >= variables) {
      throw new RangeError(`A row names the unknown variable ${variable}`);
    }
    if (!Number.isFinite(coefficient)) throw new RangeError("A row coefficient is not finite");
    sums.set(variable, (sums.get(variable) ?? 0) + coefficient);
  }
  if (Number.isNaN(min) || Number.isNaN(max)) throw new RangeError("A row bound is not a number");
  return { terms: [...sums].filter(([, coefficient]) => coefficient !== 0), min, max };
}

function cannotHold({ terms, min, max }: Required<Row>): boolean {
  return min > max || (terms.length === 0 && (min > 0 || max < 0));
}

function toGlpk(objective: readonly number[], rows: Required<Row>[], names: string[]): LP {
  return {
    name: "program",
    objective: {
      name: "objective",
      direction: glpk.GLP_MAX,
      vars: objective.map((coef, variable) => ({ name: names[variable]!, coef })),
    },
    subjectTo: rows.map(({ terms, min, max }) => ({
      name: "",
      vars: terms.map(([variable, coef]) => ({ name: names[variable]!, coef })),
      bnds: { type: boundType(min, max), lb: min, ub: max },
    })),
    binaries: names,
  };
}

function boundType(min: number, max: number): number {
  if (min === max) return glpk.GLP_FX;
  if (min === -Infinity) return max === Infinity ? glpk.GLP_FR : glpk.GLP_UP;
  return max === Infinity ? glpk.GLP_LO : glpk.GLP_DB;
}

function solution(coefficients: readonly number[], chosen: boolean[], optimal: boolean): Solution {
  const objective = coefficients.reduce(
    (sum, coefficient, variable) => (chosen[variable] ? sum + coefficient : sum),
    0,
  );
  return { chosen, objective, optimal };
}
