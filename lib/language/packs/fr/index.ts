import type { LanguagePack } from "../languagePack.ts";
import { wordSet } from "../wordLists.ts";
import { amounts } from "./amountWords.ts";
import { cues, grammarWords } from "./assertionCues.ts";
import { conventions } from "./conventions.ts";
import { criteria } from "./criteriaWords.ts";
import { documents } from "./documentWords.ts";
import { genreWords } from "./genreWords.ts";
import { frenchGuidelineWords } from "./guidelineWords.ts";
import { record } from "./recordWords.ts";
import { terms } from "./terms.ts";
import { termWords } from "./termWords.ts";
import { FRENCH_TIME } from "./timePatterns.ts";
import { wordRoles } from "./wordRoles.ts";

export const french: LanguagePack = {
  recognition: {
    commonWords:
      wordSet(`le la les de des du un une et est à au aux en dans pour par sur avec sans pas il elle que qui ne ni se son sa ses
    été ans mois jours jour depuis après chez l d qu patiente douleur fièvre toux semaines traitement si ou sera était
    hier demain antécédents examen hta avc atcd ttt bpco irm fievre`),
    tellingLetters: /[éèêàçœ]/,
    omopConcepts: ["4180190"],
  },
  dateOrder: "dmy",
  documents,
  conventions,
  syntax: { adjectivesFollow: true, participlesOpenClauses: true, denialsCrossCommas: false },
  genre: genreWords,
  terms,
  termWords,
  reportingWords: wordSet(`
  montre montrait montré montrant révèle révélait révélant retrouve retrouvait retrouvant objective objectivait
  confirme confirmait signale signalait rapporte rapportait décrit décrivait présente présentait
  apparition survenue réalisé réalisée diagnostiqué diagnostiquée revois revu revue
  prescrit prescrite administré administrée reçu bénéficié effectué effectuée constaté constatée noté notée`),
  cues,
  grammarWords,
  wordRoles,
  amounts,
  time: FRENCH_TIME,
  guidelines: frenchGuidelineWords,
  criteria,
  record,
};
