/** What grammar alone says about a possible condition. The segmenter learns how far to trust each answer. */
import type { Run } from "../outline/chunks.ts";
import { isAdvising, isFiniteVerb, isInjunctive } from "../outline/force.ts";
import { leadOf, type Statement } from "../outline/outline.ts";
import { holds, is, type Word } from "../outline/words.ts";
import { promiseOf, type Surroundings, topicOf } from "./surroundings.ts";

/** How a span opens: with a connector of a condition or of something else, with a preposition, or with neither. */
export function openingOf(word: Word): "other" | "trigger" | "time" | "preposition" | "bare" {
  if (is(word, "vague", "anaphor", "concession", "especially", "reason", "purpose", "basis")) return "other";
  if (is(word, "if", "when", "inCase", "among", "unless", "otherwise")) return "trigger";
  return is(word, "time") ? "time" : is(word, "preposition") ? "preposition" : "bare";
}

const isContent = (word: Word) =>
  (!word.connector || word.connector === "idiom") && /NOUN|PROPN|ADJ|VERB|NUM|X/.test(word.tag);

/** Whether a condition that runs this far would stop here. */
export function usuallyEnds(
  { words, forces, part }: Statement,
  { gapAt, kind, aside }: Surroundings,
  { first, last }: Run,
): boolean {
  const { mark, next, side } = gapAt(last);
  const span = words.slice(first, last);
  const opening = openingOf(span[0]!);
  const isFronted = gapAt(first).mark === "start";
  const hasClause = span.some(isFiniteVerb);
  if (is(span[0], "otherwise") || /end|;|\)/.test(mark)) return true;
  if (!span.some(isContent) && !holds(span, "person")) return false;
  const isPromised = kind === "listed" && isFronted && promiseOf(leadOf(part)!) === "conditions";
  if (isPromised && mark === "" && next === "order" && !forces.some((force) => force === "must" || force === "advised"))
    return false;
  if (isPromised && side === "noOrder" && mark.startsWith(",") && next === "phrase") return false;
  if (
    mark === ":" &&
    isPromised &&
    opening === "trigger" &&
    side === "noOrder" &&
    !holds(words.slice(last), "action", "measure")
  )
    return false;
  if (mark === ":") return kind !== "heading" || opening === "bare";
  if (mark === "(") return next === "remark" || next === "trigger";
  if (/reason|concession|especially|purpose|vague/.test(next)) return true;
  if (opening === "bare" && (kind === "heading" || (kind === "listed" && isFronted && side === "noOrder")))
    return false;
  if (next === "trigger" || (mark === ",+" && /^for (?:disease|state)/.test(next))) return true;
  if (isFronted && opening !== "bare" && mark === "," && side === "beforeOrder") {
    // The main verb needs a subject, so the last comma before it closes the condition.
    const order = forces.findIndex(isInjunctive);
    if (
      !words.slice(last + 1, order).some(({ lower }, at) => /^[,:]$/.test(lower) && aside[last + 1 + at] !== "bracket")
    )
      return true;
  }
  if (mark === "" && kind === "listed" && opening === "bare" && isFronted && next !== "order") return false;
  if (next === "order")
    return mark === "" || !hasClause || side === "beforeOrder" || !forces.slice(last, last + 5).includes("isNeeded");
  if (next === "infinitive")
    return (
      mark === "," ||
      ((!hasClause || !isFronted) &&
        /NOUN|PROPN|PUNCT/.test(span.at(-1)!.tag) &&
        !holds(span.slice(-3), "need", "setback"))
    );
  if (next === "time") return mark.startsWith(",");
  if (next === "forPersons") return mark !== "" || opening === "trigger";
  if (next === "persons" && mark.endsWith("+"))
    return holds(span, "person") && !is(span.at(-1), "person") && holds(span, "qualifier", "disease");
  if (next === "orderClause") return mark.startsWith(",") || (mark === "+" && side === "afterOrder" && !hasClause);
  if (next === "sequel") return mark !== "+";
  if (next === "verb")
    return (
      (opening === "bare" || !isFronted) &&
      !is(span[0], "if", "when", "unless") &&
      mark === "" &&
      !holds(span, "relative")
    );
  // With no order to look for, a fronted condition ends at its first comma.
  return (
    isFronted &&
    side === "noOrder" &&
    mark === "," &&
    (next === "clause" || next === "phrase") &&
    !holds(words.slice(last, last + 3), "disease")
  );
}

/** The first word that tells whether a heading or a label names a kind of patient or a part of care. */
export function headOf(span: Word[], states: Set<string>): "patient" | "care" | "unknown" {
  const isPatient = (word: Word) => is(word, "person", "disease", "comparison", "state") || states.has(word.stem);
  const isCare = (word: Word) => is(word, "topic", "care", "action", "background") && !is(word, "disease");
  const stop = span.findIndex((word, at) => at > 0 && word.tag === "ADP");
  const phrase = stop < 0 ? span : span.slice(0, stop);
  if (phrase.some(isCare) && !holds(phrase, "person", "comparison")) return "care";
  return phrase.some(isPatient) || (stop > 0 && !phrase.some(isCare) && holds(span, "disease", "person"))
    ? "patient"
    : "unknown";
}

/** "Management of severe asthma", as against "Management of follow-up". */
function namesCaseHandled(span: Word[], states: Set<string>): boolean {
  const of = span.findIndex((word) => is(word, "of"));
  if (of < 0 || !holds(span.slice(0, Math.min(of, 2)), "handling") || holds(span, "inCase", "among", "time", "person"))
    return false;
  const handled = span.slice(of + 1);
  const head = headOf(handled, states);
  // Guidelines abbreviate the disease that they are about.
  return (
    head === "patient" || (head === "unknown" && handled.slice(0, 2).some(({ text }) => /^\p{Lu}{2,5}$/u.test(text)))
  );
}

/** The construction that a run would be, if it were a condition. */
export function constructionOf(
  statement: Statement,
  around: Surroundings,
  { first, last }: Run,
  states: Set<string>,
): string {
  const { words, forces, part } = statement;
  const { kind, aside, gapAt } = around;
  const span = words.slice(first, last);
  const opening = openingOf(span[0]!);
  const [before, after] = [gapAt(first), gapAt(last)];
  const isFronted = before.mark === "start";
  const topic = topicOf(span.slice(0, 10));
  const followsOrder = forces.slice(Math.max(0, first - 3), first).some(isInjunctive);
  const opensList = after.mark === "end" && words.at(-1)!.lower === ":";

  if (opening === "other" || (aside[first] !== "" && aside[first] !== "bracket") || is(words[first - 1], "especially"))
    return "aside";
  if (opening !== "bare" && is(span[1], "anaphor") && span.length <= 3) return "aside";
  if (opening !== "bare" && span.length <= 6 && holds(span, "cases") && holds(span, "following")) return "announcement";
  if (is(span[0], "otherwise")) return words[first + 1]?.tag === "ADJ" && !isFronted ? "none" : "trigger";
  if (opening !== "bare" && !span.slice(1).some((word) => isContent(word) || is(word, "person"))) return "announcement";
  if (
    opensList &&
    opening !== "bare" &&
    (holds(span.slice(0, 8), "following") ||
      !span.slice(1).some((word) => isContent(word) && !is(word, "person", "qualifier")))
  )
    return "announcement";
  if (kind === "heading") {
    // A guideline's own subject holds for all of it, and is not counted as a condition.
    if (part.isTitle) return "title";
    if (opening === "bare" && !isFronted) return before.mark === ":" ? `heading ${headOf(span, states)}` : "none";
    const asks = words.at(-1)!.lower === "?" || is(span[0], "how");
    if (isFronted && (asks || (is(span[0], "when") && (span[1]?.tag === "PART" || holds(span, "may", "must")))))
      return "none";
    if (opening === "bare" && namesCaseHandled(span, states)) return "heading handling";
    if (opening === "bare") return `heading ${headOf(span, states)}${holds(span, "person") ? " persons" : ""}`;
    if (opening === "trigger" || /person/i.test(topic)) return "heading trigger";
    return opening === "time" || isFronted
      ? "heading time"
      : `heading preposition ${/disease|state|setting/.test(topic)}`;
  }
  if (opening === "trigger") return topic === "action" && !isFronted ? "while doing" : "trigger";
  const promise = kind === "listed" && isFronted ? promiseOf(leadOf(part)!) : undefined;
  const ordersAtOnce = after.next === "order" && after.mark === "" && !holds(span, "person");
  if (
    (promise === "conditions" && !ordersAtOnce) ||
    (promise && is(span[0], "qualifier") && holds(leadOf(part)!.words, "person"))
  )
    return "promised";
  if (opening === "time") {
    if ((opensList && holds(span, "measure")) || (before.mark !== "" && before.side !== "afterOrder"))
      return "fronted time";
    return holds([...words.slice(Math.max(0, first - 2), first), ...span.slice(1, 5)], "measure")
      ? "delay"
      : `time ${followsOrder || before.mark !== ""}`;
  }
  if (opening === "preposition") {
    if (is(span[0], "means") && !isFronted) return "none";
    if (topic === "somePersons") return is(span[0], "attaching") ? "of some persons" : "for some persons";
    if (
      forces[first - 1] === "advised" &&
      is(span[0], "for") &&
      !/^(?:person|disease|state|setting|action)$/.test(topic) &&
      !/infinitive|gerund/.test(span[1]?.form ?? "") &&
      !holds(span.slice(1, 4), "topic")
    )
      return `indication ${span.slice(1, 4).some(({ stem }) => states.has(stem))}`;
    if (
      !/^(?:person|disease|state|setting)$/.test(topic) ||
      (is(span[0], "attaching", "means") && !followsOrder && !isFronted)
    )
      return isFronted && after.mark === "," ? "fronted phrase" : "none";
    return `for ${topic === "person" ? topic : "state"} ${isFronted ? "fronted" : followsOrder}`;
  }
  const isSubject = after.next === "order" && after.mark === "";
  if (
    holds(span.slice(0, 5), "person") &&
    topic === "somePersons" &&
    !holds(span.slice(0, 2), "care", "topic", "action")
  ) {
    if (isSubject || (before.side === "beforeOrder" && isFronted)) return "some persons as subject";
    return followsOrder || before.mark.endsWith("+")
      ? "some persons as object"
      : isFronted && kind !== "prose"
        ? "some persons listed"
        : "none";
  }
  if (!isFronted || isSubject || forces.slice(first, last).some(isInjunctive)) return "none";
  if (opensList && promiseOf(statement) === "conditions" && headOf(span, states) !== "patient") return "none";
  if (after.mark === ":" || (opensList && span.length < 8)) return `label ${headOf(span, states)}`;
  if (holds(span, "comparison") && after.mark === "," && span.length < 16) return "label patient";
  const isOpen =
    promise !== undefined &&
    (promise !== "actions" ||
      holds(
        leadOf(part)!.words.filter((word) => !word.connector),
        "advised",
        "cases",
      )) &&
    isAdvising(leadOf(part)!);
  return isOpen && headOf(span, states) !== "care" ? `listed ${headOf(span, states)}` : "none";
}
