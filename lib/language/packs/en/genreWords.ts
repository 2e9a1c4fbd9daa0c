import type { GenreWords } from "../languagePack.ts";
import { wordSet } from "../wordLists.ts";

export const genreWords: GenreWords = {
  introduction:
    /(?<!\bis an? \d{0,3}\W?)\b(?:years?|months?|weeks?|days?)\W{1,3}old\b|\b(?:years|months) (?:man|woman|male|female|boy|girl)\b|\baged? (?:of )?\d|\b(?:neonate|newborn)\b|\bwe (?:report|present|describe)|\bcase\b/i,
  hereAndNow: wordSet("today yesterday tomorrow tonight now currently will me my you your please states says denies"),
};
