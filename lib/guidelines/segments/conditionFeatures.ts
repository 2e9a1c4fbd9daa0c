/** A condition is found in two steps: whether one starts at a place, and then where it ends. */
import { type Run, roleOf } from "../outline/chunks.ts";
import { isFiniteVerb, isInjunctive, strongest } from "../outline/force.ts";
import type { Outline, Statement } from "../outline/outline.ts";
import { holds, is } from "../outline/words.ts";
import { constructionOf, headOf, openingOf, usuallyEnds } from "./conditionReading.ts";
import { trusted } from "./spanField.ts";
import { bucket, looseEnds, neighboursInList, surroundingsOf, topicOf } from "./surroundings.ts";

const CONTENTS = [
  "person",
  "qualifier",
  "disease",
  "state",
  "comparison",
  "measure",
  "setback",
  "care",
  "topic",
  "cases",
  "pronoun",
  "everyCase",
  "evidence",
] as const;

/** The nouns that a document itself uses for states of the patient: what follows "patients with" or "in case of". */
export function patientStates({ statements }: Outline): Set<string> {
  const states = new Set<string>();
  for (const { words } of statements) {
    words.forEach((word, at) => {
      if (!is(word, "inCase") && !(is(word, "qualifier") && is(words[at - 1], "person") && word.tag !== "PRON")) return;
      const noun = words.slice(at + 1, at + 7).find((next) => !next.connector && /NOUN|PROPN/.test(next.tag));
      if (noun && !is(noun, "care", "topic", "measure")) states.add(noun.stem);
    });
  }
  return states;
}

export interface ConditionFeatures {
  /** Of the runs that share a start, the one that stops at the first gap that usually ends a condition. */
  plainRun(runs: Run[]): Run;
  start(plain: Run): string[];
  end(run: Run, runs: Run[]): string[];
}

export function conditionFeatures(statement: Statement, states: Set<string>): ConditionFeatures {
  const { words, forces } = statement;
  const around = surroundingsOf(statement);
  const { lead, aside, gapAt } = around;
  const plainRuns = new Map<Run[], Run>();

  function plainRun(runs: Run[]): Run {
    if (!plainRuns.has(runs))
      plainRuns.set(runs, runs.find((run) => usuallyEnds(statement, around, run)) ?? runs.at(-1)!);
    return plainRuns.get(runs)!;
  }

  function start(run: Run): string[] {
    const { first, last } = run;
    const span = words.slice(first, last);
    const construction = constructionOf(statement, around, run, states);
    const family = construction.split(" ")[0];
    const [before, after] = [gapAt(first), gapAt(last)];
    const features = [
      ...trusted(construction),
      `family ${family} ${topicOf(span.slice(0, 8))}`,
      `family ${family} after ${before.mark}`,
      `family ${family} after ${roleOf(words[first - 1])}`,
      `family ${family} ${before.side}`,
      `family ${family} before ${after.mark !== ""} ${/^order/.test(after.next) ? after.next : after.mark === "end"}`,
      `bracket ${aside[first] === "bracket"} ${family}`,
      `orders ${isInjunctive(strongest(forces.slice(first, last)))}`,
      `afterPerson ${holds(words.slice(Math.max(0, first - 2), first), "person", "disease")} ${family}`,
      `word ${words[first]!.lower} ${family}`,
      `words ${words[first]!.lower} ${words[first + 1]?.lower}`,
      ...span
        .slice(0, 6)
        .filter(({ tag }) => tag === "NOUN" || tag === "ADJ")
        .map(({ stem }) => `term ${stem} ${family}`),
      ...CONTENTS.filter((name) => holds(span, name)).map((name) => `has ${name} ${family}`),
    ];
    if (family !== "listed" && construction !== "heading unknown") return features;
    const neighbours = neighboursInList(statement);
    if (family === "heading") {
      const cases = neighbours.filter((other) => other !== statement && headOf(other.words, states) === "patient");
      return [...features, `amongCases ${cases.length > 0 && 2 * cases.length >= neighbours.length - 1}`];
    }
    const most = (test: (other: Statement) => boolean) => 2 * neighbours.filter(test).length >= neighbours.length;
    return features.concat(
      lead,
      `amongTriggers ${most((other) => openingOf(other.words[0]!) === "trigger")}`,
      `amongStates ${most((other) => holds(other.words.slice(0, 12), "disease", "person", "comparison", "state"))}`,
      `amongCares ${most((other) => holds(other.words.slice(0, 6), "care", "action"))}`,
    );
  }

  function end(run: Run, runs: Run[]): string[] {
    const { first, last } = run;
    const plain = plainRun(runs);
    const { mark, next } = gapAt(last);
    const stance = gapAt(first).mark === "start" || gapAt(first).side === "beforeOrder" ? gapAt(first).side : "later";
    const span = words.slice(first, last);
    const reach = run === plain ? "plain" : last < plain.last ? "short" : "long";
    return [
      ...trusted(`reach ${reach}`),
      ...trusted(`ends ${usuallyEnds(statement, around, run)}`),
      `reach ${reach} ${mark} ${next}`,
      `reach ${reach} past ${gapAt(plain.last).mark} ${gapAt(plain.last).next}`,
      `mark ${mark} ${stance}`,
      `next ${next} ${openingOf(words[first]!)}`,
      `last ${words[last - 1]!.tag}`,
      `nextWord ${words[last]?.lower} ${words[last + 1]?.lower}`,
      `orders ${isInjunctive(strongest(forces.slice(first, last)))}`,
      `verbs ${Math.min(2, span.filter(isFiniteVerb).length)} ${is(words[first], "if", "when", "unless")}`,
      `length ${bucket(span.length)}`,
      `takesSubject ${stance !== "later" && mark === "" && next === "order" && openingOf(words[first]!) !== "bare"}`,
      `loose ${looseEnds(span)}`,
    ];
  }

  return { plainRun, start, end };
}
