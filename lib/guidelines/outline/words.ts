import type { Token } from "../../language/analysedText.ts";
import type { Language } from "../../language/languages.ts";
import { PACKS } from "../../language/languages.ts";
import type { FunctionWord, GuidelineWords, WordClass } from "../../language/packs/guidelineWords.ts";
import type { Group } from "../../terminology/terminology.ts";

export interface Word extends Token {
  /** The token's index in the document, to which `head` refers. */
  index: number;
  /** The classes of the listed phrases that start at this word. */
  classes: (WordClass | FunctionWord)[];
  /** Without accents or inflection, and cut short. */
  stem: string;
  /** Its most telling class, or else its tag: what it is in terms that hold in any language. */
  role: string;
  cluster: number;
  /** What the terminology takes it for. */
  group: Group | undefined;
  /** Set after the first word of a connector such as "in case of". */
  connector?: WordClass;
}

/** The connectors that open a condition, the most telling first. */
export const TRIGGERS: WordClass[] = ["otherwise", "unless", "if", "when", "inCase", "among", "time"];
const CONNECTORS = new Set<WordClass>([
  "idiom",
  ...TRIGGERS,
  "vague",
  "concession",
  "especially",
  "reason",
  "anaphor",
  "and",
]);

const CLASS_OF_GROUP: Partial<Record<Group, WordClass>> = {
  condition: "disease",
  drug: "care",
  procedure: "care",
  device: "care",
};

/** The most telling first. */
const ROLES: Word["classes"] = [
  ...(["vague", "concession", "especially", "reason", "anaphor", "purpose"] as const),
  ...TRIGGERS,
  ...([
    "or",
    "and",
    "contrast",
    "sequence",
    "that",
    "must",
    "may",
    "recommend",
    "advised",
    "auxiliary",
    "negation",
    "person",
    "relative",
    "comparison",
    "infinitive",
    "of",
    "for",
    "to",
    "qualifier",
    "preposition",
    "following",
    "disease",
    "state",
    "setback",
    "action",
    "done",
    "care",
    "actor",
    "measure",
    "need",
    "choice",
    "cases",
    "setting",
    "background",
    "evidence",
    "topic",
    "reference",
  ] as const),
];

export function is(word: Word | undefined, ...classes: Word["classes"]): boolean {
  if (word) for (const name of word.classes) if (classes.includes(name)) return true;
  return false;
}

export const holds = (words: Word[], ...classes: Word["classes"]) => words.some((word) => is(word, ...classes));

const withoutAccents = (word: string) => word.normalize("NFD").replace(/\p{M}/gu, "");

const STEM_LENGTH = 7;

export const stemOf = (lower: string, { inflection }: GuidelineWords) =>
  withoutAccents(lower).replace(inflection, "").slice(0, STEM_LENGTH);

/** Capitals often lose their accents, but short words need theirs: "ou" and "où". So do endings: "-ite" and "-ité". */
const fold = (word: string) => (word.length > 4 && !word.startsWith("*") ? withoutAccents(word) : word);

export const listed = (list: string) => list.split(",").map((phrase) => phrase.trim());

interface Phrase {
  name: WordClass;
  rest: string[];
}

const phrasesByLanguage = new Map<Language, Map<string, Phrase[]>>();

function phrasesByFirstWord(language: Language): Map<string, Phrase[]> {
  const known = phrasesByLanguage.get(language);
  if (known) return known;
  const phrases = new Map<string, Phrase[]>();
  for (const [name, list] of Object.entries(PACKS[language].guidelines.classes) as [WordClass, string][]) {
    // The tokeniser splits some hyphenated words and keeps others whole.
    for (const phrase of new Set(listed(list).flatMap((one) => [one, one.replace(/[-/]/g, " $& ")]))) {
      const [first, ...rest] = phrase.split(/\s+/).map(fold);
      phrases.set(first!, [...(phrases.get(first!) ?? []), { name, rest }]);
    }
  }
  phrasesByLanguage.set(language, phrases);
  return phrases;
}

const MAX_AFFIX = 16;

/** Every way in which a list could name this word: as it is, without an ending, or by its start or end. */
function spellingsOf(lower: string, { endings }: GuidelineWords): Set<string> {
  const inflected = endings.filter((ending) => lower.endsWith(ending) && lower.length - ending.length > 2);
  const bases = [lower, ...inflected.map((ending) => lower.slice(0, -ending.length))];
  const spellings = new Set(bases.map(fold));
  for (const base of bases) {
    for (let length = 3; length <= Math.min(base.length, MAX_AFFIX); length++) {
      spellings.add(fold(`${base.slice(0, length)}*`));
      if (length < base.length - 1) spellings.add(`*${base.slice(-length)}`);
    }
  }
  return spellings;
}

/** Returns a function that fills in the classes and stems of a sentence's words. It remembers each word that it has looked up. */
export function wordClassifier(language: Language): (words: Word[]) => void {
  const byFirstWord = phrasesByFirstWord(language);
  const lists = PACKS[language].guidelines;
  const functionWords = Object.entries(lists.functionWords) as [FunctionWord, RegExp][];
  const seen = new Map<
    string,
    { spellings: Set<string>; phrases: Phrase[]; functions: FunctionWord[]; stem: string }
  >();

  function lookUp({ lower }: Word) {
    if (!seen.has(lower)) {
      const spellings = spellingsOf(lower, lists);
      const phrasesOf = (byEnding: boolean) =>
        [...spellings]
          .filter((spelling) => spelling.startsWith("*") === byEnding)
          .flatMap((spelling) => byFirstWord.get(spelling) ?? []);
      // An ending is only a guess, for words that are not listed: "diagnosis" is no disease.
      const named = phrasesOf(false);
      seen.set(lower, {
        spellings,
        functions: functionWords
          .filter(([, pattern]) => pattern.test(lower))
          .map(([name]) => name)
          .concat(lists.lists.framing.has(lower) ? ["framing"] : []),
        stem: stemOf(lower, lists),
        phrases: named.some(({ rest }) => rest.length === 0) ? named : [...named, ...phrasesOf(true)],
      });
    }
    return seen.get(lower)!;
  }

  return (words) => {
    const entries = words.map(lookUp);
    words.forEach((word, at) => {
      word.stem = entries[at]!.stem;
      word.classes.push(...entries[at]!.functions);
      for (const { name, rest } of entries[at]!.phrases) {
        if (!rest.every((next, offset) => entries[at + 1 + offset]?.spellings.has(next))) continue;
        if (word.connector && CONNECTORS.has(name)) continue;
        if (name === "among" && entries[at + 1]?.phrases.some((next) => next.name === "relative")) continue;
        if (!word.classes.includes(name)) word.classes.push(name);
        if (CONNECTORS.has(name)) for (const inner of words.slice(at + 1, at + 1 + rest.length)) inner.connector = name;
      }
      const named = word.group && CLASS_OF_GROUP[word.group];
      // "Wound care" names no disease.
      if (named === "care") word.classes = word.classes.filter((name) => name !== "disease");
      if (named && word.classes.length === 0) word.classes.push(named);
      // "To prevent" starts a purpose, where "to patients" names whom.
      if (is(word, "preposition") && words[at + 1]?.form === "infinitive") word.classes.push("infinitive");
      word.role =
        word.tag === "PUNCT"
          ? word.lower
          : word.connector
            ? "connector"
            : (word.classes.length > 0 && ROLES.find((name) => word.classes.includes(name))) || word.tag;
    });
  };
}
