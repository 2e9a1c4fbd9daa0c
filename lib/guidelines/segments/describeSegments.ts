import { PACKS } from "../../language/languages.ts";
import type { Span } from "../../language/text/layout.ts";
import { ancestorsOf, parentsOf } from "../logic/ancestors.ts";
import { denialFinder, isOnlyDenial } from "../logic/denials.ts";
import { type Formula, PLAIN_NOTATION, writeFormula } from "../logic/formula.ts";
import { type Conditions, formulaOf } from "../logic/formulaOf.ts";
import { above, leadsIn, type Outline, overlap, type Statement, statementAt } from "../outline/outline.ts";
import { isSeparator } from "../outline/punctuation.ts";
import { wordingOf } from "../outline/wording.ts";
import type { GuidelineLabels, ScopeNode } from "../scopeTree.ts";
import { gradeOf } from "./grades.ts";
import { repeatsOf } from "./repeats.ts";

/** Lead-ins and headings are repeated for each segment under them, so a run-on one is cut. */
const MAX_REPEATED_WORDS = 120;

/** Gives each segment what a reader needs to understand it alone. The edges must hold no cycle. */
export function describeSegments(outline: Outline, { segments, edges }: GuidelineLabels): ScopeNode[] {
  const { text } = outline;
  const parents = parentsOf(segments.length, edges);
  const ancestors = segments.map((_, at) => ancestorsOf(at, parents));
  const statements = segments.map((segment) => statementAt(outline, segment));
  const wordings = segments.map((segment) => (segment.kind === "condition" ? wordingOf(text, segment) : ""));
  const denialsIn = denialFinder(text, PACKS[outline.language].guidelines.lists);
  // An item that gives advice of its own is no entry of a list of conditions.
  const advising = new Set(statements.filter((_, at) => segments[at]!.kind === "recommendation"));
  const denials = statements.map((statement) => (statement && !advising.has(statement) ? denialsIn(statement) : []));
  const scopes = new Map<string, Pick<ScopeNode, "conditions" | "formula" | "logic">>();

  function scopeOf(at: number) {
    // "Give it unless:" denies its list for that advice, and not for further advice that lies inside the list.
    const own = segments[at]!.kind === "recommendation" && statements[at] ? denialsIn(statements[at]) : [];
    const spent = own.filter(({ lead }) => advising.has(lead));
    const denialsOf = (one: number) => denials[one]!.filter((denial) => !spent.includes(denial));
    const key = `${parents[at]!.join()} ${spent.map(({ start }) => start).join()}`;
    if (!scopes.has(key)) {
      const conditions = outermostFirst(at, parents);
      const lists = [...new Set(conditions.flatMap(denialsOf))];
      const tested = conditions.filter((one) => !lists.some((denial) => isOnlyDenial(segments[one]!, denial)));
      const denialWords = new Map<Formula, string>();
      const relations: Conditions = { isAbove: (a, b) => ancestors[b]!.has(a), denialsOf };
      const formula =
        tested.length > 0 ? formulaOf(tested, relations, (denied, { words }) => denialWords.set(denied, words)) : null;
      const condition = (one: number) => wordings[one]!;
      scopes.set(key, {
        conditions: conditions.map(condition),
        formula,
        logic:
          formula && writeFormula(formula, { ...PLAIN_NOTATION, not: (denied) => denialWords.get(denied)!, condition }),
      });
    }
    return scopes.get(key)!;
  }

  const nodes = segments.map(({ kind, start, end }, at) => {
    const statement = statements[at];
    const governors = [...ancestors[at]!].map((one) => segments[one]!);
    return {
      kind,
      start,
      end,
      leadIn: (statement && leadInOf(text, statement, governors)) || null,
      grade: (statement && kind === "recommendation" && gradeOf(outline, statement, { start, end })) || null,
      section: (statement && sectionOf(text, statement)) || null,
      page: statement?.part.block.page ?? null,
      ...scopeOf(at),
    };
  });
  const repeats = repeatsOf(nodes, statements);
  return nodes.map((node, at) => ({ ...node, repeats: repeats.get(at) ?? null }));
}

/** Each condition comes after all that is above it, and otherwise in text order. */
function outermostFirst(segment: number, parents: number[][]): number[] {
  const order = new Set<number>();
  const visit = (child: number) => {
    for (const parent of parents[child]!.toSorted((a, b) => a - b)) {
      if (order.has(parent)) continue;
      visit(parent);
      order.add(parent);
    }
  };
  visit(segment);
  return [...order];
}

function sectionOf(text: string, { part: { heading } }: Statement): string | undefined {
  if (!heading) return undefined;
  const { start, end } = heading.block;
  return wordingOf(text, { start, end: Math.min(end, start + 8 * MAX_REPEATED_WORDS) });
}

/** The lead-ins of all levels of a list, outermost first, each without the governing conditions that it opens with. */
function leadInOf(text: string, { part }: Statement, governors: Span[]): string {
  const leads = above(part, "opener").flatMap(({ statements }) => statements.slice(-1).filter(leadsIn));
  const wordings = leads.reverse().flatMap(({ words, end }) => {
    const first = words
      .slice(-MAX_REPEATED_WORDS)
      .find((word) => !isSeparator(word) && !governors.some((span) => overlap(span, word) > 0));
    return first ? [wordingOf(text, { start: first.start, end })] : [];
  });
  return wordings.join(" ");
}
