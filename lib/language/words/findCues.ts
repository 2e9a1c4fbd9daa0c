import { hashText } from "../../learning/hash.ts";
import type { Token } from "../analysedText.ts";
import { type Language, perLanguage } from "../languages.ts";
import { type AssertionCues, CUE } from "../packs/assertionCues.ts";
import { phraseList, unaccented } from "../packs/wordLists.ts";

interface Phrase {
  words: string[];
  bits: number;
}

/** Phrases by the hash of their first word, longest first. */
function indexOf(cues: AssertionCues): Map<number, Phrase[]> {
  const bits = new Map<string, number>();
  for (const [name, bit] of Object.entries(CUE)) {
    for (const phrase of phraseList(cues[name as keyof typeof CUE])) bits.set(phrase, (bits.get(phrase) ?? 0) | bit);
  }
  const index = new Map<number, Phrase[]>();
  for (const phrase of [...bits.keys()].sort((a, b) => b.length - a.length)) {
    const words = phrase.split(" ");
    const key = hashText(words[0]!);
    index.set(key, [...(index.get(key) ?? []), { words, bits: bits.get(phrase)! }]);
  }
  return index;
}

const phrasesOf = perLanguage(({ cues }) => indexOf(cues));

/** For each token, the bits of the longest phrase that it starts, and the end of that phrase. */
export interface FoundCues {
  bits: Int32Array;
  ends: Int32Array;
}

export function findCues(tokens: Token[], language: Language): FoundCues {
  const found = { bits: new Int32Array(tokens.length), ends: new Int32Array(tokens.length) };
  const phrases = phrasesOf(language);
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
