import type { TermWords } from "../termWords.ts";
import { wordSet } from "../wordLists.ts";

export const termWords: TermWords = {
  // Without their accent or apostrophe, "a" and "d" name vitamins.
  textRules: [["(?<![a-zà-ÿ])([dl]['’]|à(?![a-zà-ÿ]))", " "]],
  functionWords: "au aux de des du en la le les sur un une".split(" "),
  wordRules: [
    ["^yeux$", "eil"],
    ["(?<=eau|ou)x$", ""], // genoux
    ["(?<=[a-z]{2})aux$", "al"], // rénaux
    ["(?<=[a-z]{2})eux$", "eu"], // veineux, veineuse
    ["(?<=[a-z]{2}e)ll$", "l"], // artériel, artérielle
    ["(?<=[a-z]{2}e)nn$", "n"], // crânien, crânienne
    ["(?<=[a-z]{2}[st]i)f$", "v"], // digestif, digestive
  ],
  sides: ["gauche", "droite"],
  siteLinks: wordSet("de d' du des a au aux en sur dans le la l' les un une son sa ses niveau deux"),
  negatingPrefixes: wordSet("non pseudo pre post anti sans"),
  doseUnits: wordSet("mg mcg ug µg g gramme grammes ui unites ml cp comprime comprimes gelule gelules sachet sachets"),
  resultLinks: wordSet(": = - ( a de est etait"),
  resultWords: wordSet("positif positive positifs negatif negative negatifs normal normale eleve elevee bas basse"),
  senseCues: {
    "MESH:D011655": "tvp angioscanner heparine hbpm anticoagulation dimeres phlebite",
    "MESH:D001172": "methotrexate articulaire seropositive rhumatologue synovite erosive",
  },
  plainUses: {
    pr: { before: "le du au par" },
  },
};
