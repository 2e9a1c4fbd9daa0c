/** What the words that open a list say about its items. */
import { isAdvising, isFiniteVerb, isInjunctive, isSureOrder } from "../outline/force.ts";
import { itemsOf, leadOf, leadsIn, type Statement } from "../outline/outline.ts";
import { holds, is, TRIGGERS, type Word } from "../outline/words.ts";

export function layoutOf(statement: Statement): "heading" | "listed" | "item" | "prose" {
  const { part } = statement;
  if (part.block.kind === "heading") return "heading";
  if (statement !== part.statements[0]) return "prose";
  const lead = leadOf(part);
  if (lead && leadsIn(lead)) return "listed";
  return part.block.kind === "item" || part.numbered ? "item" : "prose";
}

const MAX_LABEL = 16;

/** The words before the colon of "Renal failure: halve the dose", or none. */
export function labelOf({ words, coreEnd }: Statement): Word[] {
  const colon = words.slice(0, Math.min(coreEnd, MAX_LABEL)).findIndex(({ lower }) => lower === ":");
  const label = words.slice(0, Math.max(0, colon));
  return label.some(isFiniteVerb) ? [] : label;
}

/** What a few words are about, as a number: patients, care, both or neither. */
export const gistOf = (words: Word[]) =>
  Number(holds(words, "person", "disease", "state", "comparison")) +
  2 * Number(holds(words, "care", "action", "topic"));

const MAX_ANNOUNCEMENT = 16;

const onlyAnnounces = (word: Word) =>
  word.connector !== undefined ||
  ["DET", "ADP", "NUM", "PRON", "AUX"].includes(word.tag) ||
  is(
    word,
    ...TRIGGERS,
    "anyone",
    "framing",
    "filler",
    "following",
    "cases",
    "auxiliary",
    "qualifier",
    "negation",
    "or",
    "comparison",
  );

/**
 * Where a lead-in's last words start, if they do nothing but announce a list of conditions: "unless the patient has:",
 * "for people with any of the following:". They belong to no segment.
 */
export function announcementOf(statement: Statement): number | undefined {
  if (!leadsIn(statement)) return undefined;
  const { words, forces, coreEnd } = statement;
  const tailFrom = (belongs: (word: Word, at: number) => boolean) => {
    let first = coreEnd;
    while (
      first > Math.max(0, coreEnd - MAX_ANNOUNCEMENT) &&
      words[first - 1]!.lower !== "," &&
      belongs(words[first - 1]!, first - 1)
    )
      first--;
    return first;
  };
  // After "unless", any words announce the list if they need it to end their clause.
  const clause = tailFrom((_, at) => !isSureOrder(forces[at]!));
  const exception = words
    .slice(clause, coreEnd)
    .findIndex(
      (word, at) =>
        is(word, "unless") && (is(word, "except") || holds(words.slice(clause + at, clause + at + 3), "that")),
    );
  if (exception >= 0 && onlyAnnounces(words[coreEnd - 1]!)) return clause + exception;

  const first = tailFrom((word, at) => onlyAnnounces(word) && !isInjunctive(forces[at]!));
  const tail = words.slice(first, coreEnd);
  const opener = tail.findIndex(
    (word, at) =>
      is(word, "unless", "if", "when", "inCase", "among") ||
      (is(word, "preposition") &&
        holds(tail.slice(at + 1, at + 3), "anyone") &&
        holds(tail.slice(at + 2), "qualifier")) ||
      (is(word, "relative") &&
        is(word, "qualifier") &&
        holds(tail.slice(at), "framing") &&
        holds(words.slice(Math.max(0, first - 8), first + at), "person")) ||
      (is(word, "for") && tail.length === 1 && is(words[first - 1], "advised", "forbids")),
  );
  return opener < 0 ? undefined : first + opener;
}

/** True for a lead-in that is an order with no object: "Do not offer:", "Clinicians should:", "Il est recommandé de :". */
export function awaitsActions(statement: Statement): boolean {
  const { words, forces, coreEnd } = statement;
  const order = forces.findIndex(isInjunctive);
  if (order < 0 || !leadsIn(statement) || coreEnd - order > 4) return false;
  const rest = words.slice(order + 1, coreEnd);
  if (!isSureOrder(forces[order]!)) return is(rest.at(-1), "to") && rest.length === 1;
  return rest.every(
    (word) =>
      is(word, "not", "to") ||
      word.tag === "ADV" ||
      (is(word, "action") && forces[order] === "imperative" && holds(rest, "not")),
  );
}

/** What a lead-in promises: conditions ("in patients who:"), actions ("clinicians should:") or something else. */
export function promiseOf(statement: Statement): "conditions" | "actions" | "things" | "nothing" {
  const { words, forces, force, part } = statement;
  if (announcementOf(statement) !== undefined) return "conditions";
  if (leadsIn(statement) && ((part.isListResumed && !isAdvising(statement)) || listsBareConditions(statement)))
    return "conditions";
  const end = statement.coreEnd;
  const core = words.slice(Math.max(0, end - 60), end);
  const last = core.findLastIndex((word) => is(word, "especially") || (!word.connector && !is(word, "filler")));
  const [word, tail] = [core[last], core.slice(Math.max(0, last - 4))];
  const following = core.findLastIndex((one) => is(one, "following"));
  if (is(word, ...TRIGGERS, "person") || (holds(tail, "person") && holds(core.slice(last - 1), "qualifier")))
    return "conditions";
  if (isInjunctive(force)) {
    const exemplified = is(word, "especially") ? core.slice(Math.max(0, last - 4), last) : [];
    if (
      is(core[last - 1], "toTreat") ||
      (holds(exemplified, "disease", "person") && !holds(exemplified, "care") && !holds(core.slice(-9), "action"))
    )
      return "conditions";
  }
  if (following >= 0) {
    if (holds(core.slice(Math.max(0, following - 8), following), "basis")) return "things";
    const named = core.slice(Math.max(0, following - 2), following + 3);
    if (holds(named, "care", "choice") && !holds(named, "cases")) return "actions";
    const before = core.slice(Math.max(0, following - 9), following);
    if (holds(named, "cases", "person", "disease") || holds(before, "if", "when", "inCase", "person"))
      return "conditions";
  }
  if (
    holds(tail, "if", "when", "relative") &&
    following < 0 &&
    !tail.some(({ tag }) => tag === "ADJ") &&
    core[last - 1]?.lower !== ","
  )
    return "conditions";
  const endsInOrder = forces.slice(Math.max(0, end - 3), end).some(isInjunctive) && !/NOUN|ADJ/.test(word?.tag ?? "");
  if (endsInOrder || is(word, "action", "done", "advised", "must", "may")) return "actions";
  if (following >= 0 || is(word, "preposition", "auxiliary", "especially", "choice"))
    return holds(core, "care", "choice", "action", "done") ? "actions" : "things";
  if (
    !isInjunctive(force) &&
    (is(words[0], "purpose") || (is(words[0], "preposition") && words[1]?.form === "infinitive"))
  )
    return "actions";
  return (is(words[end], "and", "or") || is(word, "and", "or")) && holds(core, "person") ? "conditions" : "nothing";
}

/** Items such as "if it bleeds;" say when, and leave it to their lead-in to say what. */
function listsBareConditions(lead: Statement): boolean {
  const items = itemsOf(lead).slice(0, 8);
  const bare = items.filter(({ statements: [first], items: nested }) => {
    if (
      !first ||
      nested.length > 0 ||
      isInjunctive(first.force) ||
      !is(first.words[0], "if", "when", "inCase", "among")
    )
      return false;
    const core = first.words.slice(0, Math.min(60, first.coreEnd));
    const pause = core.findIndex(({ lower }) => /^[,:]$/.test(lower));
    return (
      pause < 0 ||
      (core[pause]!.lower === "," &&
        holds(core.slice(pause), "disease", "comparison") &&
        !holds(core.slice(pause), "care", "action", "done"))
    );
  });
  return 2 * bare.length > items.length;
}
