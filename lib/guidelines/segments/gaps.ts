/** The places in a sentence at which a segment could start or end, and what comes after each. */
import { isFiniteVerb, isInjunctive } from "../outline/force.ts";
import type { Statement } from "../outline/outline.ts";
import { bracketStep, isRemark, isSeparator } from "../outline/punctuation.ts";
import { holds, is, TRIGGERS, type Word } from "../outline/words.ts";

const LOOKAHEAD = 24;

/** The indexes of the words before which a sentence may be cut. */
export function cutsOf({ words, forces, coreEnd }: Statement): number[] {
  return [...words.keys()].filter((at) => {
    const [word, previous] = [words[at]!, words[at - 1]];
    if (!previous || at === coreEnd) return true;
    if (at > coreEnd || (word.connector && word.connector !== "and" && !isInjunctive(forces[at]!))) return false;
    if (
      isSeparator(word) ||
      isSeparator(previous) ||
      is(word, "contrast") ||
      is(previous, "contrast", "sequence", "otherwise")
    )
      return true;
    if (is(word, "not") && previous.tag === "AUX") return false;
    if (is(previous, ...TRIGGERS, "not", "relative", "must", "may") || previous.lower === "-") return false;
    if (is(word, ...TRIGGERS, "vague", "concession", "especially", "reason", "anaphor", "purpose", "no")) return true;
    if (isFiniteVerb(word) || is(word, "not", "auxiliary", "impersonal") || forces[at] === "imperative")
      return !is(previous, "auxiliary", "impersonal");
    const namesPatient = holds(words.slice(at, at + 4), "person", "disease", "state");
    if (previous.tag === "ADP" || previous.tag === "DET") return is(previous, "of") && namesPatient;
    if (word.tag === "ADP" || word.tag === "SCONJ" || is(word, "preposition", "qualifier"))
      return !is(word, "of") || namesPatient;
    return previous.tag === "VERB" || is(previous, "action")
      ? namesPatient
      : word.tag === "DET" ||
          word.tag === "PRON" ||
          (is(word, "person") && is(words[at + 1], "qualifier") && previous.tag !== "ADJ");
  });
}

/** The punctuation and conjunction at a cut, and what kind of words follow them. */
export function gapAt(statement: Statement, at: number): { mark: string; next: string } {
  const { words, coreEnd } = statement;
  let [from, to] = [at, at];
  while (from > Math.max(0, at - 4) && isSeparator(words[from - 1]!) && bracketStep(words[from - 1]!) >= 0) from--;
  while (to < Math.min(words.length, at + 4) && isSeparator(words[to]!)) to++;
  if (from === 0) return { mark: "start", next: nextOf(statement, to) };
  if (at >= coreEnd) return { mark: "end", next: "edge" };
  const separators = words.slice(from, to);
  const mark = [";", ":", "(", ")", ",", "–", "that"].find((one) =>
    separators.some(({ lower, role }) => lower === one || role === one),
  );
  return { mark: `${mark ?? ""}${holds(separators, "or", "and") ? "+" : ""}`, next: nextOf(statement, to) };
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

/** For each word, the bracket or the connector ("because", "especially") under which it stands. */
export function asidesOf(words: Word[]): string[] {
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
