import type { AnalysedText, Token } from "./analysedText.ts";
import type { LanguageModel } from "./syntax/languageModel.ts";
import { parseWords } from "./syntax/parser.ts";
import { createWords, describeWords, MARGIN, tagWords } from "./syntax/tagger.ts";
import { RELATIONS, WORD_CLASSES } from "./syntax/universalLabels.ts";
import { type SegmentOptions, segment } from "./text/segment.ts";

/** Tokens, sentences and sections, with a tag and a syntactic head for every token. */
export function analyse(text: string, model: LanguageModel, options: SegmentOptions = {}): AnalysedText {
  const analysed = segment(text, model.language, options);
  for (const { firstToken, endToken } of analysed.sentences) {
    const tokens: Token[] = [];
    const indexes: number[] = [];
    for (let i = firstToken; i < endToken; i++) {
      const token = analysed.tokens[i]!;
      if (isMarkup(token, i === firstToken)) continue;
      tokens.push(token);
      indexes.push(i);
    }
    tagAndParse(tokens, model);
    const root = indexes[tokens.findIndex(({ head }) => head < 0)] ?? firstToken;
    for (const token of tokens) if (token.head >= 0) token.head = indexes[token.head]!;
    for (let i = firstToken; i < endToken; i++) {
      const token = analysed.tokens[i]!;
      if (token.tag !== "") continue;
      token.tag = "PUNCT";
      token.head = i === root ? -1 : root;
      token.relation = i === root ? "root" : "punct";
    }
  }
  return analysed;
}

/** Bullets and emphasis marks are hidden from the models, so that a sentence reads the same with and without them. */
function isMarkup({ text }: Token, opensSentence: boolean): boolean {
  if (opensSentence) return /^[^\p{L}\p{N}("«“[]/u.test(text);
  return "*_\n".includes(text[0]!);
}

const words = createWords();

/** Fills in the tokens of one sentence. Heads are indexes in `tokens`. */
export function tagAndParse(tokens: Token[], model: LanguageModel): void {
  describeWords(tokens, model.clusters, words);
  tagWords(tokens, words, model.tagger);
  const { heads, relations, root } = parseWords(words, model.parser);
  for (let i = 0, at = MARGIN; i < tokens.length; i++, at++) {
    const token = tokens[i]!;
    const { tag, form } = WORD_CLASSES[words.classes[at]! - 1]!;
    token.tag = tag;
    token.form = form;
    token.head = heads[at] === root ? -1 : heads[at]! - MARGIN;
    token.relation = RELATIONS[relations[at]! - 1]!;
  }
}
