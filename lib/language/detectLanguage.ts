import { DEFAULT_LANGUAGE, isLanguage, LANGUAGES, PACKS } from "./languages.ts";
import { wordSet } from "./packs/wordLists.ts";

const SAMPLE_LENGTH = 6000;
/** A language with no model gets its document refused, so it needs this many of its words, and half again as many as ours. */
const FEWEST_FOREIGN_WORDS = 4;

/** Frequent words of languages that may have no pack, so that a refusal can name them. */
const FOREIGN_WORDS = Object.entries({
  es: `el la los las de del un una y es en con sin por para que se su al fue años días desde paciente dolor refiere
    presenta tratamiento tras hace fiebre pero muy no a`,
  pt: `o a as de do da dos das um uma e é em com sem por para que se não ao na nas foi anos dias desde paciente dor há
    refere apresenta tratamento após febre no`,
  it: `il lo la le gli di del della dei delle un una e è in con senza per che si non al alla nel nella da anni giorni
    paziente dolore dopo terapia ha febbre stato stata a`,
  de: `der die das den dem des ein eine einer und ist in mit ohne für von zu zur zum bei nicht keine kein seit nach
    wurde auf sich wir er sie patientin schmerzen jahre tagen fieber`,
  nl: `de het een en is in met zonder voor van te bij niet geen sinds na werd op zij hij heeft patiënt patiënte pijn
    jaar dagen koorts naar wordt`,
  pl: `w z na się nie do że jest od po bez oraz przez pacjent pacjentka lat dni ból leczenie dla`,
  sv: `och att det som är på för med av inte har till ett sedan utan patienten år dagar smärta ingen`,
  ro: `și în cu de la pe este nu din care pentru fără după pacientul pacienta ani zile durere fost`,
  tr: `ve bir bu ile için yok var olan hasta hastanın gün yıl ağrı sonra önce değil olarak`,
}).flatMap(([language, words]) => (isLanguage(language) ? [] : [{ language, words: wordSet(words) }]));

/** Each script is named by its most widely written language. Kana come before Han, which Japanese also uses. */
const SCRIPTS = Object.entries({
  ru: /\p{Script=Cyrillic}/gu,
  el: /\p{Script=Greek}/gu,
  ar: /\p{Script=Arabic}/gu,
  he: /\p{Script=Hebrew}/gu,
  hi: /\p{Script=Devanagari}/gu,
  th: /\p{Script=Thai}/gu,
  ko: /\p{Script=Hangul}/gu,
  ja: /[\p{Script=Hiragana}\p{Script=Katakana}]/gu,
  zh: /\p{Script=Han}/gu,
});

/** The ISO 639-1 code of a text's language. Text with no sign of any language is in the default one. */
export function detectLanguage(text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH).toLowerCase().normalize("NFC");
  const script = scriptOf(sample);
  if (script) return script;
  const distinct = [...new Set(sample.match(/\p{Script=Latin}+/gu))];
  const count = (matches: (word: string) => boolean) => distinct.filter(matches).length;
  const ours = LANGUAGES.map((language) => {
    const { commonWords, tellingLetters } = PACKS[language].recognition;
    const hits = count((word) => commonWords.has(word));
    return { language, hits, score: hits + (tellingLetters ? count((word) => tellingLetters.test(word)) / 2 : 0) };
  });
  const usual = ours.find(({ language }) => language === DEFAULT_LANGUAGE)!;
  const best = ours.reduce((a, b) => (b.score > a.score ? b : a), usual);

  const fewest = Math.max(FEWEST_FOREIGN_WORDS, 1.5 * Math.max(...ours.map(({ hits }) => hits)));
  const foreign = FOREIGN_WORDS.map(({ language, words }) => ({ language, hits: count((word) => words.has(word)) }))
    .filter(({ hits }) => hits >= fewest)
    .sort((a, b) => b.hits - a.hits);
  return (foreign[0] ?? best).language;
}

function scriptOf(sample: string): string | undefined {
  if (!/[\u0370-\u1fff\u3040-\ud7af]/.test(sample)) return undefined;
  const fewest = Math.max(FEWEST_FOREIGN_WORDS, 2 * (sample.match(/\p{Script=Latin}+/gu)?.length ?? 0));
  return SCRIPTS.find(([, letters]) => (sample.match(letters)?.length ?? 0) >= fewest)?.[0];
}
