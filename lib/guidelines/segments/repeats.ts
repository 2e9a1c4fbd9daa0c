import { groupBy } from "../../collections.ts";
import { overlap, type Statement } from "../outline/outline.ts";
import { is } from "../outline/words.ts";
import type { ScopeNode } from "../scopeTree.ts";

/** The share of their words that a summary's recommendation and its main statement must have in common. */
const LEAST_LIKENESS = 0.8;
const MOST_COMPARED = 20;
const FEWEST_WORDS_ACROSS_SECTIONS = 5;

interface Wording {
  at: number;
  isSummary: boolean;
  words: Set<string>;
  /** The words of its lead-in and its conditions. */
  context: Set<string>;
  /** Its numbers and negations, any change to which makes it other advice. */
  essence: string;
  /** All that it says, with its lead-in and its conditions. */
  whole: string;
}

/**
 * For each recommendation that repeats another, the index of the main statement. One in a summary repeats its likeness in
 * the body. Any other repeats an earlier one that has the same words under the same conditions.
 */
export function repeatsOf(nodes: ScopeNode[], statements: (Statement | undefined)[]): Map<number, number> {
  const wordings = nodes.flatMap((node, at) =>
    node.kind === "recommendation" && statements[at] ? [wordingOfAdvice(node, statements[at], at)] : [],
  );
  const body = wordings.filter(({ isSummary }) => !isSummary);
  const repeats = new Map<number, number>();
  for (const [main, ...others] of groupBy(
    [...body, ...wordings.filter(({ isSummary }) => isSummary)],
    ({ whole }) => whole,
  ).values())
    for (const { at } of others) repeats.set(at, main!.at);

  const mains = body.filter(({ at }) => !repeats.has(at));
  const byWord = groupBy(
    mains.flatMap((main) => [...main.words].map((word) => ({ word, main }))),
    ({ word }) => word,
  );
  for (const one of wordings.filter(({ at, isSummary }) => isSummary && !repeats.has(at))) {
    const rarestFirst = [...one.words].map((word) => byWord.get(word) ?? []).sort((a, b) => a.length - b.length);
    const compared = rarestFirst.flatMap((holders) => holders.slice(0, MOST_COMPARED)).slice(0, MOST_COMPARED);
    const [best] = compared
      .map(({ main }) => ({ main, likeness: likenessOf(one, main) }))
      .sort((a, b) => b.likeness - a.likeness);
    if (best && best.likeness >= LEAST_LIKENESS) repeats.set(one.at, best.main.at);
  }
  for (const [at, main] of repeats) repeats.set(at, repeats.get(main) ?? main);
  return repeats;
}

function wordingOfAdvice(node: ScopeNode, { words, coreEnd, part }: Statement, at: number): Wording {
  const own = words.slice(0, coreEnd).filter((word) => overlap(word, node) > 0 && /^[\p{L}\d]/u.test(word.lower));
  const context = `${node.leadIn ?? ""} ${node.logic ?? ""}`.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  // "Review after a week" under two topics is two recommendations.
  const section = own.length + context.length < FEWEST_WORDS_ACROSS_SECTIONS ? node.section : "";
  const telling = own.filter(
    (word) => /^\d/.test(word.lower) || is(word, "negation", "forbids") || word.group === "drug",
  );
  return {
    at,
    isSummary: part.matter === "summary",
    words: new Set(own.map(({ lower }) => lower)),
    context: new Set(context),
    essence: telling.map(({ lower }) => lower).join(" "),
    whole: [section, ...context, "|", ...own.map(({ lower }) => lower)].join(" "),
  };
}

/** The body may set advice under more conditions than its summary states, but not under others. */
function likenessOf(summary: Wording, main: Wording): number {
  const shared = (words: Set<string>, others: Set<string>) => [...words].filter((word) => others.has(word)).length;
  if (summary.essence !== main.essence) return 0;
  const common = shared(summary.words, main.words);
  const context = (shared(summary.context, main.context) + 0.1) / (summary.context.size + 0.1);
  return (common / (summary.words.size + main.words.size - common)) * context;
}
