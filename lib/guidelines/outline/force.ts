import { holds, is, TRIGGERS, type Word } from "./words.ts";

/** The ways of giving an order, from the surest to none: the paper's injunctive words, moods and tenses. */
const FORCES = [
  "must",
  "recommend",
  "advised",
  "imperative",
  "mayBeDone",
  "willBeDone",
  "isNeeded",
  "mayDo",
  "choice",
  "isDone",
  "toDo",
  "will",
  "may",
  "weak",
  "none",
] as const;
export type Force = (typeof FORCES)[number];

export const strongest = (forces: Force[]): Force => FORCES.find((force) => forces.includes(force)) ?? "none";
export const isInjunctive = (force: Force) => FORCES.indexOf(force) <= FORCES.indexOf("isNeeded");

/** Such words give an order even in a clause that seems subordinate. */
export const isSureOrder = (force: Force) => force === "must" || force === "recommend" || force === "imperative";

/** Looser than an order: also "the options are", "the recommended doses". */
export const isAdvising = ({ force, words }: { force: Force; words: Word[] }) =>
  isInjunctive(force) || holds(words, "choice", "advised");

const CLAUSE_OPENERS = new Set([",", ":", ";", "(", "–", "—"]);
const isTensed = ({ form }: Word) => ["present", "past", "future", "conditional"].includes(form);

export const isFiniteVerb = (word: Word) => isTensed(word) || is(word, "must", "may");

/** The force of each word. The verb of a subordinate clause ("if a dose is needed") gives no order. */
export function forcesOf(words: Word[]): Force[] {
  let awaitsVerb = false;
  let isSubordinate = false;
  let verbGroupEnd = 0;
  const unpaused = is(words[0], ...TRIGGERS, "for") && !words.some(({ lower }) => /^[,:;]$/.test(lower));
  return words.map((word, at) => {
    // With no comma, "Si fièvre la ponction…" and "If it hurts offer ice" still have a main clause.
    const followsPhrase = unpaused && at > 1 && ["NOUN", "PROPN", "ADJ", "VERB", "NUM"].includes(words[at - 1]!.tag);
    if (followsPhrase && words[at - 1]!.tag !== "VERB" && (word.tag === "DET" || is(word, "impersonal")))
      awaitsVerb = false;
    if (followsPhrase && !awaitsVerb && opensOrder(words, at)) return "imperative";
    if (CLAUSE_OPENERS.has(word.lower) && word.lower !== "(")
      [awaitsVerb, isSubordinate, verbGroupEnd] = [false, false, 0];
    // "If it is not tolerated or is contraindicated": the second verb is as subordinate as the first.
    if (isSubordinate && is(words[at - 1], "or", "and") && is(word, "auxiliary")) awaitsVerb = true;
    if (awaitsVerb && isFiniteVerb(word)) [awaitsVerb, verbGroupEnd] = [false, verbGroupEndAfter(words, at)];
    if (is(word, "if", "when", "unless", "relative") && !is(word, "vague")) [awaitsVerb, isSubordinate] = [true, true];
    const force = forceAt(words, at);
    return at < verbGroupEnd && force !== "must" && force !== "none" ? "weak" : force;
  });
}

const opensOrder = (words: Word[], at: number) =>
  is(words[at], "action") &&
  !is(words[at], "plural", "done") &&
  (words[at + 1]?.tag === "DET" || (is(words[at + 1], "not") && is(words[at + 2], "action")));

function verbGroupEndAfter(words: Word[], verb: number): number {
  const length = words.slice(verb + 1, verb + 5).findIndex((word) => isFiniteVerb(word) || word.tag === "NOUN");
  return verb + 1 + (length < 0 ? 4 : length);
}

function forceAt(words: Word[], at: number): Force {
  const word = words[at]!;
  const before = words.slice(Math.max(0, at - 3), at);
  const after = words.slice(at + 1, at + 5);
  const isPredicate = holds(before, "auxiliary");
  if (word.connector) return "none";
  if (is(word, "must")) return "must";
  // "The evidence suggests" gives no order, but "despite the evidence, we suggest" does.
  const isOfEvidence = () => !is(words[at - 1], "actor") && holds(words.slice(Math.max(0, at - 8), at), "evidence");
  if (is(word, "recommend") && at > 0 && !isOfEvidence()) return "recommend";
  if (is(word, "advised") && (isPredicate || is(words[at - 1], "impersonal") || closesPhrase(words, at)))
    return "advised";
  const isImpersonal =
    isPredicate && is(after[0], "to", "that") && holds(words.slice(Math.max(0, at - 6), at), "impersonal");
  if (isImpersonal && is(word, "need", "done", "may") && !(is(word, "may") && is(after[0], "that"))) return "advised";
  if (isImperative(words, at)) return "imperative";
  if (is(word, "may") && isPredicate && word.tag === "ADJ") return "isNeeded";
  if (is(word, "may"))
    return holds(after, "done", "advised", "need", "choice") ? "mayBeDone" : holds(after, "action") ? "mayDo" : "may";
  if (is(word, "future")) {
    const isPassive =
      holds(after, "done") || (is(word, "willBe") && after.slice(0, 2).some(({ form }) => form === "participle"));
    // "Will lower" foretells an effect, where "veillera à informer" gives an order.
    return isPassive || (!is(word, "foretelling") && holds(after, "action")) ? "willBeDone" : "will";
  }
  const isWeighed = is(words[at - 1], "degree") && !holds(before, "negation");
  if (is(word, "need") && !isWeighed && (isPredicate || isTensed(word))) return "isNeeded";
  if (is(word, "choice")) return "choice";
  if (is(word, "done") && before.some((other) => is(other, "auxiliary") && other.form === "present")) return "isDone";
  if (is(word, "action") && is(words[at - 1], "preposition") && word.tag === "VERB") return "toDo";
  return is(word, "advised", "need") ? "weak" : "none";
}

/** A participle in a headline ("Not recommended in pregnancy"), as against one before a noun ("recommended dose"). */
function closesPhrase(words: Word[], at: number): boolean {
  const next = words[at + 1];
  return (
    is(words[at - 1], "negation") ||
    next === undefined ||
    (at < 6 && next.tag !== "NOUN" && !words.slice(0, 40).some(isTensed))
  );
}

/** An imperative, or an infinitive in its place. Taggers often take these for nouns, so a listed verb has the last word. */
function isImperative(words: Word[], at: number): boolean {
  let first = at;
  while (first > Math.max(0, at - 3) && isPreverbal(words[first - 1]!)) first--;
  if (first > 0 && !CLAUSE_OPENERS.has(words[first - 1]!.lower) && !is(words[first - 1], "contrast")) return false;
  const word = words[at]!;
  const next = words[at + 1];
  if (is(word, "reference")) return false;
  const opensMainClause =
    first === 0 || (first === at && is(words[0], ...TRIGGERS, "for") && /^[,:]$/.test(words[at - 1]!.lower));
  if (is(word, "action") && !(is(word, "plural") && word.tag === "NOUN")) {
    const mayBeSubject = first > 0 && !(opensMainClause && !words.slice(at, at + 24).some(isFiniteVerb));
    const isNoun =
      word.tag === "NOUN" &&
      (mayBeSubject || next === undefined || (is(next, "of") && !is(next, "to")) || isFiniteVerb(next));
    return !isNoun && (next?.lower !== "-" || is(word, "verbPrefix")) && word.form !== "participle";
  }
  if (!opensMainClause) return false;
  // No noun or adjective stands right before an article.
  const takesObject =
    ["NOUN", "PROPN", "ADJ"].includes(word.tag) && word.classes.every((name) => name === "care") && next?.tag === "DET";
  return takesObject || (word.tag === "VERB" && (word.form === "imperative" || word.form === "infinitive"));
}

const isPreverbal = (word: Word) =>
  (word.tag === "ADV" && !is(word, "purpose")) || is(word, "negation", "sequence", "preverbal");
