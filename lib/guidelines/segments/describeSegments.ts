import type { Span } from "../../language/text/layout.ts";
import { ancestorsOf, parentsOf } from "../logic/ancestors.ts";
import { type Conditions, logicOf } from "../logic/logic.ts";
import { isSeparator } from "../outline/chunks.ts";
import { isInjunctive } from "../outline/force.ts";
import { above, leadOf, leadsIn, type Outline, overlap, type Statement, statementAt } from "../outline/outline.ts";
import { wordingOf } from "../outline/wording.ts";
import { holds, is, TRIGGERS } from "../outline/words.ts";
import type { GuidelineLabels, ScopeNode } from "../scopeTree.ts";
import { gradeOf } from "./grades.ts";

/** Lead-ins and headings are repeated for each segment under them, so a run-on one is cut. */
const MAX_REPEATED_WORDS = 120;

/** Gives each segment what a reader needs to understand it alone. The edges must hold no cycle. */
export function describeSegments(outline: Outline, { segments, edges }: GuidelineLabels): ScopeNode[] {
  const { text } = outline;
  const parents = parentsOf(segments.length, edges);
  const ancestors = segments.map((_, at) => ancestorsOf(at, parents));
  const statements = segments.map((segment) => statementAt(outline, segment));
  const wordings = segments.map((segment) => (segment.kind === "condition" ? wordingOf(text, segment) : ""));
  const denials = statements.map(
    (statement, at) =>
      statement &&
      denialOf(
        text,
        statement,
        [...ancestors[at]!].map((one) => segments[one]!),
      ),
  );
  const relations: Conditions = {
    isAbove: (a, b) => ancestors[b]!.has(a),
    wordsOf: (one) => wordings[one]!,
    denialOf: (one) => denials[one],
  };
  const scopes = new Map<string, Pick<ScopeNode, "conditions" | "logic">>();

  function scopeOf(at: number) {
    const key = parents[at]!.join();
    if (!scopes.has(key)) {
      const conditions = outermostFirst(at, parents);
      scopes.set(key, {
        conditions: conditions.map(relations.wordsOf),
        logic: conditions.length > 0 ? logicOf(conditions, relations) : null,
      });
    }
    return scopes.get(key)!;
  }

  return segments.map(({ kind, start, end }, at) => {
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

/** For a condition that is an item, the last words of its lead-in, if they deny it and are no condition themselves. */
function denialOf(text: string, statement: Statement, governors: Span[]): string | undefined {
  const lead = leadOf(statement.part);
  if (!lead || !leadsIn(lead) || isInjunctive(statement.force)) return undefined;
  const tail = lead.words.slice(-10).filter(({ lower }) => lower !== ":");
  const first = tail.findIndex(
    (word, at) => is(word, ...TRIGGERS, "qualifier") && holds(tail.slice(at, at + 3), "unless", "negation"),
  );
  const words = first < 0 ? [] : tail.slice(first);
  const isOwn =
    words.length > 0 &&
    !governors.some((span) => overlap(span, words.at(-1)!) > 0) &&
    !holds(words, "must", "may", "advised", "action");
  return isOwn ? wordingOf(text, { start: words[0]!.start, end: words.at(-1)!.end }) : undefined;
}
