import type { TermWords } from "../termWords.ts";
import { wordSet } from "../wordLists.ts";

export const termWords: TermWords = {
  textRules: [
    ["['’]s(?![a-z])", ""],
    ["&", " and "],
    ["(?<![a-z])non(?=[a-z]{4})", "non "],
  ],
  // Not "a", which names a vitamin, nor "and", "with" or "for", which stand between two facts.
  functionWords: "an at in of on the to".split(" "),
  wordRules: [
    ["^i$", "1"],
    ["^ii$", "2"],
    ["^iii$", "3"],
    ["^feet$", "foot"],
    ["^teeth$", "tooth"],
    ["(?<=[cl]al)ves$", "f"], // calves
    ["(?<=[eo]m)ata$", "a"], // stomata
    ["(?<=[a-z]{3})ae$", "a"], // vertebrae
    ["(?<=[a-z]{3})um$", "a"], // diverticulum, diverticula
    ["[ao]e(?=[a-z]{2}|a$)", "e"], // anaemia, diarrhoea
    ["(?<=[a-z]{3})our(?=s?$|ed$|al$)", "or"], // tumour
    ["(?<=goit|fib|lit|cent)re(?=s?$)", "er"],
    ["(?<=[a-z]{3}[iy])z(?=[aei])", "s"], // catheterization
    ["ph", "f"], // sulphate, cephalexin
    ["leuc", "leuk"],
    ["(?<=[a-z]{3})(ix|ices?)$", "ic"], // varix, varices
    ["(?<=[a-z]{2}[bhlv])i$", "u"], // emboli
    ["(?<=[a-z]{3})use?s?$", "u"], // embolus, sinuses
    ["(?<=[a-z]{3}s)is$", ""], // stenosis, stenoses
    ["(?<=[a-z]{3})y$", "i"], // biopsy, biopsies
    ["(?<=[a-z]{2}[a-rt-z])s$", ""],
    // Short words keep their "e", so that a bite is no bit.
    ["(?<=[a-z]{4})e{1,2}$", ""],
  ],
  sides: ["left", "right"],
  siteLinks: wordSet("of in on at to over around involving within along across behind the his her their my both a an"),
  negatingPrefixes: wordSet("non pseudo pre post anti without"),
  doseUnits: wordSet("mg mcg ug g gm gram grams meq iu unit units ml cc tab tabs tablet tablets puff puffs"),
  resultLinks: wordSet(": = - ( of is was were are at level levels to"),
  resultWords: wordSet("positive negative pos neg normal elevated raised high low pending"),
  senseCues: {
    "MESH:D008946": "mitral valve valvular murmur echo echocardiogram rheumatic mr tr ar gradient",
    "MESH:D009103": "relapsing remitting relapse flare demyelinating neuritis neurologist neurology plaques interferon",
    "MESH:D011655": "dvt ctpa angiogram cta heparin anticoagulation warfarin coumadin dimer saddle pleuritic clot",
    "MESH:D001172": "methotrexate joint joints seropositive rheumatology rheumatologist synovitis flare lupus",
    "MESH:D009020": "contin pain prn",
  },
  plainUses: {
    ms: { before: "altered baseline", after: "change changes exam status" },
    pe: { before: "on his her", after: "reveals revealed shows showed unremarkable normal class teacher findings" },
    ra: { before: "on % in", after: "pressure sat sats size enlargement" },
    pt: { after: "is has was reports states denies presents feels says will c/o" },
    mi: { before: "detroit" },
  },
};
