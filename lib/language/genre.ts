import type { AnalysedText } from "./analysedText.ts";
import { PACKS } from "./languages.ts";

/** A case report is told afterwards, to strangers. Anything else is a note written during care. */
export const GENRES = ["care", "case-report"] as const;
type Genre = (typeof GENRES)[number];

const OPENING_CHARACTERS = 400;
const FEWEST_TOKENS = 50;
const SHORTEST_MEAN_SENTENCE = 12;
/** A long report may say "currently" once. */
const TOKENS_FOR_EACH_SLIP = 250;

export function genreOf({ text, language, tokens, sentences }: AnalysedText): Genre {
  const { introduction, hereAndNow } = PACKS[language].genre;
  const isProse = tokens.length >= Math.max(FEWEST_TOKENS, SHORTEST_MEAN_SENTENCE * sentences.length);
  if (!isProse || !introduction.test(text.slice(0, OPENING_CHARACTERS))) return "care";
  const slips = tokens.filter(({ lower }) => hereAndNow.has(lower)).length;
  return slips * TOKENS_FOR_EACH_SLIP <= tokens.length ? "case-report" : "care";
}
