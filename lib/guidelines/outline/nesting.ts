/** Puts each block under its heading, and each item under the words that open its list. */
import { groupBy } from "../../collections.ts";
import { InputError } from "../../errors.ts";
import { isInjunctive } from "./force.ts";
import type { Outline, Part, Statement } from "./outline.ts";
import { sortSections } from "./sections.ts";
import { is } from "./words.ts";

const MAX_NESTING = 48;
const SECTION_NUMBER = /^[*_\s]{0,4}((?:\d{1,2}|[IVX]{1,4})(?:\.\d{1,2}){0,5})[.)]?[*_\s]+\p{L}/u;
const MARKER_NUMBER = /(?:^|\n) *(\d{1,2}(?:\.\d{1,2}){1,5})[.)]? +$/;

export function nest(outline: Outline): void {
  nestUnderHeadings(outline);
  sortSections(outline);
  nestLists(outline);
  findNeighbours(outline.parts);
}

function checkNesting(open: unknown[]): void {
  if (open.length > MAX_NESTING) {
    throw new InputError(
      `The guideline's headings or lists are nested more than ${MAX_NESTING} deep, which is the limit`,
    );
  }
}

/** A heading ends at the next of its rank. Where both have a number, that tells their ranks better than their look. */
function nestUnderHeadings({ text, parts }: Outline): void {
  const open: { part: Part; number: string | undefined }[] = [];
  for (const part of parts) {
    const { kind, level, start, end } = part.block;
    if (kind === "heading") {
      const number = SECTION_NUMBER.exec(text.slice(start, Math.min(end, start + 40)))?.[1];
      const isWithin = (other: string | undefined) => other !== undefined && number?.startsWith(`${other}.`) === true;
      const sibling = open.findLastIndex((other) => number && other.number && areInOrder(other.number, number));
      if (sibling >= 0) open.length = sibling;
      while (open.length > 0 && open.at(-1)!.part.block.level >= level && !isWithin(open.at(-1)!.number)) open.pop();
      part.heading = open.at(-1)?.part;
      open.push({ part, number });
      checkNesting(open);
    } else {
      part.heading = open.at(-1)?.part;
    }
  }
}

/** "2.3" and "2.4", but not "2" and the "1" that starts a list of its own under it. */
function areInOrder(earlier: string, later: string): boolean {
  const [a, b] = [earlier.split("."), later.split(".")];
  return (
    a.length === b.length &&
    a.slice(0, -1).join() === b.slice(0, -1).join() &&
    Number(b.at(-1)) === Number(a.at(-1)) + 1
  );
}

const lastWordOf = (part: Part) => part.statements.at(-1)?.words.at(-1)?.lower;
const endsWithColon = (part: Part) => lastWordOf(part) === ":";

/** Lists lose their indents or bullets on the way through a PDF, so a colon can open one too. */
function nestLists({ text, parts }: Outline): void {
  function numberOf({ block: { start, end } }: Part): string | undefined {
    // A reader that took the number for the item's marker has left it out of the block.
    const marker = MARKER_NUMBER.exec(text.slice(Math.max(0, start - 24), start))?.[1];
    return marker ?? SECTION_NUMBER.exec(text.slice(start, Math.min(end, start + 40)))?.[1];
  }
  let open: Part[] = [];
  for (const part of parts) {
    if (part.block.kind === "heading") {
      open = opensList(part) ? [part] : [];
      continue;
    }
    // A footnote at the bottom of a page does not end the list that runs over it.
    if (part.matter === "apparatus" && part.heading?.matter !== "apparatus") continue;
    // "1.9.1.7" is no item of "1.9.1.6", however it is indented.
    const number = numberOf(part);
    const sibling = number?.includes(".") ? open.findIndex((other) => areInOrder(numberOf(other) ?? "", number)) : -1;
    if (sibling >= 0) open.length = sibling;
    const opening = part.statements[0]?.words[0];
    while (open.length > 0 && !liesUnder(part, open.at(-1)!))
      open.pop()!.isListResumed = part.block.kind === "paragraph" && is(opening, "anaphor");
    part.opener = open.at(-1);
    part.opener?.items.push(part);
    if (part.statements.length > 0) open.push(part);
    checkNesting(open);
  }
}

function findNeighbours(parts: Part[]): void {
  const items = parts.filter(({ block, opener }) => opener || block.kind === "item");
  const lists = groupBy(items, (part) => part.opener ?? part.heading);
  const headings = parts.filter(({ block }) => block.kind === "heading");
  const sections = groupBy(headings, (part) => part.heading);
  for (const list of [...lists.values(), ...sections.values()])
    for (const [at, part] of list.entries()) part.neighbours = list.slice(Math.max(0, at - 5), at + 6);
}

/** "Do not offer:" and "What to avoid" complete their items; "Treatment" only names a topic. */
function opensList(heading: Part): boolean {
  const tells = ({ force, words }: Statement) => isInjunctive(force) || is(words.at(-1), "action", "advised");
  return endsWithColon(heading) || (lastWordOf(heading) !== "?" && heading.statements.some(tells));
}

function liesUnder(part: Part, opener: Part): boolean {
  const { kind, level } = part.block;
  if (opener.block.kind === "heading") return level > 0;
  if (level > opener.block.level) return true;
  if (level < opener.block.level) return false;
  if (kind === "paragraph" && opener.block.kind === "item") return true;
  const isIndented = (opener.items[0]?.block.level ?? level) > level;
  if (!endsWithColon(opener) || endsWithColon(part) || isIndented || part.numbered) return false;
  return opener.items.length === 0 || /^\p{Ll}/u.test(part.statements[0]?.words[0]?.text ?? "");
}
