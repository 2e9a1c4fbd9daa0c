import { ancestorsOf, parentsOf } from "./ancestors.ts";
import { gradeOf } from "./grades.ts";
import { logicOf } from "./logic.ts";
import { above, leadsIn, type Outline, type Statement, statementAt } from "./outline.ts";
import type { GuidelineLabels, ScopeNode } from "./scopeTree.ts";
import { wordingOf } from "./wording.ts";

/** A lead-in is repeated for each of its items, so a run-on one is cut to its end. */
const MAX_LEAD_IN = 1000;

/** Gives each segment what a reader needs to understand it alone. The edges must hold no cycle. */
export function describeSegments(outline: Outline, { segments, edges }: GuidelineLabels): ScopeNode[] {
  const { text } = outline;
  const parents = parentsOf(segments.length, edges);
  const ancestors = segments.map((_, at) => ancestorsOf(at, parents));
  const wordings = segments.map((segment) => (segment.kind === "condition" ? wordingOf(text, segment) : ""));
  const scopes = new Map<string, Pick<ScopeNode, "conditions" | "logic">>();

  function scopeOf(at: number) {
    const key = parents[at]!.join();
    if (!scopes.has(key)) {
      const conditions = outermostFirst(at, parents);
      const logic =
        conditions.length > 0
          ? logicOf(
              conditions,
              (a, b) => ancestors[b]!.has(a),
              (one) => wordings[one]!,
            )
          : null;
      scopes.set(key, { conditions: conditions.map((one) => wordings[one]!), logic });
    }
    return scopes.get(key)!;
  }

  return segments.map(({ kind, start, end }, at) => {
    const statement = statementAt(outline, { start, end });
    const heading = statement?.part.heading?.statements;
    return {
      kind,
      start,
      end,
      leadIn: (statement && leadInOf(text, statement)) || null,
      grade: (statement && kind === "recommendation" && gradeOf(outline, statement, { start, end })) || null,
      section: heading?.length ? wordingOf(text, statement!.part.heading!.block).slice(0, MAX_LEAD_IN) : null,
      page: statement?.part.block.page ?? null,
      ...scopeOf(at),
    };
  });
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

/** In a nested list, the lead-ins of all levels, outermost first. */
function leadInOf(text: string, { part }: Statement): string {
  const leads = above(part, "opener").flatMap(({ statements }) => statements.slice(-1).filter(leadsIn));
  return leads
    .reverse()
    .map(({ start, end }) => wordingOf(text, { start: Math.max(start, end - MAX_LEAD_IN), end }))
    .join(" ");
}
