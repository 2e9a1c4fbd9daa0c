/** What every layer of the segmenter needs to know about a sentence: its layout, its lead-in and its gaps. */
import { bracketStep, isSeparator } from "../outline/chunks.ts";
import { isAdvising, isFiniteVerb, isInjunctive } from "../outline/force.ts";
import { itemsOf, leadOf, leadsIn, type Statement } from "../outline/outline.ts";
import { holds, is, TRIGGERS, type Word } from "../outline/words.ts";

export const bucket = (count: number) => Math.min(6, Math.floor(Math.log2(count + 1)));

/** A place where a segment could start or end. */
export interface Gap {
  /** Its punctuation and conjunction. */
  mark: string;
  /** What comes after it: a connector, a clause that gives an order, a population... */
  next: string;
  /** Whether the sentence's order has been given by then. */
  side: string;
}

export interface Surroundings {
  kind: "heading" | "listed" | "item" | "prose";
  /** The kind; with or without a verb; opening a list or not. */
  layout: string;
  /** Facts about the sentence that leads into this one's list, or else about the heading above it. */
  lead: string[];
  /** For each word, the bracket or the connector ("because", "especially") under which it stands. */
  aside: string[];
  /** Where the words end, without the punctuation, the citations and the grade that follow them. */
  coreEnd: number;
  /** The gap before a word. All the separators of a run share one. */
  gapAt(at: number): Gap;
}

export function surroundingsOf(statement: Statement): Surroundings {
  const { part, words } = statement;
  const isFirst = statement === part.statements[0];
  const lead = isFirst ? leadOf(part) : undefined;
  const isItem = isFirst && (part.block.kind === "item" || part.numbered);
  const kind =
    part.block.kind === "heading" ? "heading" : lead && promises(lead) ? "listed" : isItem ? "item" : "prose";
  const opens = leadsIn(statement) || words.at(-1)!.lower === ":";
  const coreEnd = coreEndOf(words);
  const order = statement.forces.findIndex(isInjunctive);
  const gaps: Gap[] = [];
  return {
    kind,
    layout: `${kind} ${words.some(isFiniteVerb) ? "clause" : "phrase"} ${opens ? (itemsOf(statement).length > 0 ? "opens" : "colon") : ""}`,
    lead: kind === "listed" ? leadFacts(lead!) : headingFacts(statement),
    aside: asides(words),
    coreEnd,
    gapAt: (at) => (gaps[at] ??= gapOf(statement, at, coreEnd, order)),
  };
}

const promises = (lead: Statement) =>
  leadsIn(lead) && (lead.part.block.kind !== "heading" || promiseOf(lead) !== "nothing" || lead.force !== "none");

const LOOKAHEAD = 24;

function gapOf(statement: Statement, at: number, coreEnd: number, order: number): Gap {
  const { words } = statement;
  let [from, to] = [at, at];
  while (from > Math.max(0, at - 4) && isSeparator(words[from - 1]!) && bracketStep(words[from - 1]!) >= 0) from--;
  while (to < Math.min(words.length, at + 4) && isSeparator(words[to]!)) to++;
  const separators = words.slice(from, to);
  const punctuation =
    [";", ":", "(", ")", ",", "–"].find((mark) => separators.some(({ lower }) => lower === mark)) ??
    separators.find((word) => is(word, "that"))?.lower;
  const conjunction = holds(separators, "or", "and") ? "+" : "";
  const side = order < 0 ? "noOrder" : to <= order ? "beforeOrder" : "afterOrder";
  if (from === 0) return { mark: "start", next: nextOf(statement, to), side };
  return at >= coreEnd
    ? { mark: "end", next: "edge", side }
    : { mark: `${punctuation ?? ""}${conjunction}`, next: nextOf(statement, to), side };
}

function nextOf({ words, forces }: Statement, at: number): string {
  const word = words[at];
  const connector = (["vague", "concession", "especially", "reason", "purpose", "anaphor", "time"] as const).find(
    (name) => is(word, name),
  );
  if (!word || connector) return connector ?? "edge";
  if (is(word, ...TRIGGERS)) return "trigger";
  const order = forces.slice(at, at + (is(word, "auxiliary", "negation", "additive") ? 4 : 1)).findIndex(isInjunctive);
  if (order >= 0 && !holds(words.slice(at, at + order), "that")) return "order";
  if (isRemark(words, at - 1)) return "remark";
  if (is(word, "preposition") && words[at + 1]?.form === "infinitive") return "infinitive";
  if (topicOf(words.slice(at, at + 7)) === "somePersons" && !is(word, "qualifier")) {
    if (is(word, "preposition")) return is(word, "of") ? "preposition" : "forPersons";
    if (holds(words.slice(at, at + 3), "person") && !forces.slice(at, at + 3).some(isInjunctive)) return "persons";
  }
  if (is(word, "preposition") && !is(word, "qualifier", "comparison"))
    return `${is(word, "for") ? "for" : "preposition"} ${topicOf(words.slice(at, at + 7))}`;
  if (is(word, "relative", "qualifier")) return "qualifier";
  let depth = 0;
  let hasVerb = false;
  for (let next = at; next < Math.min(words.length, at + LOOKAHEAD); next++) {
    depth += bracketStep(words[next]!);
    if (depth > 0) continue;
    if (depth < 0 || /^[,;:]$/.test(words[next]!.lower)) break;
    if (isInjunctive(forces[next]!)) return "orderClause";
    hasVerb ||= isFiniteVerb(words[next]!);
  }
  return is(word, "contrast", "sequence")
    ? "sequel"
    : isFiniteVerb(word)
      ? "verb"
      : hasVerb
        ? "clause"
        : word.tag === "ADJ"
          ? "adjective"
          : "phrase";
}

const TOPICS = ["person", "disease", "comparison", "state", "setback", "setting", "care", "action", "measure"] as const;

/** What the first phrase of some words is about. */
export function topicOf(words: Word[]): string {
  const stop = words.findIndex(
    (word, at) =>
      at > 0 &&
      (/^[;:(]$/.test(word.lower) ||
        ((at > 1 || words[0]!.tag === "NOUN") && (is(word, "preposition") || isFiniteVerb(word)))),
  );
  const phrase = stop < 0 ? words : words.slice(0, stop);
  const topic = TOPICS.find((name) => holds(phrase, name)) ?? (words[1]?.form === "gerund" ? "action" : "other");
  const person = phrase.findIndex((word) => is(word, "person"));
  const isQualified =
    holds(words.slice(person + 1, person + 4), "qualifier", "state", "comparison") ||
    holds(words.slice(0, person), "state", "disease", "qualifier");
  return topic === "person" &&
    (isQualified || words[person + 1]?.form === "participle" || words[person + 1]?.tag === "ADJ")
    ? "somePersons"
    : topic;
}

/** What a lead-in promises: conditions ("in patients who:"), actions ("clinicians should:") or something else. */
export function promiseOf(statement: Statement): "conditions" | "actions" | "things" | "nothing" {
  const { words, forces, force, part } = statement;
  if (leadsIn(statement) && ((part.isListResumed && !isAdvising(statement)) || listsBareConditions(statement)))
    return "conditions";
  const end = coreEndOf(words);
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
    const core = first.words.slice(0, Math.min(60, coreEndOf(first.words)));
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

function leadFacts(lead: Statement): string[] {
  const promise = promiseOf(lead);
  const telling = ["following", "choice", "care", "cases", "evidence", "negation", "if", "inCase", "among"] as const;
  return [
    `promise ${promise}`,
    `leadForce ${lead.force}`,
    `lead ${promise} ${isInjunctive(lead.force)}`,
    ...telling.filter((name) => holds(lead.words.slice(-60), name)).map((name) => `leadHas ${name}`),
  ];
}

function headingFacts({ part }: Statement): string[] {
  const words = part.heading?.statements[0]?.words.slice(0, 30) ?? [];
  const telling = ["advised", "care", "evidence", "choice", "reference", "background"] as const;
  return telling.filter((name) => holds(words, name)).map((name) => `headingHas ${name}`);
}

function asides(words: Word[]): string[] {
  let depth = 0;
  let connector = "";
  return words.map((word, at) => {
    const aside = depth > 0 ? "bracket" : connector;
    depth = Math.max(0, depth + bracketStep(word));
    // The comma of "en effet," opens the reason rather than closing it.
    const opensReason = word.lower === "," && words[at - 1]?.connector === "reason";
    if (depth === 0 && /^[,;:]$/.test(word.lower) && !opensReason) connector = "";
    else if (depth === 0)
      connector =
        (["reason", "concession", "especially", "purpose"] as const).find((name) => is(word, name)) ?? connector;
    return aside;
  });
}

/** A bracket that cites or grades, and so belongs to no segment. */
function isRemark(words: Word[], at: number): boolean {
  if (!words[at] || bracketStep(words[at]!) <= 0) return false;
  const inside = words.slice(at + 1, at + 4);
  return (
    holds(inside, "reference", "grading") || inside.slice(0, 2).every(({ tag }) => tag === "NUM" || tag === "PUNCT")
  );
}

function coreEndOf(words: Word[]): number {
  let end = words.length;
  for (let at = end - 1, depth = 0; at > 0; at--) {
    const word = words[at]!;
    depth -= bracketStep(word);
    const closes = bracketStep(word) < 0;
    if (depth > 0 || closes) continue;
    if (bracketStep(word) > 0 ? !isRemark(words, at) : !isSeparator(word) && word.tag !== "PUNCT") break;
    end = at;
  }
  return end;
}

/** The first sentences of the items around this one in its list, or of the headings around it, itself included. */
export function neighboursInList({ part }: Statement): Statement[] {
  return part.neighbours.flatMap(({ statements }) => statements.slice(0, 1));
}

/** How many of a span's words hang from a word outside it. A phrase or a clause has one. */
export function looseEnds(words: Word[]): number {
  const [first, last] = [words[0]!.index, words.at(-1)!.index];
  return Math.min(3, words.filter(({ head, tag }) => tag !== "PUNCT" && (head < first || head > last)).length);
}
