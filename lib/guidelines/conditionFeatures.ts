import { roleOf, type SpanFeatures } from "./chunks.ts";
import { isFiniteVerb, isInjunctive, strongest } from "./force.ts";
import { leadsIn, type Statement } from "./outline.ts";
import { bucket, classesIn, looseEnds, type Surroundings } from "./surroundings.ts";
import { holds, is, TRIGGERS, type Word } from "./words.ts";

const SUBJECTS = [
  "person",
  "disease",
  "comparison",
  "state",
  "setback",
  "setting",
  "care",
  "measure",
  "action",
] as const;

/** What the first few words are about. */
function subjectOf(words: Word[]): string {
  const stop = words.findIndex(
    (word, at) => at > 0 && (/^[,;:(]$/.test(word.lower) || (at > 1 && is(word, "preposition"))),
  );
  const phrase = stop < 0 ? words : words.slice(0, stop + Number(is(words[stop], "qualifier")));
  const subject = SUBJECTS.find((name) => holds(phrase, name)) ?? (words[1]?.form === "gerund" ? "gerund" : "other");
  return subject === "person" && holds(words, "qualifier", "state", "disease") ? "somePersons" : subject;
}

export function conditionFeatures(statement: Statement, { layout, lead, aside, coreEnd }: Surroundings): SpanFeatures {
  const { words, forces, part } = statement;
  const order = forces.findIndex(isInjunctive);
  const side = (at: number) => (order < 0 ? "noOrder" : at <= order ? "beforeOrder" : "afterOrder");
  const opening = (first: number) => {
    const role = roleOf(words[first]);
    return is(words[first], ...TRIGGERS, "preposition", "vague", "anaphor") || !/^[A-Z]|person/.test(role)
      ? role
      : "noun";
  };
  const subjects = words.map((_, at) => subjectOf(words.slice(at, at + 7)));
  const following = (end: number) => {
    if (end >= coreEnd) return "edge";
    const role = roleOf(words[end]);
    return isInjunctive(forces[end]!)
      ? "order"
      : role === "," && forces.slice(end, end + 8).some(isInjunctive)
        ? ",order"
        : role;
  };

  return {
    start(first) {
      const [open, subject, previous] = [opening(first), subjects[first], roleOf(words[first - 1])];
      const word = words[first]!.lower;
      return [
        "bias",
        `open ${open}`,
        `subject ${subject}`,
        `open ${open} ${subject}`,
        `open ${open} after ${previous}`,
        `open ${open} ${subject} after ${previous}`,
        `open ${open} ${side(first)} ${first === 0}`,
        `open ${open} ${subject} in ${layout}`,
        `after ${previous}`,
        `aside ${aside[first]}`,
        `aside ${aside[first]} ${open}`,
        `afterForce ${forces[first - 1]} ${open}`,
        `word ${word}`,
        `word ${word} ${subject}`,
        `words ${word} ${words[first + 1]?.lower}`,
        `words ${words[first - 1]?.lower} ${word}`,
        `tags ${open} ${words[first + 1]?.tag} ${words[first + 1]?.form}`,
      ];
    },
    end: (end) => [
      `before ${following(end)}`,
      `before ${roleOf(words[end])} ${roleOf(words[end + 1])}`,
      `before ${roleOf(words[end])} ${subjects[end]}`,
      `beforeWord ${words[end]?.lower}`,
      `last ${roleOf(words[end - 1])}`,
    ],
    across: (at) => [
      `across ${roleOf(words[at])} ${aside[at] === "bracket"}`,
      `across ${roleOf(words[at - 1])} ${roleOf(words[at])}`,
      `across ${roleOf(words[at])} ${subjects[at]}`,
    ],
    whole(first, end) {
      const span = words.slice(first, end);
      const [open, next] = [opening(first), following(end)];
      const edges = `${roleOf(words[first - 1])} ${next}`;
      const classes = classesIn(span);
      const features = [
        `edges ${edges}`,
        `edges ${edges} ${open}`,
        `edges ${first === 0} ${next} ${open} ${subjects[first]}`,
        `length ${bucket(span.length)} ${open}`,
        `force ${strongest(forces.slice(first, end))}`,
        `verbs ${Math.min(2, span.filter(isFiniteVerb).length)} ${open}`,
        `loose ${looseEnds(span)}`,
        `takesOrder ${first <= order && order < end}`,
        ...classes.map((name) => `has ${name} ${open}`),
      ];
      if (first > 0 || (end < coreEnd && next !== ":")) return features;
      // A whole heading, item or label can be a condition with no connector at all.
      const whole = `${layout.split(" ")[0]} ${next}`;
      return features.concat(
        `whole ${layout} ${next}`,
        `whole ${whole} ${open}`,
        `whole ${whole} ${subjects[0]}`,
        `whole ${whole} ${part.heading === undefined} ${part.index === 0} ${leadsIn(statement)}`,
        classes.map((name) => `whole ${whole} has ${name}`),
        layout.startsWith("listed") ? lead.map((fact) => `whole ${fact}`) : [],
      );
    },
  };
}
