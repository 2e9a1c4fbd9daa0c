import { type Language, perLanguage } from "../../language/languages.ts";
import { wordSet } from "../../language/packs/wordLists.ts";

const MAX_LENGTH = 200;
/** "B", "IIa", "1C", "2+", "++OO", and the two halves of "B-NR". */
const CODE =
  /^(?:[A-E]|(?:I{1,3}|IV|V)[a-cA-C]?|[A-C]I{1,3}|\+?[1-4](?:[A-Ea-c]|\+{1,2})|[+⊕]+[O◯]*|N?R|LD|EO|AE|AP|GPP|CS)$/;

const vocabularyOf = perLanguage(({ guidelines }) => ({
  telling: wordSet(guidelines.gradeWords.telling),
  others: wordSet(guidelines.gradeWords.others),
}));

/**
 * True for words that do nothing but grade: "Strong; Low", "1B", "Level of evidence: III". A digit alone is a citation,
 * unless it `standsAsGrade`.
 */
export function isGradeNote(text: string, language: Language, standsAsGrade = false): boolean {
  if (text.length > MAX_LENGTH || (text === "IV" && !standsAsGrade)) return false;
  const { telling, others } = vocabularyOf(language);
  const words = text.match(/[\p{L}\d+⊕◯]+/gu) ?? [];
  const tells = (word: string) => CODE.test(word) || telling.has(word.toLowerCase());
  return (
    (words.some(tells) || (standsAsGrade && /^[1-4]\b/.test(text))) &&
    words.every((word) => tells(word) || others.has(word.toLowerCase()) || /^\d$/.test(word))
  );
}
