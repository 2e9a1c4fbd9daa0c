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
    ["(?<=[a-z])ph|ph(?=[a-z])", "f"], // sulphate, cephalexin
    ["leuc", "leuk"],
    ["(?<=[a-z]{3})(ix|ices?)$", "ic"], // varix, varices
    ["(?<=[a-z]{2}[bhlv])i$", "u"], // emboli
    ["(?<=[a-z]{3})use?s?$", "u"], // embolus, sinuses
    ["(?<=[a-z]{3}s)is$", "e"], // stenosis, stenoses
    ["(?<=[a-z]{3})ys?$", "i"], // biopsy, biopsies
    ["(?<=[a-z]{2}[a-rt-z])(?<!^[^aeiouy]{2}.)s$", ""], // but CRPS is not CRP
    // Short words keep their "e", so that a bite is no bit.
    ["(?<=[a-z]{4})e{1,2}$", ""],
  ],
  sides: ["left", "right"],
  siteLinks: wordSet("of in on at to over around involving within along across behind the his her their my both a an"),
  alternatives: `removal removed remove excision excised resection resected, repair repaired, restoration restored,
    placement placed place insertion inserted implantation implanted implant, replacement replaced, fusion fused,
    exploration explored, irrigation irrigated, drainage drained, induction induced, rupture ruptured,
    x-ray radiograph view film, test testing study evaluation assessment screen, level value reading,
    disease disorder problem issue, difficulty trouble difficult unable inability problem, discharge drainage secretion,
    decreased diminished reduced poor low limited limitation decrease loss, impaired impairment deficit dysfunction,
    elevated elevation increased increase high raised, loss lost losing, gain gained gaining, altered alteration change,
    enlarged enlargement large hypertrophy palpable, dilated dilation dilatation distended distension,
    thickening thickened thick, stenosis narrowing narrowed stricture, compression compressed compressing,
    obstruction obstructed blocked blockage, deviation deviated, displacement displaced, droop drooping, dry dryness,
    erythema red redness injected, instability unstable, injury injured trauma struck, bleeding blood hemorrhage`,
  qualifiers:
    wordSet(`left right bilateral unilateral sided mild moderate severe slight marked significant massive acute
    subacute chronic recurrent persistent intermittent transient progressive early late new known reversible fatal`),
  negatingPrefixes: wordSet("non pseudo pre post anti without"),
  titles: wordSet("Dr Dr. Mr Mr. Mrs Mrs. Ms Ms. Miss Prof Prof."),
  ordinaryWords: wordSet("pad pads cart stem stems beam chop arc"),
  subtypeWords: wordSet("type"),
  diagnosisLeads: wordSet("has had with known h/o hx s/p r/o diagnosed severe mild moderate bilateral acute recurrent"),
  doseUnits: wordSet("mg mcg ug g gm gram grams meq iu unit units ml cc tab tabs tablet tablets puff puffs"),
  resultLinks: wordSet(": = - ( of is was were are at level levels to"),
  resultWords: wordSet("positive negative pos neg normal elevated raised high low pending"),
  senseCues: {
    "MESH:D008946": "mitral valve valvular murmur echo echocardiogram rheumatic mr tr ar gradient",
    "MESH:D009103": "relapsing remitting relapse flare demyelinating neuritis neurologist neurology plaques interferon",
    "MESH:D011655": "dvt ctpa angiogram cta heparin anticoagulation warfarin coumadin dimer saddle pleuritic clot",
    "MESH:D001172": "methotrexate joint joints seropositive rheumatology rheumatologist synovitis flare lupus",
    "MESH:D009020": "contin pain prn",
    "MESH:D011960": "pr her2 her-2 receptor receptors tumor tumour carcinoma breast",
    "MESH:D000096924": "presented presents seen visit went came brought sent taken admitted arrived return local",
    "CS:computed-tomography-of-head": "revealed showed scan contrast hemorrhage infarct lesion mass obtained performed",
  },
  plainUses: {
    ms: { before: "altered baseline", after: "change changes exam status" },
    pe: { before: "on", after: "reveals revealed shows showed unremarkable normal class teacher findings" },
    ra: { before: "on % in", after: "pressure sat sats size enlargement" },
    fit: { before: "press good satisfactory excellent snug tight component interference to" },
    shot: { before: "root fluid glucose was" },
    gas: { before: "cord co2 blood", after: "exchange" },
    collapse: { before: "disc disk vertebral lung lobe", after: "of" },
    filling: { after: "of defect pressure pressures" },
    centrum: { after: "semiovale" },
    lytic: { after: "lesion lesions and or metastases" },
    pt: { after: "is has was reports states denies presents feels says will c/o" },
  },
};
