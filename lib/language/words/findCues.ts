import { hashText } from "../../learning/hash.ts";
import type { Token } from "../analysedText.ts";
import { type Language, perLanguage } from "../languages.ts";
import { CIRCUMSTANCE, CUE } from "../packs/assertionCues.ts";
import { phraseList, unaccented } from "../packs/wordLists.ts";

interface Phrase {
  words: string[];
  bits: number;
}

/** Phrases by the hash of their first word, longest first. */
function indexOf<Name extends string>(
  lists: Record<NoInfer<Name>, string>,
  bitOf: Record<Name, number>,
): Map<number, Phrase[]> {
  const bits = new Map<string, number>();
  for (const name of Object.keys(bitOf) as Name[]) {
    for (const phrase of phraseList(lists[name])) bits.set(phrase, (bits.get(phrase) ?? 0) | bitOf[name]);
  }
  const index = new Map<number, Phrase[]>();
  for (const phrase of [...bits.keys()].sort((a, b) => b.length - a.length)) {
    const words = phrase.split(" ");
    const key = hashText(words[0]!);
    index.set(key, [...(index.get(key) ?? []), { words, bits: bits.get(phrase)! }]);
  }
  return index;
}

const cuesOf = perLanguage(({ cues }) => indexOf(cues, CUE));
const circumstancesOf = perLanguage(({ cues }) => indexOf(cues, CIRCUMSTANCE));

/** For each token, the bits of the longest phrase that it starts, and the end of that phrase. */
export interface FoundCues {
  bits: Int32Array;
  ends: Int32Array;
}

export const findCues = (tokens: Token[], language: Language) => findPhrases(tokens, cuesOf(language));

/** Found apart from the cues, since they overlap: "no history of". */
export const findCircumstances = (tokens: Token[], language: Language) =>
  findPhrases(tokens, circumstancesOf(language));

function findPhrases(tokens: Token[], phrases: Map<number, Phrase[]>): FoundCues {
  const found = { bits: new Int32Array(tokens.length), ends: new Int32Array(tokens.length) };
  const matches = (words: string[], first: number) =>
    words.every((word, n) => {
      const token = tokens[first + n];
      return token?.sentence === tokens[first]!.sentence && unaccented(token.lower) === word;
    });
  for (let i = 0; i < tokens.length; ) {
    const { lower, hash } = tokens[i]!;
    const word = unaccented(lower);
    const phrase = phrases.get(word === lower ? hash : hashText(word))?.find(({ words }) => matches(words, i));
    const end = i + (phrase?.words.length ?? 1);
    found.bits[i] = phrase?.bits ?? 0;
    for (; i < end; i++) found.ends[i] = end;
  }
  return found;
}
