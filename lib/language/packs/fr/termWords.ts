import type { TermWords } from "../termWords.ts";
import { wordSet } from "../wordLists.ts";

export const termWords: TermWords = {
  // Without their accent or apostrophe, "a" and "d" name vitamins.
  textRules: [["(?<![a-zà-ÿ])([dl]['’]|à(?![a-zà-ÿ]))", " "]],
  functionWords: "au aux de des du en la le les sur un une".split(" "),
  wordRules: [
    ["^yeux$", "eil"],
    ["(?<=eau|[a-z]{2}ou)x$", ""], // genoux
    ["(?<=[a-z]{2})aux$", "al"], // rénaux
    ["(?<=[a-z]{2})eux$", "eu"], // veineux, veineuse
    ["(?<=[a-z]{2}e)ll$", "l"], // artériel, artérielle
    ["(?<=[a-z]{2}e)nn$", "n"], // crânien, crânienne
    ["(?<=[a-z]{2}[st]i)f$", "v"], // digestif, digestive
  ],
  sides: ["gauche", "droite"],
  siteLinks: wordSet("de d' du des a au aux en sur dans le la l' les un une son sa ses niveau deux"),
  alternatives: `ablation exerese resection retrait retire, pose posee insertion implantation implante, cure reparation,
    chirurgie opere operation intervention, maladie pathologie affection trouble probleme, difficulte gene trouble,
    baisse diminution diminue perte, elevation augmentation augmente eleve hausse, dilatation dilate,
    epaississement epaissi, stenose retrecissement, compression comprime conflit, saignement hemorragie sang,
    dosage taux, serologie sero, radiographie radio cliche`,
  qualifiers:
    wordSet(`gauche droit droite bilateral bilaterale leger legere modere moderee severe grave massif massive aigu
    aigue chronique recidivant recidivante persistant persistante transitoire ancien ancienne connu connue`),
  negatingPrefixes: wordSet("non pseudo pre post anti sans"),
  titles: wordSet("Dr Dr. Pr Pr. Mr Mr. Mme Mme. Mlle Docteur Professeur Monsieur Madame"),
  ordinaryWords: wordSet("cils bat"),
  subtypeWords: wordSet("type"),
  diagnosisLeads: wordSet("atcd antecedent antecedents suspicion une"),
  doseUnits: wordSet("mg mcg ug µg g gramme grammes ui unites ml cp comprime comprimes gelule gelules sachet sachets"),
  resultLinks: wordSet(": = - ( a de est etait"),
  resultWords: wordSet("positif positive positifs negatif negative negatifs normal normale eleve elevee bas basse"),
  senseCues: {
    "MESH:D011655": "tvp angioscanner heparine hbpm anticoagulation dimeres phlebite",
    "MESH:D001172": "methotrexate articulaire seropositive rhumatologue synovite erosive",
  },
  plainUses: {
    pr: { before: "le du au par espace intervalle" },
  },
};
