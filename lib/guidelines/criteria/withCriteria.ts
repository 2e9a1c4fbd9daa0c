import { wordingOf } from "../outline/wording.ts";
import type { ScopeNode, ScopeTree } from "../scopeTree.ts";
import { abbreviationsIn } from "./abbreviations.ts";
import { withOtherwise } from "./otherwise.ts";
import { parseCondition } from "./parsing/parseCondition.ts";
import type { CriteriaModels } from "./parsing/pieces.ts";
import { readActions } from "./readActions.ts";

/** The tree, with the tests of its population and of each condition, and the actions of each recommendation. */
export function withCriteria(text: string, tree: ScopeTree, analysers: CriteriaModels): ScopeTree {
  const models = { ...analysers, abbreviations: abbreviationsIn(text, analysers) };
  const conditions = tree.segments.filter(({ kind }) => kind === "condition");

  /** Its words, less the conditions that lie inside them. */
  function adviceOf(node: ScopeNode): string {
    const inner = conditions.filter(({ start, end }) => start >= node.start && end <= node.end);
    const starts = [node.start, ...inner.map(({ end }) => end)];
    const parts = starts.map((start, at) => wordingOf(text, { start, end: inner[at]?.start ?? node.end }));
    const lead = node.conditions.reduce((words, condition) => words.replace(condition, ""), node.leadIn ?? "");
    return [lead, ...parts].join(" ");
  }

  const segments = tree.segments.map((node) =>
    node.kind === "condition"
      ? { ...node, criteria: parseCondition(wordingOf(text, node), models, node.leadIn) }
      : { ...node, actions: readActions(adviceOf(node), models) },
  );
  const { population } = tree;
  return {
    ...tree,
    population: population && { ...population, criteria: parseCondition(population.text, models) },
    segments: withOtherwise(text, segments, models.language.language),
  };
}
