/** A decision tree as text that people can edit: a test on each line, and a `|` for each level, as J48 prints it. */
import { ModelFileError } from "../errors.ts";
import { type Attribute, type DecisionTree, describeBranch, type Leaf, type Test } from "./c45Tree.ts";

export interface Vocabulary {
  attributes: readonly Attribute[];
  /** The names of the negative and the positive class. */
  classes: readonly [string, string];
}

const MAX_DEPTH = 200;
/** A leaf written without counts is its author's decision, and outweighs most learned ones. */
const UNCOUNTED_CASES = 1000;
const TEST = /^(\w+) ?(<=|>|=) ?(\S+)$/;
const LEAF = /^([^()]+?)(?: ?\( ?(\d+) ?(?:\/ ?(\d+) ?)?\))?$/;

export function printLeaf({ positive, cases, errors }: Leaf, { classes }: Vocabulary): string {
  return `${classes[Number(positive)]} (${cases}${errors > 0 ? `/${errors}` : ""})`;
}

export function printTree(tree: DecisionTree, vocabulary: Vocabulary, depth = 0): string {
  if (!("branches" in tree)) return `: ${printLeaf(tree, vocabulary)}\n`;
  const lines = tree.branches.map((branch, index) => {
    const test = "|   ".repeat(depth) + describeBranch(tree, index, vocabulary.attributes);
    return test + ("branches" in branch ? "\n" : "") + printTree(branch, vocabulary, depth + 1);
  });
  return lines.join("");
}

interface Line {
  number: number;
  depth: number;
  test: string;
  leaf: string | undefined;
}

/** Reads what `printTree` writes, in any letter case and order of branches. `#` starts a comment. */
export function parseTree(text: string, { attributes, classes }: Vocabulary, name: string): DecisionTree {
  const lines = splitLines(text);
  let next = 0;

  function fail(line: Line, problem: string): never {
    throw new ModelFileError(`${name}, line ${line.number}: ${problem}`);
  }

  function readLeaf(line: Line): Leaf {
    const [, label = "", cases = UNCOUNTED_CASES, errors = 0] = LEAF.exec(line.leaf!) ?? [];
    if (!classes.includes(label)) {
      fail(line, `after the colon, write "${classes[1]}" or "${classes[0]}", with or without counts such as (12/3)`);
    }
    if (!Number.isSafeInteger(Number(cases))) fail(line, "the count of cases is too large");
    if (2 * Number(errors) > Number(cases)) fail(line, "a leaf cannot be wrong on more than half of its cases");
    return { positive: label === classes[1], cases: Number(cases), errors: Number(errors) };
  }

  function readTest(line: Line): Test & { branch: number } {
    const [, cue, operator, value] = TEST.exec(line.test) ?? fail(line, 'expected a test such as "name = value"');
    const attribute = attributes.findIndex((known) => known.name === cue);
    const { values } = attributes[attribute] ?? fail(line, `there is no cue named "${cue}"`);
    if (values) {
      if (operator !== "=" || !values.includes(value!)) fail(line, `write "${cue} =" and one of: ${values.join(", ")}`);
      return { attribute, threshold: undefined, branch: values.indexOf(value!) };
    }
    if (operator === "=" || !Number.isFinite(Number(value))) fail(line, `write "${cue} <=" or "${cue} >" and a number`);
    return { attribute, threshold: Number(value), branch: Number(operator === ">") };
  }

  function readFork(depth: number): DecisionTree {
    const first = lines[next]!;
    if (depth > MAX_DEPTH) fail(first, `a tree may be at most ${MAX_DEPTH} levels deep`);
    const { attribute, threshold } = readTest(first);
    const branches = new Array<DecisionTree | undefined>(attributes[attribute]!.values?.length ?? 2).fill(undefined);
    while (next < lines.length && lines[next]!.depth >= depth) {
      const line = lines[next++]!;
      if (line.depth > depth) fail(line, `expected at most ${depth} "|" before the test`);
      const test = readTest(line);
      if (test.attribute !== attribute || test.threshold !== threshold) {
        fail(line, `this branch must test the same cue and threshold as line ${first.number}`);
      }
      if (branches[test.branch]) fail(line, "this branch is given twice");
      if (line.leaf === undefined && (lines[next]?.depth ?? 0) <= depth) {
        fail(line, `this branch needs a decision (": ${classes[1]}") or tests below it`);
      }
      branches[test.branch] = line.leaf === undefined ? readFork(depth + 1) : readLeaf(line);
    }
    const missing = branches.indexOf(undefined);
    if (missing >= 0)
      fail(first, `the branch "${describeBranch({ attribute, threshold }, missing, attributes)}" is missing`);
    return { attribute, threshold, branches: branches as DecisionTree[] };
  }

  const [first] = lines;
  if (!first) throw new ModelFileError(`${name} holds no decision tree`);
  return lines.length === 1 && first.test === "" && first.leaf !== undefined ? readLeaf(first) : readFork(0);
}

function splitLines(text: string): Line[] {
  return text.split(/\r\n?|\n/).flatMap((raw, index) => {
    const content = raw.split("#")[0]!.replace(/\s+/g, " ").trim().toLowerCase();
    if (content === "") return [];
    const bars = /^[| ]*/.exec(content)![0];
    const [test, ...leaf] = content.slice(bars.length).split(":");
    const depth = bars.replaceAll(" ", "").length;
    return [
      { number: index + 1, depth, test: test!.trim(), leaf: leaf.length > 0 ? leaf.join(":").trim() : undefined },
    ];
  });
}
