/** The features of each chunk of a sentence, and of the gap before it. */
import { isFiniteVerb, isInjunctive } from "../../outline/force.ts";
import { leadOf, leadsIn, type Statement } from "../../outline/outline.ts";
import { isSeparator } from "../../outline/punctuation.ts";
import { holds, is, TRIGGERS, type Word } from "../../outline/words.ts";
import { bucket, featureList } from "../featureList.ts";
import { asidesOf, gapAt, topicOf } from "../gaps.ts";
import { gistOf, labelOf, layoutOf, promiseOf } from "../leadIns.ts";

/** How far a feature looks for a word of some kind. */
const REACH = 40;

const isPause = ({ lower }: Word) => lower === "," || lower === ";" || lower === ":";
const isNoun = ({ tag }: Word) => tag === "NOUN" || tag === "PROPN";

/** For each place, the last word before it that passes a test, and the first from it on. Both are -1 when there is none. */
function nearest(words: Word[], test: (word: Word, at: number) => boolean): { last: number[]; next: number[] } {
  const passes = words.map(test);
  const [last, next] = [[-1], Array<number>(words.length + 1).fill(-1)];
  for (let at = 0; at < words.length; at++) last.push(passes[at] ? at : last[at]!);
  for (let at = words.length - 1; at >= 0; at--) next[at] = passes[at] ? at : next[at + 1]!;
  return { last, next };
}

/** The widest phrase of the parse that starts at each word and that ends at it, by its head; and the branch of the root that holds it. */
function phrasesOf(words: Word[]) {
  const places = new Map(words.map(({ index }, at) => [index, at]));
  const heads = words.map(({ head }) => places.get(head) ?? -1);
  const [first, last, branch] = [[...words.keys()], [...words.keys()], [...words.keys()]];
  words.forEach((word, at) => {
    for (let up = heads[at]!, depth = 0; up >= 0 && depth < REACH && !isSeparator(word); up = heads[up]!, depth++) {
      [first[up], last[up]] = [Math.min(first[up]!, at), Math.max(last[up]!, at)];
      if (heads[up]! >= 0) branch[at] = up;
    }
  });
  const widest = (edges: number[]) =>
    words.map((_, at) => {
      let top = at;
      for (let depth = 0; depth < REACH && heads[top]! >= 0 && edges[heads[top]!] === at; depth++) top = heads[top]!;
      return top;
    });
  return { heads, first, last, branch, starting: widest(first), ending: widest(last) };
}

export function spanFeatures(statement: Statement, cuts: number[], advises: boolean): Int32Array[] {
  const { words, forces, coreEnd, part } = statement;
  const [kind, aside] = [layoutOf(statement), asidesOf(words)];
  const isOrder = (at: number) => isInjunctive(forces[at]!) && aside[at] !== "bracket";
  const outside = (test: (word: Word) => boolean) =>
    nearest(words, (word, at) => aside[at] !== "bracket" && test(word));
  const orders = nearest(words, (_, at) => isOrder(at));
  const pauses = outside(isPause);
  const verbs = outside(isFiniteVerb);
  const nouns = nearest(words, (word) => isNoun(word) && !word.connector);
  const content = nearest(words, (word) => !isSeparator(word));
  const openers = nearest(
    words,
    (word, at) =>
      aside[at] !== "bracket" &&
      (isOrder(at) ||
        is(word, ...TRIGGERS, "reason", "concession", "purpose") ||
        (is(word, "preposition") && !is(word, "of") && holds(words.slice(at + 1, at + 5), "person"))),
  );
  const phrases = phrasesOf(words);
  const opens = leadsIn(statement) ? promiseOf(statement) : "no";
  const lead = leadOf(part);
  const label = labelOf(statement);
  const listed = kind === "listed" ? promiseOf(lead!) : kind;
  const mode = advises ? (orders.next[0]! < 0 ? "plain" : "order") : kind === "heading" ? kind : "condition";
  const roleAt = (at: number) => (at < 0 || at >= coreEnd ? "edge" : isOrder(at) ? "order" : words[at]!.role);
  const lowerAt = (at: number) => words[at]?.lower;
  const count = ({ next }: { next: number[] }, from: number, to: number) => {
    let found = 0;
    for (let at = next[from]!; at >= 0 && at < to && found < 2; at = next[at + 1]!) found++;
    return found;
  };

  return [...cuts, words.length].map((at, step) =>
    featureList((add) => {
      const word = words[at];
      const [role, before] = [roleAt(at), roleAt(at - 1)];
      const [left, right] = [content.last[at]!, content.next[at]!];
      const { mark, next } = gapAt(statement, at);
      const [lastOrder, nextOrder] = [orders.last[at]!, orders.next[at]!];
      const side = mode !== "order" ? mode : lastOrder < 0 ? "before" : nextOrder < 0 ? "after" : "between";
      const opener = openers.last[at]!;
      const openerRole = roleAt(opener);
      const verbsSince = count(verbs, opener + 1, at);
      const pausesAhead = nextOrder < 0 ? -1 : count(pauses, at + 1, nextOrder);
      const edge =
        at === 0 ? "start" : at >= coreEnd ? "end" : isSeparator(word!) ? "separator" : mark === "" ? "inner" : "after";

      add("edge", edge, mode);
      add("edge in layout", edge, mode, listed, opens);
      add("roles", before, role);
      if (!word || at > coreEnd) return;
      if (label.length > 0) add("label", gistOf(label), Math.sign(at - label.length), edge, mode);
      if (at === 0) {
        const opening = words.slice(
          0,
          Math.min(REACH, ...[pauses.next[0]!, orders.next[0]!, coreEnd].filter((end) => end >= 0)),
        );
        add(
          "opening names",
          holds(opening.slice(0, 6), "person"),
          word.tag === "ADP" || is(word, ...TRIGGERS),
          mode,
          label.length > 0,
        );
        add("opening", gistOf(opening), mode, roleAt(opening.length), word.tag);
        add(
          "opening qualified",
          holds(opening.slice(0, 5), "person"),
          holds(opening, "qualifier", "relative"),
          roleAt(opening.length),
        );
      }
      add("word", word.lower);
      add("word before", lowerAt(at - 1));
      add("word after", lowerAt(at + 1));
      add("words before", lowerAt(at - 1), word.lower);
      add("words after", word.lower, lowerAt(at + 1));
      add("tags", words[at - 1]?.tag, word.tag, word.form);
      add("tags after", word.lower, words[at + 1]?.tag, words[at + 1]?.form);
      add("roles around", before, role, roleAt(at + 1));
      add("roles ahead", role, roleAt(at + 1), roleAt(at + 2));
      add("roles behind", roleAt(at - 2), before, role);
      add("role by side", role, side, edge);
      add("role before by side", before, side, edge);
      add("cluster", word.cluster);
      add("force", forces[at], side);
      add("aside", aside[at], side, edge);
      for (const name of word.classes) add("class", name, edge === "start");

      add("gap", edge, mark, next, side);
      add("gap roles", edge, roleAt(left), roleAt(right));
      add("gap words", edge, mark, lowerAt(right));
      add("gap tags", edge, mark, words[right]?.tag, words[right]?.form);
      add("gap in clause", edge, next, openerRole, verbsSince);
      add("gap before order", edge, mark, pausesAhead, openerRole);
      add("gap distance", edge, mark, nextOrder < 0 ? -1 : bucket(nextOrder - at), side);
      add("clause", openerRole, verbsSince, role, side);
      add("clause start", opener === 0, openerRole, count(pauses, opener + 1, at), pausesAhead);
      add("clause word", lowerAt(opener), side, edge);
      add("clause length", openerRole, bucket(at - opener), edge);
      add("sentence start", roleAt(0), side, count(pauses, 0, at), edge);
      add("order word", words[lastOrder]?.stem, role);
      add("since order", lastOrder < 0 ? -1 : bucket(at - lastOrder), role, forces[lastOrder]);
      // "Offer people with gout a leaflet": the second object ends the condition.
      if (lastOrder >= 0 && holds(words.slice(lastOrder + 1, Math.min(at, lastOrder + 4)), "person"))
        add("after object", role, word.tag, words[at - 1]!.tag, count(verbs, lastOrder + 1, at));
      add("to end", bucket(coreEnd - at), role, opens);

      const [starting, ending] = [phrases.starting[right], phrases.ending[left]];
      const branch = phrases.branch[at]!;
      add("parse branch", words[branch]!.relation, roleAt(phrases.first[branch]!), side);
      if (starting !== undefined) {
        const head = phrases.heads[starting]!;
        add("parse starts", edge, words[starting]!.relation, roleAt(right), roleAt(head));
        add(
          "parse starts with",
          edge,
          words[starting]!.relation,
          roleAt(starting),
          bucket(phrases.last[starting]! - at),
        );
      }
      if (ending !== undefined) add("parse ends", edge, words[ending]!.relation, roleAt(phrases.first[ending]!), side);

      const chunk = words.slice(at, cuts[step + 1]);
      for (const role of new Set(chunk.slice(1, 12).map(({ role }) => role))) add("chunk holds", role, side);
      add("chunk ends", chunk.at(-1)!.role, roleAt(at + chunk.length));
      const ahead = words.slice(right, right + 10);
      const noun = words[nouns.next[at]!];
      const topic = right < 0 ? undefined : topicOf(ahead);
      const how = is(word, ...TRIGGERS, "preposition") ? word.lower : edge;
      const howRole = is(word, ...TRIGGERS, "preposition") ? role : edge;
      add("topic", how, topic);
      add("topic by side", howRole, topic, side, mark);
      add("topic after", howRole, topic, before);
      add("topic in clause", howRole, topic, openerRole);
      add("noun", how, noun?.stem);
      add("noun cluster", howRole, noun?.cluster);
      add("noun group", howRole, noun?.group, side);
      add("noun role", how, noun?.role);
      add("noun before", how, words[nouns.last[at]!]?.role, noun?.role);
      add("stem before", how, words[left]?.stem);
      add("chunk pair", how, chunk.at(-1)!.stem);
      add("chunk size", howRole, bucket(chunk.length), roleAt(at + chunk.length));
      add("force ahead", forces[at], forces[nextOrder], nextOrder < 0 ? -1 : bucket(nextOrder - at), role);
      if (word.head >= 0) {
        const governor = words[phrases.heads[phrases.starting[at]!]!];
        add("governor", how, governor?.stem);
        add("governor role", howRole, governor?.role, topic);
      }
      for (const group of new Set(ahead.slice(0, 6).map(({ group }) => group))) add("group ahead", howRole, group);
      const stop = ahead.findIndex(isPause);
      for (const role of new Set(ahead.slice(1, stop < 0 ? undefined : stop).map(({ role }) => role)))
        add("phrase holds", howRole, role);
    }),
  );
}
