import type { RecordWords } from "../recordWords.ts";
import { wordSet } from "../wordLists.ts";

const AGE = String.raw`(?<count>\d{1,3}) ?(?:ans?|(?<months>mois)|(?<weeks>semaines?)|(?<days>jours?))\b`;
const PERSON =
  "patiente?|pt|madame|homme|femme|dame|monsieur|fille(?:tte)?|garcon|enfant|nourrisson|adolescente?|nouveau-ne";

export const record: RecordWords = {
  search: {
    // Not "a" or "d", which also name vitamins and viruses, nor words that turn a meaning, such as "sans".
    functionWords: "au aux avec dans de des du en et l la le les leur leurs par pour sa ses son sur un une".split(" "),
    plurals: [
      ["^yeux$", "oeil"],
      ["(?<=eau|eu|ou)x$", ""], // genoux
      ["(?<=[a-z]{2})aux$", "al"], // rénaux
    ],
    endings: ["e", "s"],
  },
  sides: {
    both: /\b(?:bilat|des deux\b|(?:gauche|droite?) et (?:gauche|droite?)\b)/i,
    left: /\b(?:[Gg]auches?|GAUCHES?|[Gg]che|MIG|MSG|FIG)\b/,
    right: /\b(?:[Dd]roite?s?|DROITE?S?|[Dd]te?|MID|MSD|FID)\b/,
  },
  beforeSide: /^ (?:(?:à|de la|du|de l['’]|au) ?(?:\p{L}+ )?)?/iu,
  towards: wordSet("vers"),
  history: /\b(?:ant[ée]c[ée]dents?|atcds?|ancien(?:ne)?|auparavant|a [ée]t[ée] trait|a re[çc]u|rappel de l)/i,
  aspectWords: wordSet(`
    arrêt arrêté arrêtée arrêtés arrêter terminé terminée fin sevré sevrée suspendu suspendue interrompu interrompue
    stoppé stoppée début débuté débutée introduction introduit introduite instauré instaurée
    reprise repris poursuite poursuivi poursuivie poursuivre`),
  patient: {
    ages: [
      new RegExp(String.raw`\b(?:(?:${PERSON})(?: de|,)?|(?<!l')agee? de|age *[:=|\t]) +${AGE}`, "g"),
      new RegExp(
        String.raw`\b(?:(?:m\.|mr|mme|mlle|monsieur|madame) [^\n,(]{1,40}|nee? le [^\n,(]{6,20})(?:, | ?\()${AGE}`,
        "g",
      ),
      /(?:^|(?<![\w'])[hfm],? )(?<count>\d{2}) ?a(?:ns)?\b(?! (?:de|d'|apres|avant|plus)\b)/gm,
      // "Boulanger de 43 ans", "ce viticulteur de 58 ans".
      /(?:^|\b(?:ce|cette|chez une?) )(?!recul|duree|delai|periode|tabagisme|plus|moins)[a-z-]+ de (?<count>\d{2}) ans\b/gm,
    ],
    born: /\b(?:ne(?:e|\(e\))? le|date de naissance|ddn)[ :=|\t.]+/g,
    sexes: [
      { female: /\bsexe[ :=|\t]+(?:f|feminin|femme)\b/g, male: /\bsexe[ :=|\t]+(?:m|h|masculin|homme)\b/g },
      {
        female:
          /\b(?:patiente|nee le|agee de|(?:femme|dame|fille(?:tte)?|adolescente)(?: de|,)? \d+|f,? \d{2} ?a(?:ns)?|g\d+ ?p\d+|primipare|enceinte)\b/g,
        male: /\b(?:ne le|(?<!l')age de|(?:homme|garcon|adolescent|patient)(?: de|,)? \d+|[hm],? \d{2} ?a(?:ns)?)\b/g,
      },
      { female: /\b(?:mme|mlle|madame) [a-z]/g, male: /(?:\bmonsieur|\bmr|(?<!\S)m\.) [a-z]/g },
      { female: /\belle\b/g, male: /\bil (?:a|est|presente|prend|decrit|signale|rapporte|vit)\b(?! ete)/g },
    ],
    others:
      /\b(?:(?:grand-)?(?:mere|pere)|maman|papa|parent|soeur|frere|fils|s(?:a|es) (?:fille|femme)|(?:son|ses) enfant|tante|oncle|cousine?|niece|neveu|epouse|epoux|mari|conjointe?|compagne|compagnon|jumeau|jumelle|donneur|familiaux)s?\b/,
  },
  termColumns: {
    term: "terme termes synonyme abréviation",
    conceptId: "identifiant",
    name: "nom libellé signification",
    domain: "domaine",
    parents: "parents",
    language: "langue",
  },
};
