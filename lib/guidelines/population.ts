import { PACKS } from "../language/languages.ts";
import { type Outline, overlap } from "./outline/outline.ts";
import { isSeparator } from "./outline/punctuation.ts";
import { wordingOf } from "./outline/wording.ts";
import { holds, is, type Word } from "./outline/words.ts";
import type { Population } from "./scopeTree.ts";

const MOST_WORDS = 60;
const MODIFIERS = new Set(["ADJ", "NOUN", "PROPN", "NUM", "X"]);

const namesPatients = (word: Word) =>
  !word.connector && (is(word, "person") || word.group === "condition" || (is(word, "disease") && !word.group));
const namesCare = (word: Word) =>
  is(word, "handling", "forestalling", "reference", "topic") && word.group !== "condition";

/** The care that patients are "undergoing", or are "after", is part of who they are. */
const narrows = (before: Word[]) => before.slice(-3).some((word) => word.form === "gerund" || is(word, "time"));

/** Whom the guideline is for, by its title or else by its section on that. */
export function populationOf({ text, language, parts }: Outline): Population | null {
  const { sections, publisher, edition } = PACKS[language].guidelines;
  // A cover may name the publisher or the series before the subject.
  const titles = parts
    .slice(0, 8)
    .filter(
      ({ block, isTitle }) => block.kind === "heading" && (block.page ? block.page === 1 : isTitle && block.level <= 2),
    );
  const stated = parts.find(
    ({ heading }) => heading?.statements[0] && sections.population.test(wordingOf(text, heading.statements[0])),
  );
  const sentences = [...titles.map(({ statements }) => statements), stated?.statements.slice(0, 1) ?? []];
  /** Without the publisher's name, which may hold a disease's, and without the edition. */
  function subjectIn(words: Word[]): Word[] {
    const { start } = words[0] ?? { start: 0 };
    const title = text.slice(start, words.at(-1)?.end ?? 0);
    const asides = [...title.matchAll(publisher), ...title.matchAll(edition)].map(({ 0: aside, index }) => ({
      start: start + index,
      end: start + index + aside.length,
    }));
    return words.filter((word) => asides.every((aside) => overlap(aside, word) === 0));
  }
  const words = sentences
    .map((each) => patientsIn(subjectIn(each.flatMap(({ words }) => words).slice(0, MOST_WORDS))))
    .find(Boolean);
  if (!words) return null;
  const span = { start: words[0]!.start, end: words.at(-1)!.end };
  return { ...span, text: wordingOf(text, span) };
}

/** "Management of chronic pain in adults: a guideline" gives "chronic pain in adults". */
function patientsIn(words: Word[]): Word[] | undefined {
  const isForestalled = holds(words, "forestalling") && !holds(words, "handling");
  const key = words.findIndex((word, at) =>
    isForestalled
      ? is(word, "person") ||
        (namesPatients(word) && is(words[at - 1], "for", "among") && words.slice(0, at).some(namesPatients))
      : namesPatients(word),
  );
  if (key < 0) return undefined;
  const modifies = (word: Word) =>
    !namesCare(word) && !word.connector && (MODIFIERS.has(word.tag) || word.lower === "-" || is(word, "state"));
  let [first, end] = [key, key + 1];
  while (first > 0 && modifies(words[first - 1]!)) first--;
  while (
    end < words.length &&
    !/^[:.;–—]$/.test(words[end]!.lower) &&
    (!(namesCare(words[end]!) || is(words[end], "setting")) || narrows(words.slice(key, end)))
  )
    end++;
  // "…in primary and community care" is left out whole.
  const opener = words.slice(0, end).findLastIndex((word) => is(word, "preposition"));
  const isCutShort = words[end] && words[end]!.tag !== "PUNCT" && !words.slice(opener, end).some(namesPatients);
  if (isCutShort && opener > key) end = opener;
  const isLoose = (word: Word) =>
    (isSeparator(word) && word.lower !== ")") || (["ADP", "DET", "PUNCT"].includes(word.tag) && word.lower !== ")");
  while (end > key + 1 && isLoose(words[end - 1]!)) end--;
  const found = words.slice(first, end);
  return found.every((word) => is(word, "anyone")) ? undefined : found;
}
