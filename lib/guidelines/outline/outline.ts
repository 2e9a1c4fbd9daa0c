import { firstWhere } from "../../collections.ts";
import type { Language } from "../../language/languages.ts";
import type { Block, Span } from "../../language/text/layout.ts";
import type { Force } from "./force.ts";
import type { Word } from "./words.ts";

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
  /** For a heading, how many sentences are under it. */
  extent: number;
  /** What its section is for. The `apparatus` (references, glossary, captions, footnotes...) gives no advice. */
  matter: "body" | "summary" | "background" | "apparatus";
}

/** A sentence without its markup, its references and its number. */
export interface Statement extends Span {
  index: number;
  part: Part;
  words: Word[];
  /** Of each word, and the strongest of them. */
  forces: Force[];
  force: Force;
  /** Where the words end, without the punctuation, the citations and the grade that follow them. */
  coreEnd: number;
}

export interface Outline {
  text: string;
  language: Language;
  parts: Part[];
  statements: Statement[];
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

/** The first sentences of the items around this one in its list, or of the headings around it, itself included. */
export const neighboursOf = ({ part }: Statement): Statement[] => firstSentences(part.neighbours);

export const firstSentences = (parts: Part[]) => parts.flatMap(({ statements }) => statements.slice(0, 1));
