import type { Token } from "../analysedText.ts";
import type { Language } from "../languages.ts";
import { LONGEST_SENTENCE } from "../text/sentenceEnd.ts";
import { createToken, tokenise } from "../text/tokenise.ts";
import { RELATIONS, WORD_CLASSES } from "./universalLabels.ts";

export interface TreebankSentence {
  tokens: Token[];
  /** Index in WORD_CLASSES. */
  classes: number[];
  /** Index in `tokens`, or -1 for the root. A sentence that is only tagged has none. */
  heads: number[];
  /** Index in RELATIONS. */
  relations: number[];
}

interface Word {
  start: number;
  end: number;
  wordClass: number;
  head: number;
  relation: number;
}

/** The first pattern that matches a verb's lemma and features gives its form. */
const FORM_PATTERNS: [RegExp, Token["form"]][] = [
  [/Tense=Fut|^(?:will|shall) VerbForm=Fin/, "future"],
  [/Mood=Cnd|^(?:would|should|could|might) /, "conditional"],
  [/Mood=Imp/, "imperative"],
  [/VerbForm=Inf/, "infinitive"],
  [/VerbForm=Ger|Tense=Pres.*VerbForm=Part/, "gerund"],
  [/VerbForm=Part/, "participle"],
  [/Tense=(?:Past|Imp)/, "past"],
];

function wordClassOf(tag: string, lemmaAndFeatures: string): number {
  const form = FORM_PATTERNS.find(([pattern]) => pattern.test(lemmaAndFeatures))?.[1] ?? "present";
  return WORD_CLASSES.findIndex((each) => each.tag === tag && (each.form === "" || each.form === form));
}

/** Reads CoNLL-U. Words that our tokeniser leaves as one token ("du", "follow-up") are merged into their head. */
export function readTreebank(conllu: string, language: Language): TreebankSentence[] {
  return conllu
    .split(/\n{2,}/)
    .map((block) => block.split("\n").filter((line) => /^\d+(?:-\d+)?\t/.test(line)))
    .filter((lines) => lines.length > 0 && lines.length <= LONGEST_SENTENCE)
    .map((lines) => mergeWords(readWords(lines), language));
}

function readWords(lines: string[]): { text: string; words: Word[] } {
  const words: Word[] = [];
  let text = "";
  let contraction = { lastId: 0, start: 0, end: 0 };
  for (const line of lines) {
    const [id = "", form = "", lemma, tag = "", , features, head, relation = "", , misc = ""] = line.split("\t");
    const [firstId, lastId] = id.split("-").map(Number);
    let span = { start: text.length, end: text.length + form.length };
    if (firstId! <= contraction.lastId) span = contraction;
    else if (lastId !== undefined && /['’]|not$/.test(form)) continue;
    else text += misc.includes("SpaceAfter=No") ? form : `${form} `;
    if (lastId !== undefined) contraction = { lastId, ...span };
    else {
      words.push({
        start: span.start,
        end: span.end,
        wordClass: wordClassOf(tag, `${lemma} ${features}`),
        head: Number(head) - 1,
        relation: Math.max(0, RELATIONS.indexOf(relation.split(":")[0]!)),
      });
    }
  }
  return { text, words };
}

function mergeWords({ text, words }: { text: string; words: Word[] }, language: Language): TreebankSentence {
  const ourEnds = new Set(tokenise(text, language).map(({ end }) => end));
  const groups: Word[][] = [];
  const groupOf = words.map((word, i) => {
    const previous = words[i - 1];
    if (previous && (previous.end > word.start || !ourEnds.has(previous.end))) groups.at(-1)!.push(word);
    else groups.push([word]);
    return groups.length - 1;
  });
  const leaders = groups.map((group, i) => group.find(({ head }) => groupOf[head] !== i)!);
  return {
    tokens: groups.map((group) => createToken(text.slice(group[0]!.start, group.at(-1)!.end), group[0]!.start)),
    classes: leaders.map(({ wordClass }) => wordClass),
    heads: leaders.map(({ head }) => groupOf[head] ?? -1),
    relations: leaders.map(({ relation }) => relation),
  };
}
