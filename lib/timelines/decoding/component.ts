import type { BinaryProgram, Row, Term } from "../../ilp/solve.ts";
import { arcsBetween } from "./chains.ts";
import { type Chain, type Conflict, DOC_TIME_LABELS, NOTE_DATE, type Problem } from "./problem.ts";

/**
 * One link label's share of Φdrtl. Its score counts the best weight that the label can get; the coupling takes back
 * `regrets[source's label * 4 + target's label]`, which is never negative, whatever the signs of the weights.
 */
export interface Coupling {
  decision: number;
  label: number;
  ofSource: number;
  ofTarget: number;
  regrets: number[];
}

/** Decisions that rows or n-grams tie together, and that can be solved apart from all others. */
export interface Component {
  conflicts: Conflict[];
  couplings: Coupling[];
  /** The chains that it touches, each with the decisions that it touches there, in order. */
  chains: Map<Chain, number[]>;
  decisions: number[];
}

export interface ComponentProgram extends BinaryProgram {
  /** For each decision, the variable of each label that is worth having. */
  variables: Map<number, Map<number, number>>;
}

/** The paper's ILP (equations 6 to 8), for one component and the rows found so far. */
export function componentProgram(problem: Problem, component: Component): ComponentProgram {
  const objective: number[] = [];
  const rows: Row[] = [];
  const addVariable = (score: number) => objective.push(score) - 1;
  const inChain = new Set([...component.chains.values()].flat());
  const variables = new Map<number, Map<number, number>>();

  for (const [decision, labels] of usefulLabels(problem, component)) {
    const { scores } = problem.decisions[decision]!;
    // A chain's arcs carry the scores of its decisions.
    const ofLabel = new Map(labels.map((label) => [label, addVariable(inChain.has(decision) ? 0 : scores[label]!)]));
    variables.set(decision, ofLabel);
    rows.push({ terms: [...ofLabel.values()].map(plus), min: 1, max: 1 });
  }
  const variableOf = (decision: number, label: number) => variables.get(decision)!.get(label);

  for (const conflict of component.conflicts) {
    const terms = conflict.flatMap(({ decision, labels }) =>
      [...variables.get(decision)!].filter(([label]) => labels & (1 << label)).map(([, variable]) => plus(variable)),
    );
    rows.push({ terms, max: conflict.length - 1 });
  }

  for (const { decision, label, ofSource, ofTarget, regrets } of component.couplings) {
    const link = variableOf(decision, label);
    if (link === undefined) continue;
    const cells = regrets.map((regret) => addVariable(-regret));
    rows.push({ terms: [...cells.map(plus), minus(link)], min: 0, max: 0 });
    for (let docTime = 0; docTime < DOC_TIME_LABELS; docTime++) {
      const withSource = cells.filter((_, cell) => Math.floor(cell / DOC_TIME_LABELS) === docTime);
      const withTarget = cells.filter((_, cell) => cell % DOC_TIME_LABELS === docTime);
      rows.push({ terms: [...withSource.map(plus), minus(variableOf(ofSource, docTime)!)], max: 0 });
      rows.push({ terms: [...withTarget.map(plus), minus(variableOf(ofTarget, docTime)!)], max: 0 });
    }
  }

  // One unit flows along each chain, and sets the label of every stop that it passes.
  for (const [chain, stops] of component.chains) {
    const arcs = arcsBetween(chain, stops, problem.decisions, problem.sequence!).map((into) => {
      const best = Math.max(...into.map((arc) => arc.score));
      return into.map(({ from, to, score }) => ({ from, to, variable: addVariable(score - best) }));
    });
    arcs.forEach((into, index) => {
      for (let label = 0; label < DOC_TIME_LABELS; label++) {
        const setting = into.filter((arc) => arc.to % DOC_TIME_LABELS === label).map((arc) => plus(arc.variable));
        rows.push({ terms: [...setting, minus(variableOf(stops[index]!, label)!)], min: 0, max: 0 });
      }
      const onwards = arcs[index + 1] ?? [];
      for (const state of new Set(onwards.map((arc) => arc.from))) {
        const entering = into.filter((arc) => arc.to === state).map((arc) => plus(arc.variable));
        const leaving = onwards.filter((arc) => arc.from === state).map((arc) => minus(arc.variable));
        rows.push({ terms: [...entering, ...leaving], min: 0, max: 0 });
      }
    });
  }
  return { objective, rows, variables };
}

/** Leaves out a link label when another scores as well and is in no conflict that it is not in. Few are left. */
function usefulLabels({ decisions }: Problem, component: Component): Map<number, number[]> {
  const risks = new Map(component.decisions.map((decision) => [decision, new Set<number>()]));
  for (const conflict of component.conflicts)
    for (const { decision, labels } of conflict) risks.get(decision)!.add(labels);
  for (const { decision, label } of component.couplings) risks.get(decision)!.add(1 << label);

  const useful = new Map<number, number[]>();
  for (const [decision, labelSets] of risks) {
    const { target, scores } = decisions[decision]!;
    const sets = [...labelSets];
    const isAsSafe = (other: number, label: number) => sets.every((set) => !(set & (1 << other)) || set & (1 << label));
    const kept: number[] = [];
    for (const label of [...scores.keys()].sort((a, b) => scores[b]! - scores[a]!)) {
      if (target === NOTE_DATE || !kept.some((other) => isAsSafe(other, label))) kept.push(label);
    }
    useful.set(decision, kept);
  }
  return useful;
}

/** Groups rows that share a decision or a chain. */
export function connectedComponents(
  conflicts: Conflict[],
  couplings: Coupling[],
  chainOf: (Chain | undefined)[],
): Component[] {
  const parent = new Map<number, number>();
  const rootOf = (decision: number): number => {
    let root = chainOf[decision]?.start ?? decision;
    for (let up = parent.get(root); up !== undefined; up = parent.get(root)) {
      const above = parent.get(up);
      if (above !== undefined) parent.set(root, above);
      root = above ?? up;
    }
    return root;
  };
  const ties = [
    ...conflicts.map((conflict) => conflict.map((choice) => choice.decision)),
    ...couplings.map(({ decision, ofSource, ofTarget }) => [decision, ofSource, ofTarget]),
  ];
  for (const tied of ties) {
    const root = rootOf(tied[0]!);
    for (const decision of tied) if (rootOf(decision) !== root) parent.set(rootOf(decision), root);
  }

  const components = new Map<number, Component>();
  for (const decision of [...new Set(ties.flat())].sort((a, b) => a - b)) {
    const root = rootOf(decision);
    if (!components.has(root)) components.set(root, { conflicts: [], couplings: [], chains: new Map(), decisions: [] });
    const { decisions, chains } = components.get(root)!;
    decisions.push(decision);
    const chain = chainOf[decision];
    if (chain) chains.set(chain, [...(chains.get(chain) ?? []), decision]);
  }
  for (const conflict of conflicts) components.get(rootOf(conflict[0]!.decision))!.conflicts.push(conflict);
  for (const coupling of couplings) components.get(rootOf(coupling.decision))!.couplings.push(coupling);
  return [...components.values()];
}

const plus = (variable: number): Term => [variable, 1];
const minus = (variable: number): Term => [variable, -1];
