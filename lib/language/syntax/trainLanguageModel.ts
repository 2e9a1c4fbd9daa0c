import type { Token } from "../analysedText.ts";
import type { Language } from "../languages.ts";
import { createToken } from "../text/tokenise.ts";
import type { LanguageModel } from "./languageModel.ts";
import { type ParserExample, trainParser } from "./parser.ts";
import { describeWords, tagWords, trainTagger } from "./tagger.ts";
import type { TreebankSentence } from "./treebank.ts";
import { RELATIONS, WORD_CLASSES } from "./universalLabels.ts";
import type { WordClusters } from "./wordClusters.ts";

const FOLDS = 3;
const FOLD_SCHEDULE = { epochs: 2, prune: 1 };
/** Pruning drops about two features in three, so that the tables fit the processor's cache, for a point of attachment. */
const SCHEDULES = { tagger: { epochs: 8, prune: 2 }, parser: { epochs: 10, prune: 2.75 } };
/** One sentence in this many is learned a second time, as a clinician would jot it down. */
const TERSE_EVERY = 3;

export function trainLanguageModel(
  treebank: TreebankSentence[],
  clusters: WordClusters,
  language: Language,
  schedules = SCHEDULES,
): LanguageModel {
  const terse = treebank.filter(({ heads }, i) => heads.length > 0 && i % TERSE_EVERY === 0).flatMap(terseCopy);
  const sentences = [...treebank, ...terse];
  return {
    language,
    clusters,
    tagger: trainTagger(sentences, clusters, schedules.tagger),
    parser: trainParser(withPredictedTags(sentences, clusters), schedules.parser),
  };
}

/** The parser learns from the tags of taggers that never saw the sentence, since those are what it will be given. */
function withPredictedTags(sentences: TreebankSentence[], clusters: WordClusters): ParserExample[] {
  return Array.from({ length: FOLDS }, (_, fold) => {
    const others = sentences.filter((_, i) => i % FOLDS !== fold);
    const tagger = trainTagger(others, clusters, FOLD_SCHEDULE);
    const own = sentences.filter(({ heads }, i) => i % FOLDS === fold && heads.length > 0);
    return own.map(({ tokens, heads, relations }) => {
      const words = describeWords(tokens, clusters);
      tagWords(tokens, words, tagger);
      return { words, heads, relations };
    });
  }).flat();
}

/** The sentence without its opening pronoun or article ("Denies pain", "Patient is well"), if it has one. */
function terseCopy({ tokens, classes, heads, relations }: TreebankSentence): TreebankSentence[] {
  const { tag } = WORD_CLASSES[classes[0]!]!;
  const isDispensable = tag === "DET" || (tag === "PRON" && RELATIONS[relations[0]!] === "nsubj");
  if (!isDispensable || tokens.length < 3 || heads.includes(0)) return [];
  return [
    {
      tokens: [capitalised(tokens[1]!), ...tokens.slice(2)],
      classes: classes.slice(1),
      heads: heads.slice(1).map((head) => Math.max(head - 1, -1)),
      relations: relations.slice(1),
    },
  ];
}

const capitalised = ({ text, start }: Token) => createToken(text[0]!.toUpperCase() + text.slice(1), start);
