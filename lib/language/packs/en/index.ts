import type { LanguagePack } from "../languagePack.ts";
import { wordSet } from "../wordLists.ts";
import { amounts } from "./amountWords.ts";
import { cues, grammarWords } from "./assertionCues.ts";
import { conventions } from "./conventions.ts";
import { criteria } from "./criteriaWords.ts";
import { documents } from "./documentWords.ts";
import { genreWords } from "./genreWords.ts";
import { englishGuidelineWords } from "./guidelineWords.ts";
import { record } from "./recordWords.ts";
import { terms } from "./terms.ts";
import { termWords } from "./termWords.ts";
import { ENGLISH_TIME } from "./timePatterns.ts";
import { wordRoles } from "./wordRoles.ts";

export const english: LanguagePack = {
  recognition: {
    commonWords:
      wordSet(`the of and to in is was with for on no not he she his her has had have at by that this are were be will from or
    an as but after since denies history pain daily patient's day days week weeks month months year years ago left right
    seen today should if fever cough none htn neg pos hx pmh prn denied`),
    omopConcepts: ["4180186", "40639387"],
  },
  dateOrder: "mdy",
  documents,
  conventions,
  syntax: { adjectivesFollow: false, participlesOpenClauses: false, denialsCrossCommas: true },
  genre: genreWords,
  terms,
  termWords,
  reportingWords: wordSet(`
  show shows showed shown showing reveal reveals revealed revealing demonstrate demonstrates demonstrated
  confirm confirms confirmed indicate indicates indicated suggest suggests suggested found noted observed
  reports reported deny denies denied states stated describes described endorses endorsed complains complained
  develop develops developed underwent undergo performed obtain obtained diagnosed treated
  start started schedule scheduled repeat check see seen presents presented returns order ordered
  recommend recommended discussed prescribed given received`),
  cues,
  grammarWords,
  wordRoles,
  amounts,
  time: ENGLISH_TIME,
  guidelines: englishGuidelineWords,
  criteria,
  record,
};
