/** The features by which a sentence is judged to give advice at all. */
import type { Span } from "../../language/text/layout.ts";
import { isSeparator } from "../outline/chunks.ts";
import { type Force, isAdvising, isFiniteVerb, isInjunctive, strongest } from "../outline/force.ts";
import { itemsOf, leadOf, leadsIn, type Outline, overlap, type Part, type Statement } from "../outline/outline.ts";
import { holds, is } from "../outline/words.ts";
import type { Masked } from "./recommendationReading.ts";
import { trusted } from "./spanField.ts";
import { bucket, neighboursInList, promiseOf, type Surroundings } from "./surroundings.ts";

const TELLING = [
  "care",
  "action",
  "done",
  "actor",
  "disease",
  "evidence",
  "reference",
  "following",
  "choice",
  "measure",
  "background",
  "negation",
] as const;

/** What is known once conditions have been looked for everywhere. Both lists are indexed by statement. */
export interface Findings {
  outline: Outline;
  conditions: Span[][];
  graded: boolean[];
}

function shareInConditions(statement: Statement | undefined, { conditions }: Findings): number {
  if (!statement) return 0;
  return (
    conditions[statement.index]!.reduce((sum, { start, end }) => sum + end - start, 0) /
    (statement.end - statement.start)
  );
}

const most = <T>(items: T[], test: (item: T) => boolean) =>
  items.length > 0 && 2 * items.filter(test).length >= items.length;

function kindOfList(items: Statement[], findings: Findings): string {
  if (most(items, (item) => shareInConditions(item, findings) > 0.6)) return "conditions";
  if (most(items, ({ force }) => isInjunctive(force) || force === "toDo")) return "orders";
  if (most(items, ({ words }) => holds(words.slice(0, 8), "care", "action"))) return "cares";
  return most(items, ({ words }) => holds(words.slice(0, 8), "disease", "person")) ? "diseases" : "things";
}

/** A lead-in is itself the recommendation when its items are conditions or details, and not when they are actions. */
function listFacts(statement: Statement, findings: Findings): string[] {
  const items = firstSentences(itemsOf(statement));
  const facts = leadsIn(statement) ? [`items ${kindOfList(items, findings)}`, `promises ${promiseOf(statement)}`] : [];
  const isFirst = statement === statement.part.statements[0];
  return isFirst && statement.part.block.kind !== "heading" && statement.part.neighbours.length > 1
    ? [...facts, `among ${kindOfList(neighboursInList(statement), findings)}`]
    : facts;
}

/** The force of each word, leaving out what conditions say. */
export function forcesOutside({ words, forces }: Statement, conditions: Span[]): Masked {
  const inCondition = words.map((word) => conditions.some((condition) => overlap(word, condition) > 0));
  return { inCondition, forces: forces.map((force, at) => (inCondition[at] ? "none" : force)) };
}

/** What a sentence is, given its force and its place in a list. The segmenter learns how often each is advice. */
function constructionOf(statement: Statement, kind: string, mood: string, force: Force, findings: Findings): string {
  if (kind === "heading" || mood === "empty") return mood === "empty" ? mood : `heading ${mood}`;
  const isConditional = findings.conditions[statement.index]!.length > 0;
  if (leadsIn(statement)) {
    const items = kindOfList(firstSentences(itemsOf(statement)), findings);
    const promise = promiseOf(statement);
    if (statement.part.isListResumed && !isAdvising(statement)) return "announcing actions";
    if (items === "conditions" || promise === "conditions")
      return `leading to conditions ${mood === "order" || isAdvising(statement) || mood === "phrase"}`;
    return promise === "actions"
      ? "announcing actions"
      : `leading to ${items === "orders" ? items : "details"} ${mood === "order"}`;
  }
  if (mood === "order") return `order ${force}`;
  if (kind === "listed") {
    const lead = leadOf(statement.part)!;
    const promise = promiseOf(lead);
    const list = kindOfList(neighboursInList(statement), findings);
    if (promise === "conditions" || (list === "conditions" && isAdvising(lead) && promise !== "actions"))
      return "listed as a condition";
    if (list === "orders") return "listed among orders";
    if (promise !== "actions" && !isAdvising(lead) && (list === "diseases" || holds(lead.words.slice(-4), "evidence")))
      return "listed as a fact";
    const isFramed = isConditional || findings.graded[statement.index] || shareInConditions(lead, findings) > 0;
    return isAdvising(lead) || promise === "actions"
      ? `listed under advice ${promise === "actions"} ${isAdvising(lead)}`
      : `listed ${mood} ${isFramed}`;
  }
  const isGraded = findings.graded[statement.index];
  return mood === "phrase"
    ? `phrase ${kind} ${isConditional || isGraded}`
    : `clause ${force} ${isConditional || isGraded}`;
}

const firstSentences = (parts: Part[]) => parts.slice(0, 12).flatMap(({ statements }) => statements.slice(0, 1));

export function adviceFeatures(
  statement: Statement,
  { kind, layout, lead, aside }: Surroundings,
  findings: Findings,
): string[] {
  const { words, part, index } = statement;
  const conditions = findings.conditions[index]!;
  const { inCondition, forces } = forcesOutside(statement, conditions);
  const own = words.filter((word, at) => !inCondition[at] && aside[at] !== "bracket" && !isSeparator(word));
  const force = strongest(forces.map((one, at) => (aside[at] === "bracket" ? "none" : one)));
  const key = forces.indexOf(force);
  const mood =
    own.length === 0
      ? "empty"
      : isInjunctive(force)
        ? "order"
        : own.some(isFiniteVerb) && own.length > 4
          ? "clause"
          : "phrase";
  const near = findings.outline.statements
    .slice(Math.max(0, index - 4), index + 5)
    .filter((other) => other !== statement);
  const previous = findings.outline.statements[index - 1];
  const fronted = inCondition[0] ? words.find((_, at) => !inCondition[at])?.lower : "no";
  const opener = leadOf(part);
  const followsAdvice =
    previous?.part === part && (isInjunctive(previous.force) || (opener !== undefined && isInjunctive(opener.force)));
  const facts = [
    `followsAdvice ${followsAdvice} ${is(words[0], "pronoun")}`,
    `anaphor ${is(words[0], "anaphor")}`,
    `layout ${layout}`,
    `kind ${kind}`,
    `conditions ${conditions.length > 0}`,
    `fronted ${fronted}`,
    `graded ${findings.graded[index]}`,
    `gradedNext ${findings.graded[index + 1]}`,
    `numbered ${part.numbered}`,
    `previous ${previous?.part === part ? isInjunctive(previous.force) : "none"}`,
    `near ${bucket(near.filter((other) => isInjunctive(other.force) || findings.graded[other.index]).length)}`,
    `nearEvidence ${bucket(near.filter((other) => holds(other.words.slice(0, 60), "evidence")).length)}`,
    `leadCondition ${shareInConditions(leadOf(part), findings) > 0}`,
    `headingCondition ${shareInConditions(part.heading?.statements[0], findings) > 0}`,
    `length ${bucket(own.length)}`,
    `ends ${/^[.?:;,]$/.exec(words.at(-1)!.lower)}`,
    `past ${own.some(({ form }) => form === "past")}`,
    `opens ${(["care", "action", "done", "actor", "disease"] as const).find((name) => holds(own.slice(0, 3), name))}`,
    ...TELLING.filter((name) => holds(own, name)).map((name) => `has ${name}`),
    ...own
      .slice(0, 8)
      .filter(({ tag }) => tag === "NOUN" || tag === "ADJ")
      .map(({ stem }) => `term ${stem}`),
    ...listFacts(statement, findings),
    ...lead,
  ];
  const verbs = own.filter((word) => word.tag === "VERB" || is(word, "need", "advised", "choice")).slice(0, 6);
  const construction = constructionOf(statement, kind, mood, force, findings);
  const family = construction.split(" ")[0];
  if (family !== "order" && family !== "clause")
    return [...trusted(construction), ...[...facts, `force ${force}`].map((fact) => `${fact} ${family}`)];
  return [
    ...trusted(construction),
    `force ${force} ${kind === "prose"}`,
    `force ${force} under ${aside[key]}`,
    ...new Set(forces.map((one) => `anyForce ${one}`)),
    ...(force === "none"
      ? []
      : [`key ${words[key]!.lower}`, `key ${force} ${words[key + 1]?.lower} ${words[key + 2]?.lower}`]),
    ...verbs.map(({ stem }) => `verb ${stem}`),
    `first ${own[0]?.lower}`,
    ...facts.map((fact) => `${fact} ${family}`),
  ];
}
