import { isAdvising, isInjunctive } from "../../outline/force.ts";
import { above, leadOf, type Statement } from "../../outline/outline.ts";
import { holds, is, TRIGGERS } from "../../outline/words.ts";
import { bucket } from "../featureList.ts";
import { gistOf, labelOf, promiseOf } from "../leadIns.ts";
import { coreOf, moodOf, thirds } from "./context.ts";

/** A lead-in is itself the advice when its items are conditions or details, and not when they are actions. */
export function addList(
  lead: Statement,
  items: Statement[],
  add: (name: string, a?: string | number | boolean, b?: string | number | boolean) => void,
): void {
  const tail = lead.words.slice(Math.max(0, lead.coreEnd - 8), lead.coreEnd);
  const promise = promiseOf(lead);
  const opening = (item: Statement) => coreOf(item).slice(0, 8);
  add("promise", promise);
  add("promise and force", promise, isAdvising(lead));
  add("lead force", lead.force);
  add("lead last", tail.at(-1)?.stem);
  add("lead last two", tail.at(-2)?.stem, tail.at(-1)?.stem);
  add("lead last role", tail.at(-1)?.role, isAdvising(lead));
  add("lead last roles", tail.at(-2)?.role, tail.at(-1)?.role);
  add("lead first role", lead.words[0]!.role, moodOf(lead));
  add("lead verb", tail.findLast(({ tag }) => tag === "VERB")?.stem);
  add("lead noun", tail.findLast(({ tag }) => tag === "NOUN")?.stem);
  add(
    "lead after order",
    lead.forces.some(isInjunctive) ? bucket(lead.coreEnd - 1 - lead.forces.findLastIndex(isInjunctive)) : -1,
  );
  add("lead depth", above(lead.part, "opener").length, moodOf(lead));
  add("lead of lead", leadOf(lead.part) && promiseOf(leadOf(lead.part)!), moodOf(lead));
  for (const name of new Set(tail.flatMap(({ classes }) => classes))) add("lead has", name);
  add("lead gist", gistOf(coreOf(lead).slice(0, 6)), moodOf(lead));
  add(
    "items labelled",
    thirds(items, (item) => labelOf(item).length > 0),
  );
  add(
    "items name drugs",
    thirds(items, (item) => opening(item).some(({ group }) => group === "drug" || group === "procedure")),
  );
  add(
    "items are clauses",
    thirds(items, (item) => moodOf(item) === "clause"),
  );
  add(
    "items order",
    thirds(items, ({ force }) => isInjunctive(force)),
  );
  add(
    "items open with verb",
    thirds(items, ({ words }) => words[0]!.tag === "VERB" || is(words[0], "action")),
  );
  add(
    "items open with trigger",
    thirds(items, ({ words }) => is(words[0], ...TRIGGERS, "qualifier")),
  );
  add(
    "items name care",
    thirds(items, (item) => holds(opening(item), "care", "action")),
    isAdvising(lead),
  );
  add(
    "items name patients",
    thirds(items, (item) => holds(opening(item), "disease", "person", "state", "comparison")),
    isAdvising(lead),
  );
  add(
    "items length",
    bucket(Math.round(items.reduce((sum, { coreEnd }) => sum + coreEnd, 0) / Math.max(1, items.length))),
  );
}
