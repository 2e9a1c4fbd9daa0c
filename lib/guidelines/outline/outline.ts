import { firstWhere, groupBy } from "../../collections.ts";
import { InputError } from "../../errors.ts";
import { analyse } from "../../language/analyse.ts";
import { inAnyLanguage, type Language } from "../../language/languages.ts";
import type { LanguageModel } from "../../language/syntax/languageModel.ts";
import type { Block, Span } from "../../language/text/layout.ts";
import type { Guideline } from "../scopeTree.ts";
import { type Force, forcesOf, isInjunctive, strongest } from "./force.ts";
import { is, type Word, wordClassifier } from "./words.ts";

const MAX_NESTING = 48;
/** About eight pages. A heading over more than that names a subject, not a case. */
const MAX_SENTENCES_UNDER_CONDITION = 250;

/** A block in its place in the document. */
export interface Part {
  block: Block;
  index: number;
  /** The nearest heading above it, of a higher rank if it is a heading itself. */
  heading: Part | undefined;
  /** The paragraph or item that opens the list that it is in. */
  opener: Part | undefined;
  /** The list that it opens. */
  items: Part[];
  /** True when "in these cases" follows the list that it opens. */
  isListResumed: boolean;
  /** The nearest items of the list that it is in, or the nearest headings of its rank, itself included. */
  neighbours: Part[];
  statements: Statement[];
  /** True when it starts a numbered recommendation: "R.12", "1.4.2", "Recommendation 8". */
  numbered: boolean;
  /** True for the heading of the whole document, or of a whole chapter of a long one. */
  isTitle: boolean;
}

/** A sentence without its markup, its web addresses and its number. */
export interface Statement extends Span {
  index: number;
  part: Part;
  words: Word[];
  /** Of each word, and the strongest of them. */
  forces: Force[];
  force: Force;
}

export interface Outline {
  text: string;
  language: Language;
  parts: Part[];
  statements: Statement[];
}

const NUMBER = new RegExp(
  String.raw`^[*_\s]{0,4}(?:${inAnyLanguage(({ guidelines }) => guidelines.numberLabels)} ?\.? ?(?:n° ?)?\d[\d.]{0,8}[a-z]?(?:[*_]{0,2} ?[.:–-])?|\d{1,2}(?:\.\d{1,2}){1,4}\.?(?=[*_\s]+\p{Lu})|\d{1,3}(?:\.[a-z])?[.)]|([a-z][.)]|[IVX]{1,4}\.))(?=[*_\s]|$)`,
  "u",
);
const ADDRESS = /(?:https?:\/\/|www\.)[^\s)\]]*[^\s)\].,;]/g;
const MARKUP = /^(?:[*_`#•]+|\\)$/;

export function outlineOf({ text, language, blocks }: Guideline, model: LanguageModel): Outline {
  const { tokens } = analyse(text, model, { blocks });
  const classify = wordClassifier(language);
  const parts: Part[] = [];
  const statements: Statement[] = [];
  let next = 0;
  for (const block of blocks) {
    const number = NUMBER.exec(text.slice(block.start, Math.min(block.end, block.start + 40)));
    const numbered = number !== null && (number[1] === undefined || block.kind === "heading");
    const part: Part = {
      block,
      index: parts.length,
      heading: undefined,
      opener: undefined,
      items: [],
      isListResumed: false,
      neighbours: [],
      statements: [],
      numbered,
      isTitle: false,
    };
    parts.push(part);
    const sentences = new Map<number, Word[]>();
    const addresses = new Map(
      [...text.slice(block.start, block.end).matchAll(ADDRESS)].map((found) => [
        block.start + found.index,
        found[0].length,
      ]),
    );
    let wordsFrom = block.start + (number?.[0].length ?? 0);
    for (; next < tokens.length && tokens[next]!.start < block.end; next++) {
      const token = tokens[next]!;
      if (addresses.has(token.start)) wordsFrom = token.start + addresses.get(token.start)!;
      if (token.start < wordsFrom || MARKUP.test(token.text)) continue;
      if (!sentences.has(token.sentence)) sentences.set(token.sentence, []);
      sentences.get(token.sentence)!.push({ ...token, index: next, classes: [], stem: "" });
    }
    for (const words of sentences.values()) {
      classify(words);
      const forces = forcesOf(words);
      const span = { start: words[0]!.start, end: words.at(-1)!.end };
      const statement = { ...span, index: statements.length, part, words, forces, force: strongest(forces) };
      statements.push(statement);
      part.statements.push(statement);
    }
  }
  nestUnderHeadings(parts);
  nestLists(parts);
  findNeighbours(parts);
  return { text, language, parts, statements };
}

function checkNesting(open: Part[]): void {
  if (open.length > MAX_NESTING) {
    throw new InputError(
      `The guideline's headings or lists are nested more than ${MAX_NESTING} deep, which is the limit`,
    );
  }
}

function nestUnderHeadings(parts: Part[]): void {
  const open: Part[] = [];
  for (const part of parts) {
    const { kind, level } = part.block;
    while (kind === "heading" && open.length > 0 && open.at(-1)!.block.level >= level) open.pop();
    part.heading = open.at(-1);
    if (kind === "heading") open.push(part);
    checkNesting(open);
  }
  const extents = new Map<Part, number>();
  for (const part of parts)
    for (const heading of above(part, "heading"))
      extents.set(heading, (extents.get(heading) ?? 0) + part.statements.length);
  const total = parts.reduce((sum, { statements }) => sum + statements.length, 0);
  for (const [heading, extent] of extents) {
    const opensDocument = heading.block.page === 1 || (heading === open[0] && extent > total / 2);
    heading.isTitle =
      extent > MAX_SENTENCES_UNDER_CONDITION || (opensDocument && !heading.heading && !heading.numbered);
  }
}

const lastWordOf = (part: Part) => part.statements.at(-1)?.words.at(-1)?.lower;
const endsWithColon = (part: Part) => lastWordOf(part) === ":";

/** Lists lose their indents or bullets on the way through a PDF, so a colon can open one too. */
function nestLists(parts: Part[]): void {
  let open: Part[] = [];
  for (const part of parts) {
    if (part.block.kind === "heading") {
      open = opensList(part) ? [part] : [];
      continue;
    }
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
  return endsWithColon(heading) || heading.statements.some(tells);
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

/** The sentence that opens the list that a part is in. */
export const leadOf = (part: Part): Statement | undefined => part.opener?.statements.at(-1);

/** The items of the list that a sentence opens. */
export const itemsOf = (statement: Statement): Part[] =>
  statement === statement.part.statements.at(-1) ? statement.part.items : [];

/** True when a sentence is unfinished without the list after it. */
export const leadsIn = (statement: Statement) =>
  itemsOf(statement).length > 0 && !/^[.!]$/.test(statement.words.at(-1)!.lower);

/** The chain of a part's headings or openers, nearest first. */
export function above(part: Part, link: "heading" | "opener"): Part[] {
  const chain: Part[] = [];
  for (let next = part[link]; next; next = next[link]) chain.push(next);
  return chain;
}

/** The sentence that holds most of a span, or the next one if the span covers no words. */
export function statementAt({ statements }: Outline, span: Span): Statement | undefined {
  const low = Math.min(
    firstWhere(statements, ({ end }) => end > span.start),
    statements.length - 1,
  );
  let best = statements[low];
  for (let at = low + 1; at < statements.length && statements[at]!.start < span.end; at++) {
    if (overlap(statements[at]!, span) > overlap(best!, span)) best = statements[at];
  }
  return best;
}

export const overlap = (a: Span, b: Span) => Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));

/** Intersection over union. */
export const agreement = (a: Span, b: Span) => overlap(a, b) / (Math.max(a.end, b.end) - Math.min(a.start, b.start));
