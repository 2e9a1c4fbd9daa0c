import type { TextConventions } from "../textConventions.ts";
import { wordSet } from "../wordLists.ts";

const INVERTED_PRONOUN = String.raw`-(?:t-)?(?:il|ils|elle|elles|on|je|nous|vous|ce)(?![\p{L}\d])`;

export const conventions: TextConventions = {
  specialTokens: String.raw`aujourd['’]hui|t°|ø(?=\p{L}{3})|(?:ta|pa|fc|fr|sat|hb|crp|inr|eva)(?=\d)|t(?=\d\d[.,]\d)|rendez-vous|(?:dr|pr|mr|mme|cf|vs)\.|(?:[cdjlmnst]|(?:jus|lors|puis|quoi|quel)?qu)['’]|(?<=\p{L})${INVERTED_PRONOUN}`,
  clitic: INVERTED_PRONOUN,
  abbreviations: wordSet(`etc fig al ex env cp cps gél inj amp min sem réf vol st ste tél hab max resp art chap
    janv févr fév avr juil sept oct nov déc`),
  danglingWords: wordSet(`, ( / & le la les l' un une des du de d' et ou ni mais avec sans à au aux pour par en dans sur
    que qu' qui son sa ses leur est sont était ont avait été`),
  headings: {
    complaint: `motif, motif de consultation, motif d hospitalisation, motif d admission, motif d entree, indication,
      motif de la consultation, motif de recours, indications, mc, motif iao, question posee`,
    "present-illness": `histoire de la maladie, hdm, anamnese, histoire clinique, rappel clinique, observation, contexte,
      renseignements cliniques, histoire recente, interrogatoire, histoire, hma`,
    "past-history": `antecedents, antecedent, atcd, atcds, antecedents personnels, antecedents medicaux, atcd medicaux,
      antecedents chirurgicaux, atcd chirurgicaux, antecedents medico chirurgicaux, atcd personnels, comorbidites,
      facteurs de risque, fdrcv, fdr, vaccinations, antecedents personnels et familiaux, terrain, vaccins`,
    "family-history":
      "antecedents familiaux, atcd familiaux, atcds familiaux, atcd fam, familiaux, histoire familiale, heredite",
    "social-history": "mode de vie, mdv, habitus, contexte social, habitudes de vie, toxiques",
    medications: `traitement, traitements, traitement habituel, traitements habituels, traitement en cours, ttt,
      traitements en cours, traitement actuel, traitement a l entree, traitement d entree, medicaments`,
    allergies: "allergies, allergie, all, intolerances, allergies et intolerances",
    "review-of-systems": "revue des systemes, signes fonctionnels",
    examination: `examen clinique, examen physique, examen, a l examen, examen a l entree, examen clinique a l entree,
      constantes, cliniquement, clinique, ex, ec, examen de sortie, a l admission, status`,
    results: `resultats, biologie, bilan biologique, imagerie, examens complementaires, examens paracliniques,
      anatomopathologie, bilan, bio, resultat, paraclinique, labo, macroscopie, microscopie`,
    procedure:
      "intervention, technique, compte rendu operatoire, description, geste, protocole operatoire, gestes, anesthesie",
    course: "evolution, evolution dans le service, suites, suites operatoires, prise en charge",
    assessment:
      "conclusion, conclusions, au total, synthese, diagnostic, diagnostics, diagnostic retenu, en resume, avis, ccl, hypothese, hypotheses",
    plan: `conduite a tenir, cat, plan, projet, projet therapeutique, plan de soins, consignes, consignes de sortie, a faire,
      a prevoir, recommandations, suivi, traitement de sortie, ordonnance de sortie, prescriptions, proposition, decision,
      propositions, suite de la prise en charge, rendez vous, ordonnance, strategie, attitude`,
  },
  headingQualifiers:
    wordSet(`autres principaux principal med chir medicaux chirurgicaux gx generaux gyneco obstetricaux anesth
    actuel actuels habituel habituels connues medicamenteuses preoperatoire postoperatoire retenu retenue du jour`),
};
