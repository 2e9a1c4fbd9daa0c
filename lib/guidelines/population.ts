import { PACKS } from "../language/languages.ts";
import type { Outline } from "./outline/outline.ts";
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

/** Whom the guideline is for, by its title or else by its section on that. */
export function populationOf({ text, language, parts }: Outline): Population | null {
  const { population } = PACKS[language].guidelines.sections;
  // A cover may name the publisher or the series before the subject.
  const titles = parts
    .slice(0, 8)
    .filter(
      ({ block, isTitle }) => block.kind === "heading" && (block.page ? block.page === 1 : isTitle && block.level <= 2),
    );
  const stated = parts.find(
    ({ heading }) => heading?.statements[0] && population.test(wordingOf(text, heading.statements[0])),
  );
  const sentences = [...titles.map(({ statements }) => statements), stated?.statements.slice(0, 1) ?? []];
  const words = sentences
    .map((each) => patientsIn(each.flatMap(({ words }) => words).slice(0, MOST_WORDS)))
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
    !namesCare(words[end]!) &&
    !is(words[end], "setting")
  )
    end++;
  const isLoose = (word: Word) =>
    (isSeparator(word) && word.lower !== ")") || (["ADP", "DET", "PUNCT"].includes(word.tag) && word.lower !== ")");
  while (end > key + 1 && isLoose(words[end - 1]!)) end--;
  const found = words.slice(first, end);
  return found.every((word) => is(word, "anyone")) ? undefined : found;
}
