/** A nominal attribute lists its values, and a case holds an index into them. Any other attribute is numeric. */
export interface Attribute {
  name: string;
  values?: readonly string[];
}

export interface Case {
  values: ArrayLike<number>;
  positive: boolean;
}

export interface Leaf {
  positive: boolean;
  /** The training cases that reached the leaf, and how many of them are of the other class. */
  cases: number;
  errors: number;
}

/** A nominal test has a branch for each value; a numeric one has `<= threshold`, then `> threshold`. */
export interface Test {
  attribute: number;
  threshold?: number;
}

export interface Fork extends Test {
  branches: DecisionTree[];
}

export type DecisionTree = Leaf | Fork;

export function branchOf({ attribute, threshold }: Test, values: ArrayLike<number>): number {
  const value = values[attribute]!;
  return threshold === undefined ? value : Number(value > threshold);
}

export function describeBranch(test: Test, branch: number, attributes: readonly Attribute[]): string {
  const { name, values } = attributes[test.attribute]!;
  return values ? `${name} = ${values[branch]}` : `${name} ${branch === 0 ? "<=" : ">"} ${test.threshold}`;
}

export function leafOf(tree: DecisionTree, values: ArrayLike<number>): Leaf {
  return "branches" in tree ? leafOf(tree.branches[branchOf(tree, values)]!, values) : tree;
}

/** The tests that a case passes on the way to its leaf. */
export function pathOf(tree: DecisionTree, values: ArrayLike<number>, attributes: readonly Attribute[]): string[] {
  if (!("branches" in tree)) return [];
  const branch = branchOf(tree, values);
  return [describeBranch(tree, branch, attributes), ...pathOf(tree.branches[branch]!, values, attributes)];
}

/** Log odds of the positive class, with Laplace's correction. The sign always agrees with the leaf's class. */
export function logOdds({ positive, cases, errors }: Leaf): number {
  const confidence = Math.max(Math.log((cases - errors + 1) / (errors + 1)), 0.05);
  return positive ? confidence : -confidence;
}
