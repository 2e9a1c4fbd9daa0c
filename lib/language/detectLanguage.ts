import { wordSet } from "./packs/wordLists.ts";

const SAMPLE_LENGTH = 6000;
/** A language with no model gets its document refused, so it needs this many of its words, and half again as many as ours. */
const FEWEST_FOREIGN_WORDS = 4;

/** Frequent words. Those that double as clinical abbreviations in English or French ("os", "el", "im") are left out. */
const COMMON_WORDS = Object.entries({
  en: `the of and to in is was with for on no not he she his her has had have at by that this are were be will from or
    an as but after since denies history pain daily patient's day days week weeks month months year years ago left right
    seen today should if fever cough none htn neg pos hx pmh prn denied`,
  fr: `le la les de des du un une et est à au aux en dans pour par sur avec sans pas il elle que qui ne ni se son sa ses
    été ans mois jours jour depuis après chez l d qu patiente douleur fièvre toux semaines traitement si ou sera était
    hier demain antécédents examen hta avc atcd ttt bpco irm fievre`,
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
}).map(([language, words]) => ({ language, words: wordSet(words) }));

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

/** The ISO 639-1 code of a text's language. Text too short or unclear to tell is "en", or "fr" on any sign of French. */
export function detectLanguage(text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH).toLowerCase().normalize("NFC");
  const words = sample.match(/[a-zà-ÿœąăćęğıłńşșśțźż]+/g) ?? [];
  if (/[\u0370-\u1fff\u3040-\ud7af]/.test(sample)) {
    const fewest = Math.max(FEWEST_FOREIGN_WORDS, words.length * 2);
    const script = SCRIPTS.find(([, letters]) => (sample.match(letters)?.length ?? 0) >= fewest);
    if (script) return script[0];
  }
  const distinct = [...new Set(words)];
  const [english, french, ...foreign] = COMMON_WORDS.map(({ language, words }) => ({
    language,
    hits: distinct.filter((word) => words.has(word)).length,
  }));
  const best = foreign.reduce((a, b) => (b.hits > a.hits ? b : a));
  const ours = Math.max(english!.hits, french!.hits);
  if (best.hits >= FEWEST_FOREIGN_WORDS && best.hits >= 1.5 * ours) return best.language;
  const accented = distinct.filter((word) => /[éèêàçœ]/.test(word)).length;
  return french!.hits + accented / 2 > english!.hits ? "fr" : "en";
}
