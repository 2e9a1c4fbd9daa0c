import type { Language } from "../../language/languages.ts";
import { PACKS } from "../../language/languages.ts";
import type { Span } from "../../language/text/layout.ts";
import { isInjunctive } from "../outline/force.ts";
import { above, type Outline, type Statement } from "../outline/outline.ts";

/** The strength that a text states or, failing that, its quality of evidence. */
export function gradeIn(text: string, { start, end }: Span, language: Language): string | undefined {
  const { strength, evidenceQuality } = PACKS[language].guidelines;
  const words = text.slice(start, end).replace(/\s+/g, " ");
  return (strength.exec(words) ?? evidenceQuality.exec(words))?.[0];
}

/** Labels count a grade in brackets as part of the recommendation that it directly follows. */
export function withItsGrade({ text, language }: Outline, { start, end }: Span): Span {
  const extended = end + (/^[.*_\s]{0,6}\([^()]{1,120}\)/.exec(text.slice(end, end + 130))?.[0].length ?? 0);
  const isSameParagraph = !/\n\s*\n/.test(text.slice(end, extended));
  return { start, end: isSameParagraph && gradeIn(text, { start: end, end: extended }, language) ? extended : end };
}

export const gradesEvidence = (grade: string) =>
  Object.values(PACKS).some(({ guidelines }) => guidelines.evidenceQuality.test(`${grade})`));

/** How many sentences after a recommendation, or items of its list, its grade may stand. */
const REACH = 12;

/**
 * A recommendation's grade: the first from its start to the end of its paragraph, else the one printed beside its box,
 * else that of its lead-in or of the line that closes its list or follows it, else that of its heading.
 */
export function gradeOf(
  { text, language, statements }: Outline,
  statement: Statement,
  recommendation: Span,
): string | undefined {
  const { part } = statement;
  const find = (span: Span | undefined) => span && gradeIn(text, span, language);
  const later = statements.slice(statement.index + 1, statement.index + 1 + REACH);
  const openers = above(part, "opener");
  const family = new Set([part, ...openers]);
  // A line that holds little but a grade speaks for what comes before it.
  const isGradeLine = (line: Statement) =>
    !isInjunctive(line.force) && line.words.length <= 24 && line.part.block.kind === "paragraph";
  const end = later.findIndex(
    (line) => !family.has(line.part) && !above(line.part, "opener").some((outer) => family.has(outer)),
  );
  const ownList = later.filter((line) => line.part.opener === part);
  const closing = (end < 0 ? later : later.slice(0, end + 1)).filter(
    (line) => isGradeLine(line) && /^[*_([]/.test(text[line.start]!),
  );
  return (
    find({ start: recommendation.start, end: statement.end }) ??
    find(statement) ??
    later
      .filter((line) => line.part === part)
      .map(find)
      .find(Boolean) ??
    part.block.label ??
    [...openers.map((opener) => opener.statements.at(-1)), ...closing].map(find).find(Boolean) ??
    soleGrade(ownList.map(find)) ??
    find(part.heading?.block)
  );
}

function soleGrade(grades: (string | undefined)[]): string | undefined {
  const distinct = new Set(grades.filter(Boolean));
  return distinct.size === 1 ? [...distinct][0] : undefined;
}
