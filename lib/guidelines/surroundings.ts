/** What the features of conditions and of recommendations both need to know about a sentence and its spans. */
import type { WordClass } from "../language/guidelineWords.ts";
import { bracketStep, isSeparator, roleOf } from "./chunks.ts";
import { isFiniteVerb, isInjunctive } from "./force.ts";
import { itemsOf, leadOf, leadsIn, type Statement } from "./outline.ts";
import { holds, is, TRIGGERS, type Word } from "./words.ts";

export const bucket = (count: number) => Math.min(6, Math.floor(Math.log2(count + 1)));

export function classesIn(words: Word[]): WordClass[] {
  const classes = new Set<WordClass>();
  for (const word of words) for (const name of word.classes) classes.add(name);
  return [...classes];
}

export interface Surroundings {
  /** Heading, item or paragraph; with or without a verb; opening a list or not. */
  layout: string;
  /** Facts about the sentence that leads into this one's list, or else about the heading above it. */
  lead: string[];
  /** For each word, the bracket or the connector ("because", "especially") under which it stands. */
  aside: string[];
  /** The range of words without the punctuation and the bracketed remarks at the end. */
  coreEnd: number;
}

export function surroundingsOf(statement: Statement): Surroundings {
  const { part, words } = statement;
  const lead = statement === part.statements[0] ? leadOf(part) : undefined;
  const kind =
    part.block.kind === "heading"
      ? "heading"
      : lead && leadsIn(lead)
        ? "listed"
        : isListLike(statement)
          ? "item"
          : "prose";
  const opens = leadsIn(statement) || words.at(-1)!.lower === ":";
  return {
    layout: `${kind} ${words.some(isFiniteVerb) ? "clause" : "phrase"} ${opens ? (itemsOf(statement).length > 0 ? "opens" : "colon") : ""}`,
    lead: kind === "listed" ? leadFacts(lead!) : headingFacts(statement),
    aside: asides(words),
    coreEnd: coreEndOf(words),
  };
}

const isListLike = (statement: Statement) =>
  statement === statement.part.statements[0] && (statement.part.block.kind === "item" || statement.part.numbered);

/** What a lead-in promises: conditions ("in patients who:"), actions ("clinicians should:") or something else. */
export function promiseOf({ words, forces }: Statement): string {
  const core = words.slice(0, coreEndOf(words));
  const tail = core.slice(-4);
  const last = core.findLastIndex((word) => !word.inConnector);
  if (is(core[last], ...TRIGGERS)) return "trigger";
  if (holds(core.slice(-7), "cases") && holds(core.slice(-7), "following", "or", "preposition")) return "cases";
  if (is(core[last], "person") || (is(core[last], "qualifier", "and", "or") && holds(core, "person"))) return "person";
  if (holds(tail, "qualifier", "if", "when") && holds(tail, "person")) return "person";
  if (forces.slice(0, core.length).slice(-3).some(isInjunctive))
    return forces[0] === "imperative" ? "order" : "injunction";
  return holds(core.slice(-10), "following") ? "following" : roleOf(core[last]);
}

function leadFacts(lead: Statement): string[] {
  const promise = promiseOf(lead);
  return [
    `promise ${promise}`,
    `leadForce ${lead.force}`,
    `lead ${promise} ${isInjunctive(lead.force)}`,
    ...classesIn(lead.words.slice(-60)).map((name) => `leadHas ${name}`),
  ];
}

function headingFacts({ part }: Statement): string[] {
  const heading = part.heading?.statements[0];
  if (!heading) return ["noHeading"];
  const words = heading.words.slice(0, 30);
  const telling = classesIn(words).filter((name) =>
    ["advised", "care", "evidence", "choice", "topic", "reference"].includes(name),
  );
  return [`headingForce ${heading.force}`, ...telling.map((name) => `headingHas ${name}`)];
}

function asides(words: Word[]): string[] {
  let depth = 0;
  let connector = "";
  return words.map((word) => {
    const aside = depth > 0 ? "bracket" : connector;
    depth = Math.max(0, depth + bracketStep(word));
    if (depth === 0 && /^[,;:]$/.test(word.lower)) connector = "";
    else if (depth === 0)
      connector =
        (["reason", "concession", "especially", "purpose"] as const).find((name) => is(word, name)) ?? connector;
    return aside;
  });
}

function coreEndOf(words: Word[]): number {
  let depth = 0;
  const last = words.findLastIndex((word) => {
    depth -= bracketStep(word);
    return depth <= 0 && (!isSeparator(word) || word.tag === "CCONJ");
  });
  return last < 0 ? words.length : last + 1;
}

/** How many of a span's words hang from a word outside it. A phrase or a clause has one. */
export function looseEnds(words: Word[]): number {
  const [first, last] = [words[0]!.index, words.at(-1)!.index];
  return Math.min(3, words.filter(({ head, tag }) => tag !== "PUNCT" && (head < first || head > last)).length);
}
