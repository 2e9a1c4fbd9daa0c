import { type Language, perLanguage } from "../../language/languages.ts";
import { passageOf } from "../../timelines/facts/amounts/readFigures.ts";
import type { Formula } from "../logic/formula.ts";
import { wordingOf } from "../outline/wording.ts";
import type { ScopeNode } from "../scopeTree.ts";
import { allOf, anyOf, expandFormula, negated } from "./criteria.ts";

/** How many segments back the cases that "otherwise" leaves out may lie. */
const REACH = 12;

const patternOf = perLanguage(({ criteria }) => new RegExp(`^(?:${criteria.otherwise})$`));

const demandsOf = (formula: Formula | null) => (!formula ? [] : "and" in formula ? formula.and : [formula]);

/** "If A, do X. If B, do Y. Otherwise…" asks for neither A nor B. It stays unknown unless its paragraph has such cases. */
export function withOtherwise(text: string, nodes: ScopeNode[], language: Language): ScopeNode[] {
  return nodes.map((node, at) => {
    if (node.kind !== "condition" || !patternOf(language).test(passageOf(wordingOf(text, node)).text)) return node;
    const shared = new Set(demandsOf(node.formula).map((demand) => JSON.stringify(demand)));
    const cases = nodes
      .slice(Math.max(0, at - REACH), at)
      .filter(({ kind, end }) => kind === "recommendation" && !text.slice(end, node.start).includes("\n"))
      .map(({ formula }) => demandsOf(formula).filter((demand) => !shared.has(JSON.stringify(demand))));
    // After "Give X. Otherwise…" it means that X cannot be given.
    if (!cases.at(-1)?.length) return node;
    const distinct = new Map(cases.filter(({ length }) => length > 0).map((one) => [JSON.stringify(one), one]));
    // A test belongs to one condition, so these are copies.
    const criteriaOf = (condition: number) => structuredClone(nodes[condition]!.criteria!);
    const excluded = [...distinct.values()].map((one) => allOf(one.map((demand) => expandFormula(demand, criteriaOf))));
    return { ...node, criteria: negated(anyOf(excluded)) };
  });
}
