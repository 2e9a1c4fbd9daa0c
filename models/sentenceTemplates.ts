import type { Language } from "../lib/language/languages.ts";
import { PACKS } from "../lib/language/languages.ts";
import type { TermKind } from "../lib/language/packs/clinicalTerms.ts";
import { wordSet } from "../lib/language/packs/wordLists.ts";
import { countClasses } from "../lib/language/syntax/tagDictionary.ts";
import type { TreebankSentence } from "../lib/language/syntax/treebank.ts";
import { WORD_CLASSES } from "../lib/language/syntax/universalLabels.ts";
import { createToken } from "../lib/language/text/tokenise.ts";
import { createRandom, randomBelow } from "../lib/learning/random.ts";

/** Each template is filled in this many ways. */
const VARIANTS = 8;
const OPEN_TAGS = new Set(["NOUN", "PROPN", "VERB", "ADJ", "X", "INTJ"]);

const classNamed = (name: string) =>
  WORD_CLASSES.findIndex(({ tag, form }) => tag === name || (tag === "VERB" && form.startsWith(name)));

/** Tagged clinical sentences from the templates in models/training, whose first lines explain the notation. */
export function fillTemplates(templates: string, treebank: TreebankSentence[], language: Language): TreebankSentence[] {
  const random = createRandom(1);
  const pick = (choices: string[]) => choices[randomBelow(random, choices.length)]!;
  const functionWords = functionWordClasses(treebank);

  function fillWord(pattern: string, isFirst: boolean) {
    const [, choices = "", name] = /^(.+?)(?:\/([A-Za-z]{3,}))?$/.exec(pattern)!;
    const kind = choices.startsWith("$") ? (choices.slice(1) as TermKind) : undefined;
    const word = pick(kind ? [...wordSet(PACKS[language].terms.words[kind]!)] : choices.split("|"));
    const token = createToken(isFirst ? word[0]!.toUpperCase() + word.slice(1) : word, 0);
    const implied = /^\d/.test(word) ? classNamed("NUM") : kind ? undefined : functionWords.get(token.hash);
    const wordClass = name ? classNamed(name) : (implied ?? classNamed("NOUN"));
    if (wordClass < 0) throw new RangeError(`A template has the unknown tag ${name}`);
    return { token, wordClass };
  }

  const lines = templates.split("\n").filter((line) => line !== "" && !line.startsWith("#"));
  return lines.flatMap((line) =>
    Array.from({ length: VARIANTS }, (_, variant) => {
      const words = line.split(" ").map((pattern, i) => fillWord(pattern, i === 0 && variant > 0));
      const [tokens, classes] = [words.map(({ token }) => token), words.map(({ wordClass }) => wordClass)];
      return { tokens, classes, heads: [], relations: [] };
    }),
  );
}

/** The commonest class of each word that is most often not a noun, verb or adjective. */
function functionWordClasses(treebank: TreebankSentence[]): Map<number, number> {
  const commonest = [...countClasses(treebank)].map(
    ([word, times]) => [word, times.indexOf(Math.max(...times))] as const,
  );
  return new Map(commonest.filter(([, wordClass]) => !OPEN_TAGS.has(WORD_CLASSES[wordClass]!.tag)));
}
