import type { GenreWords } from "../languagePack.ts";
import { wordSet } from "../wordLists.ts";

export const genreWords: GenreWords = {
  introduction: /[\d\s](?:ans|mois)\b|nouveau-né|âgée?\s|\bnous (?:rapportons|présentons)|\bil s['’]agi/i,
  hereAndNow: wordSet(
    "aujourd'hui hier demain avant-hier après-demain je j' me m' vous votre vos cher chère merci prochain prochaine",
  ),
};
