import {
  ANY_YEAR,
  after,
  anyOf,
  FIGURES,
  NUMBER_END,
  NUMBER_START,
  notAfter,
  notBefore,
  type TimeGrammar,
  YEAR,
} from "../timeGrammar.ts";
import { STOPS } from "./stopWords.ts";
import { CUES, ORDINALS, SMALL_NUMBERS, TENS, UNITS, WORDS } from "./timeWords.ts";

const small = `(?:dix[ -](?:sept|huit|neuf)|${anyOf(SMALL_NUMBERS)})`;
const number = `(?:${NUMBER_START}\\d{1,3}(?:[.,]\\d\\d?)?|${anyOf(TENS)}(?:(?:[ -]et)?[ -]${small})?|${small})`;
const ordinal = `(?:\\d\\d? ?(?:ere?|i?eme|e)|${anyOf(ORDINALS)})`;
const about =
  "(?:(?<about>(?:environ|pres de|pres d'|presque|a peu pres|approximativement|~) ?)|" +
  "(?<about>un peu (?:plus|moins) d(?:e |'))|(?<more>plus d(?:e |')|au moins )|(?<less>moins d(?:e |')))?";
const count = `(?:(?<count>${number})(?:(?: ?- ?| (?:a|ou) )(?<upTo>${number}))?|(?<count>${anyOf(WORDS.looseCounts)}|une demi|un quart d'))`;
const unit = `(?<unit>${anyOf(UNITS)}|(?<=\\d ?)[hj](?!'))`;
const amount =
  `${count}(?:[ -]|(?<=[\\d']))${unit}` +
  `(?:(?<half> et demie?)|(?: et | ?\\+ ?)(?<extraCount>${number}) ?(?<extraUnit>mois|jours?|minutes?))?(?<about> environ)?`;
const length = about + amount;

const month = `(?<month>${anyOf(WORDS.months)})`;
const fullMonth = "(?<month>janvier|fevrier|mars|avril|mai|juin|juillet|aout|septembre|octobre|novembre|decembre)";
const day = `${NUMBER_START}(?<day>1 ?er|premier|\\d\\d?|(?<=\\b(?:le|du|au) )(?:(?:vingt|trente)(?:(?:[ -]et)?[ -]${small})?|${small}))`;
const side = "(?<side>derniere?|prochaine?|passee?)";
const andYear = `(?:(?:\\.? ?,? ?| de (?:l'annee )?)${YEAR}${notBefore("mg|ml|ui")}|(?: de)? (?:l'(?<unit>annee|an) ${side}|(?<side>cette) (?<unit>annee))| ${side})`;
const weekday = "(?<weekday>lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche)";
const onWeekday = `(?:${anyOf(WORDS.weekdays)}\\.? )?`;
const edge = "(?:(?<edge>debut|mi|milieu|fin)(?:[ -]| de | d'| du ))";
const season = `(?<season>${anyOf(WORDS.seasons)})`;
const dayPart = `(?<dayPart>${anyOf(WORDS.dayParts)})`;
const hourAndMinute = `${NUMBER_START}(?<hour>[01]?\\d|2[0-3]) ?(?:heures?|h)(?: ?(?<minute>[0-5]\\d)(?! ?(?:mg|ml|g)\\b))?`;
const notCounting = `${NUMBER_END}${notBefore(`${anyOf(UNITS)}|mg|ml|g|fois`)}`;

const times = `(?:(?:${number}(?: (?:a|ou) ${number}|-\\d)?|plusieurs) ?(?:fois|x)|x ?\\d|${NUMBER_START}[1-6](?=/))`;
const postop = "(?<surgery>(?:du |en )?post[ -]?op(?:eratoires?)?)";
const ofEvent = "(?<named>)(?= (?:de |du |d'|apres |post[ -]))";
/** "Un homme de 54 ans" gives an age, so years are a duration only after these words. */
const beforeYears =
  "depuis(?: maintenant| deja)?|dps|pdt|remontant a|pendant|durant|pour|sur|en|apres|dans les|dure|remonte a|(?:bout|recul|duree|suivi|delai|periode|traitement)(?: est| etait)? de";
const person = "agee?s?|age|nourrisson|bebe|enfant|garcon|fille|fillette|nouveau-nee?|patiente?";

export const FRENCH_TIME: TimeGrammar = {
  words: WORDS,
  cues: CUES,
  stops: STOPS,
  countsFromOne: false,
  patterns: {
    date: [
      ...FIGURES.date,
      `${onWeekday}${day} ?${month}(?:${andYear}| (?<year>\\d\\d)(?=[.,;)\\n]|$| a \\d)${NUMBER_END}|${notBefore(anyOf(UNITS))})`,
      `${day}[-/]${month}\\.?[-/]${ANY_YEAR}`,
      `${edge}?(?:(?:le )?mois d(?:e |'))?(?:${month}(?:${andYear}| '?(?<year>\\d\\d)${notCounting}(?! ?[h%]\\b))|${fullMonth})`,
      `(?:${edge}|${after("en|depuis")})${month}${notBefore(`${anyOf(UNITS)}|fois|seances|cures`)}(?<!depuis sept)`,
      `${YEAR}[ /-]${month}(?:[/-]${day})?(?!\\.?,? ?\\d)(?<! sept)`,
      `${after("le|du|au")}(?<first>\\d\\d?) (?<second>\\d\\d) ${YEAR}`,
      `${day}[ .](?<month>i{1,3}|iv|vi{0,3}|ix|xi{0,2})[ .]${YEAR}`,
      `(?:l[ae] )?(?<nth>${ordinal}|derniere?) (?:${weekday}|(?<stretch>${anyOf(WORDS.stretches)})) (?:(?:du mois )?d(?:e |')${fullMonth}${andYear}?|du (?<unit>mois) ${side})`,
      `(?:${weekday}|(?<nearDay>demain|aujourd'hui)) (?<side>en) (?<daysOn>huit|quinze|8|15)`,
      // The start of a range that shares its month, and a day alone.
      `${onWeekday}${day}(?=(?: ?- ?| (?:au|et|et le) )(?:[a-z]{3,6}di )?\\d\\d?(?: ${anyOf(WORDS.months)}\\b|/\\d\\d))(?<=\\b(?:du|les?) (?:[a-z]{5,8} )?\\w{1,7})`,
      `${after("le")}${notAfter("(?:appeler|appelez|faire|composer) le")}(?=\\d)${day}(?: courant|(?=[.,;)]|$| (?:a \\d|au soir|au matin|par |pour |avec |si |apres |\\()))${NUMBER_END}`,
      `la (?<dayPart>nuit) du ${day}(?: ${month})? au \\d\\d?(?: ${month})?(?: ${YEAR})?`,
      `(?:${edge}(?:(?:l')?annee )?|l'annee )${YEAR}`,
      `${after("en")}(?<year>[6-9]\\d)(?=[.,;)\\n]|$)${NUMBER_END}`,
      `(?:lun|mar|mercre|jeu|vendre|same)di ${day}(?=[.,;)\\n]|$| a \\d| :)${NUMBER_END}`,
      "les annees (?<decade>(?:19|20)?\\d0)",
      `(?:l'|(?<side>cet?) |${after("au|en|le|du")})${season}(?: ${YEAR}| ${side})?|${season} ${YEAR}`,
      `(?:t(?<quarter>[1-4])|(?<quarter>${ordinal}) trimestre(?: de)?) ${YEAR}`,
      `(?<holiday>${anyOf(WORDS.holidays)})(?: ${YEAR})?(?<=\\b(?:a|depuis|pour|avant|apres|de|le|au) .{4,20})`,
      `(?:ce )?${weekday}(?: ${side})?`,
      `${edge}?(?:l'|l[ae] )?(?<unit>semaine|mois|annee|an) ${side}`,
      `${edge}?(?<side>cette|ce) (?<unit>semaine|mois|annee)(?:-ci)?(?!-la)`,
      `(?<edge>debut|milieu|fin) (?:de |d'|du |de l'|de la )(?<unit>semaine|mois|annee)`,
      `(?:(?<side>ce) (?<weekend>week-?end)|le (?<weekend>week-?end) ${side})`,
      "(?<nearDay>aujourd'hui|(?<!\\ba )ce jour(?!-la)|(?:avant[ -])?hier|(?:apres[ -])?demain|l'instant)",
      `(?<nearDay>cet?|cette) ${dayPart}(?!-la)|la (?<dayPart>nuit) (?<nearDay>derniere)`,
    ],
    bareDate: [...FIGURES.bareDate, `${after("le|du|au")}(?<first>\\d\\d)\\.(?<second>\\d\\d)${NUMBER_END}`],
    clock: [
      `${hourAndMinute}(?: (?:du |de l')${dayPart})`,
      `(?=\\d)(?:${after("a|vers|de|des|jusqu'a|avant|entre|et|hier|demain|matin|soir|[a-z]{3,6}di|dimanche|[\\d/.]{3,10}")}|(?<=^|[\\n.:] ?))` +
        `${notAfter("(?:duree|seances?|bout|delai|plus|moins|pres|recul|perfusion|intervalle|jeune)(?: est| etait)? de|\\d a|remont\\w+ a")}${hourAndMinute}${notBefore("de|du|d'\\w+|apres|avant|par|plus")}`,
      `${notAfter("pendant|durant|dure|en|duree de|les")}(?<hour>[01]?\\d|2[0-3]) ?h ?(?<minute>[0-5]\\d)${notBefore("apres|avant|plus")}`,
      `${NUMBER_START}(?<hour>\\d\\d):(?<minute>[0-5]\\d)(?::\\d\\d)?`,
      "(?<!apres[ -])(?<hour>midi|minuit)",
      `(?:${after("hier|demain|[a-z]{3,6}di|dimanche|\\d\\d? [a-z]{3,9}|[\\d/]{3,10}|au|en")}|l[ea] (?=\\w+ (?:du|de) \\d)|${after("dans")}(?:la |l'))${dayPart}`,
    ],
    shift: [`(?<side>il y ?a|voila|voici|dans|ds|d'ici) (?:maintenant |deja )?${length}`],
    futureShift: [
      `${after("(?:controle|consultation|revoir|rdv|reevaluation|evaluation) a")}${length}(?=$|[.,;)\\n]| (?:avec|pour|puis|et|si)\\b)`,
    ],
    offset: [
      `${length} (?<side>plus tard|plus tot|auparavant|avant|apres)`,
      `${length} (?<side>avant|apres)(?<named>)(?= (?:l'|l[ae]s? |s[ao]n? |ses |cet?t?e? |une? ))`,
      `${length} ${postop}`,
      `${after("a")}${length}(?<named>)(?= (?:de l'|de la |du |de s))(?<!ans)`,
      `(?:l[ae] |l'|${after("au|du")})(?<unit>(?<side>veille|avant-veille|lendemain|surlendemain))(?: (?:au )?${dayPart})?(?:${ofEvent}|)`,
      `(?:l[ae] |l')(?<unit>jour|semaine|mois|annee) (?<side>suivante?|precedente?|meme)`,
      `l[ae] (?<side>meme) (?<unit>jour|annee)|le (?<unit>(?<dayPart>soir|matin)) (?<side>meme)`,
      `(?<side>ce|cette) (?:(?<unit>jour|annee)-la|moment-la|epoque|date)`,
    ],
    dayCount: [
      `(?<![/=-])(?:(?<unit>j) ?\\+? ?(?<count>\\d{1,3})|(?<unit>h)\\+?(?<count>\\d\\d?)(?<=\\ba \\S{2,4}|\\+\\d\\d?)|(?<unit>[sm])(?<count>\\d\\d?)(?<=\\b(?:controle|evaluation|reevaluation|consultation|bilan|scanner|revoir|rdv)\\b[^.\\n]{0,20} a \\S{2,3}))` +
        `${notCounting}(?![=/])(?: ${postop}|${ofEvent}|)`,
      `(?:le |la )?(?<count>${ordinal}) (?<unit>jour|semaine|mois)(?: ${postop}|${ofEvent}|(?<=\\b(?:au|le) .{5,20}))`,
    ],
    undated: [
      `recemment|recente?s?|dernierement|il y a longtemps|tout a l'heure|${after("dans|ds|depuis|dps|pendant|des|a")}(?:l[' ]enfance|l'adolescence|sa jeunesse)`,
      `${after("a|vers")}${number} ans|l'age de ${amount}`,
      `${number} ?(?:sa(?! [a-z]{4})|sa(?<=\\d ?sa)|semaines? d'amenorrhee|semaines? de grossesse)(?: ?(?:\\+|et) ?\\d ?(?:jours?|j))?`,
    ],
    duration: [
      `${notAfter(`(?:${person}) de|${person}|(?:${person}),`)}${length}(?<!\\bans?|\\bune seconde)`,
      `(?:${after(beforeYears)}|(?<=\\b(?:bout|recul|duree) d'))${length}`,
      `(?:ces|les) ${count} (?<side>derniers|dernieres|prochains|prochaines) ${unit}`,
      `(?:ces|les) (?<side>derniers|dernieres|prochains|prochaines) (?:${count} ?${unit}|(?<units>${anyOf(UNITS)}))`,
      `les (?:${count} premiere?s ${unit}|premiere?s (?<units>${anyOf(UNITS)}))|les (?<units>jours|heures|semaines|mois) (?:suivante?s|precedente?s)`,
      `${after("depuis|pendant")}des (?<units>heures|jours|semaines|mois|annees)`,
      `${after("pendant|durant|dure|en|duree de")}(?<count>\\d\\d?) ?(?<unit>h) ?(?<extraCount>[0-5]\\d)`,
    ],
    frequency: [
      `(?<rate>${anyOf(WORDS.rates)})(?<!(?:vie|activites?) quotidiennes?|le quotidien|au quotidien|d'horaire)`,
      `(?:${times}(?: par | ?/ ?)|par |chaque |(?<=[a-z] ?/ ?))(?<unit>jours?|j|nuit|matin|soir|semaine|sem|mois|an|annee)`,
      `(?:tou(?:te)?s les |(?<=[a-z] ?/ ?)(?=\\d))(?:${amount}|(?<unit>${anyOf(UNITS)}|matins|soirs))`,
      `(?:chaque|tous les) (?:${weekday}|(?<weekend>week-?end))s?`,
      `(?:un|1) (?<unit>jour|semaine) sur (?<count>deux|2)`,
      `${after("\\d ?(?:mg|ug|g|ui|cp|gttes?)|\\d|comprimes?|gelules?|sachets?")}le (?<unit>matin|soir)`,
      "occasionnellement|parfois|souvent|regulierement|de temps en temps",
    ],
    present: ["ce jour(?<=\\ba ce jour)|actuellement|(?<=\\bdes )maintenant|a present|pour le moment"],
    someWhile: [`a vie|${after("depuis|pendant")}(?:longtemps|toujours|quelque temps)`],
    quantifier: [`(?:${number}|plusieurs) (?:fois|reprises)${notBefore("la normale|plus|l[ae]s?")}`],
    perioperative: ["(?:post|pre|per|peri)[ -]?op(?:eratoires?)?|post[ -]?partum"],
  },
};
