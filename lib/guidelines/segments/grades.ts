import type { Language } from "../../language/languages.ts";
import { PACKS } from "../../language/languages.ts";
import type { Span } from "../../language/text/layout.ts";
import { isInjunctive } from "../outline/force.ts";
import { isGradeNote } from "../outline/gradeNotes.ts";
import { above, type Outline, type Statement } from "../outline/outline.ts";
import { wordingOf } from "../outline/wording.ts";

const CLOSING_BRACKET = /[([]([^()]+?)\.?[)\]][.,;: ]*$/;

/** The strength that a text states or, failing that, its quality of evidence. */
export function gradeIn(text: string, { start, end }: Span, language: Language): string | undefined {
  const { strength, evidenceQuality } = PACKS[language].guidelines;
  const words = wordingOf(text, { start, end });
  const note = CLOSING_BRACKET.exec(words.slice(-220))?.[1];
  return (
    (strength.exec(words) ?? evidenceQuality.exec(words))?.[0] ??
    (note && isGradeNote(note, language) ? note : undefined)
  );
}

/** Labels count a grade as part of the recommendation that it directly follows, in brackets or as a sentence. */
export function withItsGrade(
  { text, language, statements }: Outline,
  statement: Statement,
  { start, end }: Span,
): Span {
  const limit = statement.part.block.end;
  const bracket = /^[.*_\s]{0,6}[([](?:[^()[\]]|\[\w+\]){1,200}[)\]]/.exec(text.slice(end, Math.min(limit, end + 220)));
  if (bracket)
    return {
      start,
      end: gradeIn(text, { start: end, end: end + bracket[0].length }, language) ? end + bracket[0].length : end,
    };
  const next = statements[statement.index + 1];
  const isLast = end >= statement.words[statement.coreEnd - 1]!.end && next?.part === statement.part;
  return {
    start,
    end: isLast && isGradeNote(wordingOf(text, next), language) ? next.words[next.coreEnd - 1]!.end : end,
  };
}

export const gradesEvidence = (grade: string) =>
  Object.values(PACKS).some(({ guidelines }) => guidelines.evidenceQuality.test(`${grade})`));

/** How many sentences after a recommendation, or items of its list, its grade may stand. */
const REACH = 12;

/**
 * A recommendation's grade: the one beside its box or its row, else the first from its start to the end of its paragraph,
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
    part.block.label ??
    find({ start: recommendation.start, end: statement.end }) ??
    find(statement) ??
    later
      .filter((line) => line.part === part)
      .map(find)
      .find(Boolean) ??
    [...openers.map((opener) => opener.statements.at(-1)), ...closing].map(find).find(Boolean) ??
    soleGrade(ownList.map(find)) ??
    find(part.heading?.block)
  );
}

function soleGrade(grades: (string | undefined)[]): string | undefined {
  const distinct = new Set(grades.filter(Boolean));
  return distinct.size === 1 ? [...distinct][0] : undefined;
}
