import { numbered, type TimeCues, type TimeWords, type WordTable } from "../timeGrammar.ts";

export const SMALL_NUMBERS = numbered(
  1,
  "un|une, deux, trois, quatre, cinq, six, sept, huit, neuf, dix, onze, douze, treize, quatorze, quinze, seize",
);
export const TENS = { vingt: 20, trente: 30, quarante: 40, cinquante: 50, soixante: 60 };
export const ORDINALS: WordTable<number> = numbered(
  1,
  `premier|premiere, deuxieme|second|seconde, troisieme, quatrieme, cinquieme, sixieme, septieme, huitieme, neuvieme,
  dixieme, onzieme, douzieme, treizieme, quatorzieme, quinzieme`,
);

export const UNITS: TimeWords["units"] = {
  "seconde|secondes|sec": ["second", 1],
  "minute|minutes|min|mn": ["minute", 1],
  "heure|heures": ["hour", 1],
  "jour|jours|journee|journees|jr|jrs|nuit|nuits": ["day", 1],
  "semaine|semaines|sem": ["week", 1],
  mois: ["month", 1],
  "trimestre|trimestres": ["month", 3],
  "an|ans|annee|annees": ["year", 1],
};

export const WORDS: TimeWords = {
  numbers: { ...SMALL_NUMBERS, ...TENS, ...ORDINALS, et: 0, "une demi": 0.5, "un quart d'": 0.25 },
  looseCounts: {
    "une huitaine de": [8, 8],
    "une dizaine de|une dizaine d'": [10, 10],
    "une douzaine de|une douzaine d'": [12, 12],
    "une quinzaine de|une quinzaine d'": [15, 15],
    "une vingtaine de|une vingtaine d'": [20, 20],
    "une trentaine de|une trentaine d'": [30, 30],
    "une quarantaine de|une quarantaine d'": [40, 40],
    "quelques|qq|qqs": [2, 5],
    plusieurs: [2, 9],
    "de nombreux|de nombreuses": [3, Infinity],
  },
  units: {
    ...UNITS,
    h: ["hour", 1],
    "j|matin|matins|soir|soirs|veille|lendemain": ["day", 1],
    "avant-veille|surlendemain": ["day", 2],
    s: ["week", 1],
    m: ["month", 1],
  },
  months: numbered(
    1,
    `janvier|janv|jan, fevrier|fevr|fev, mars, avril|avr, mai, juin, juillet|juil, aout, septembre|sept|sep,
    octobre|oct, novembre|nov, decembre|dec`,
  ),
  weekdays: numbered(1, "lundi|lun, mardi|mar, mercredi|mer, jeudi|jeu, vendredi|ven, samedi|sam, dimanche|dim"),
  seasons: { printemps: "SP", ete: "SU", automne: "FA", hiver: "WI" },
  holidays: { noel: [12, 25], "la toussaint": [11, 1], "jour de l'an|nouvel an": [1, 1] },
  stretches: { semaine: 7, "quinzaine|moitie": 15 },
  nearDays: {
    "avant-hier|avant hier": -2,
    "hier|derniere": -1,
    "aujourd'hui|ce jour|ce|cet|cette|l'instant": 0,
    demain: 1,
    "apres-demain|apres demain": 2,
  },
  sides: {
    "dernier|derniere|derniers|dernieres|passe|passee|precedent|precedente|il y a|il ya|voila|voici": -1,
    "avant|auparavant|plus tot|veille|avant-veille": -1,
    "ce|cet|cette|meme|courant": 0,
    "prochain|prochaine|prochains|prochaines|suivant|suivante|dans|ds|en|d'ici|apres|plus tard|lendemain|surlendemain": 1,
  },
  edges: { debut: -1, "mi|milieu": 0, fin: 1 },
  dayParts: { "matin|matinee": "MO", "apres-midi|apres midi": "AF", "soir|soiree": "EV", nuit: "NI" },
  hours: { midi: 12, minuit: 0 },
  rates: {
    horaire: "PT1H",
    "quotidien|quotidiens|quotidienne|quotidiennes|quotidiennement|journalier|journaliere": "P1D",
    "biquotidien|biquotidiens|biquotidienne|biquotidiennes|pluriquotidiens|pluriquotidiennes": "P1D",
    "matin et soir|matin midi et soir|matin, midi et soir|au coucher": "P1D",
    "hebdomadaire|hebdomadaires|hebdo|bihebdomadaire": "P1W",
    "mensuel|mensuels|mensuelle|mensuelles|mensuellement": "P1M",
    "trimestriel|trimestriels|trimestrielle|trimestrielles": "P3M",
    "semestriel|semestriels|semestrielle|semestrielles": "P6M",
    "annuel|annuels|annuelle|annuelles|annuellement": "P1Y",
  },
};

export const CUES: TimeCues = {
  dayAndClock: /^(?:,? (?:(?:a|vers|au|du|de|le|en|dans) )?|, ?| d')$/,
  range: /^(?: ?- ?| (?:au|a|jusqu'au|jusqu'en) )$/,
  list: /^(?: ?\/ ?| (?:et|ou|et le) |, )$/,
  surelyDate: /\b(?:le|du|au|date|ddr|ddn)(?: ?:)? $/,
  likelyDate:
    /(?:\b(?:en|depuis|des|entre|avant|apres|vers|pour|courant|annee|partir de|\w+(?:ectomie|otomie|plastie|scopie))|\b(?:19|20)\d\d(?: a| et| ou|,| ?-)) ?$/,
  monthFollows: /\b(?:en|debut|fin|courant|mi)[ -]$/,
  withinYear: /^(?:[,:]| [:-]|,? (?:le|en)) $/,
  nameBefore:
    /\b(?:rue|avenue|av\.|boulevard|bd|allee|impasse|quai|square|cours(?= du)|(?<!\b(?:en|sur|la) )place|rond-point|peugeot|renault|citroen|clio|twingo)(?: du| de)? (?:\d\d? ?(?:er )?(?:[a-z]{3,9} )?)?$/,
  nameAfter: /^,? (?:rue|avenue|boulevard|route de|chemin d[eu])\b/,
  yearFollows: /\b(?:en|depuis) $/,
  valueFollows: /\ba $/,
  measurement:
    /\b(?:eva|evs|douleurs?|scores?|cotee?s?|echelle|grade|souffle|force|testing|deficit|ta|pa|tension|acuite|av|apgar|glasgow|mmse?|moca|gleason|titres?|taux|aan|dilution|dilue|rapport|ganglions|carottes|flacons|ipp|nip|no|numero|dossier|ref|lot|chambre|poste|tel|fax|bp|code|(?:cure|cycle|seance)(?= $)|hb|gb|pnn|leucocytes|plaquettes|cpk|ldh|bnp|asat|alat|lipase|ferritine|dimeres|hcg|poids|diurese|volume|dose)\b[^.;\n]{0,24}$|[#=<>^] ?$/,
  measured:
    /^ ?(?:%|(?:mg|ug|mcg|g|gr|grammes?|kg|ml|cc|l|ui|u|unites?|mmol|ng|pg|elements|cellules|copies|mm|mmhg|cm|m|metres|k?cal|calories|c?gy|hz|cps?|comprimes?|sachets?|paquets?|e|eme|superieur|inferieur|moyen|distal|proximal|externe|interne|patients|cas)\b(?!')|\/[a-z])/,
  since: /\b(?:depuis|dps) (?:le |la |l')?$/,
  until: /\bjusqu'(?:a|au|en) ?(?:la |l')?$/,
  history: /\b(?:antecedents?|atcd)\b[^;]*$/,
  earlier: /\b(?:antecedents?|atcd|status post|operee? d|suites d|porteu(?:r|se) d)[^.;]*$/,
  birth: /\b(?:nee?|ne\(e\)|naissance|ddn|dn)(?: le| en)?[ .:(-]*$/,
  lasting: /\b(?:pendant|pdt|durant|pour|dure|durer|duree(?: totale)? de|sur|hospitalisee?|poursuivre) $/,
  soFarBefore: /\b(?:depuis(?: maintenant| deja)?|dps|remonte a|remontant a) $/,
  soFarAfter: /^ d'evolution\b/,
  partOf: /^ (?:de|du|avant|apres|precedant|suivant)\b/,
  status: /(?:^|[\n.,:(] ?|\b(?:est a|actuellement a|aujourd'hui a|ce jour a|ans) )$/,
  future:
    /\b(?:\w{2,20}(?:erai|erons|eront|irai|irons|iront|rrai|rrons|drai|drons)|(?!cholera|camera)\w{1,20}(?:era|ira|dra|rra|vra|ura|ttra)|prevue?s?|programmee?s?|planifiee?s?|fixee?s?|envisagee?s?|reservee?s?|convoquee?|(?:reporte|deplace|decale|repousse)e? au?|maintenue? le|doit|doivent|a (?:\w{3,20}er|faire|refaire|prevoir|revoir|reprendre|poursuivre))\b/g,
  past: /\b(?:etait|etaient|avait|avaient|a ete|ont ete|a eu|il y a|depuis)\b/g,
  perfect: /^(?:a|ai|avons|ont)$/,
  plan: /\b(?:rdv|rendez-vous|controle|prochaine?|revoir|prevoir|a faire|cat|conduite a tenir|plan|projet|consignes?|suite|demain|a partir|jusqu'(?:a|au|en)|repasse)\b/,
  dosing: /\b(?:mg|g|ml|ui|jour|j|soir) (?:pendant|pour|durant) $/,
  onset:
    /^(?:debut(?:ee?s?)?|apparue?s?|apparition|survenue?s?|installation|developpe|diagnostiquee?s?|commencee?s?|instauree?s?|introduite?s?)$/,
  onsetOf: /^(?:de|d')$/,
  dayOf: /^(?:de|du)$/,
  otherTime: /^(?:après|avant|depuis|suite|suites|antécédents?|ancien(?:ne)?|connue?|puis|malgré|sur|[;(])$/,
  surgery:
    /(?:ectomie|[aeiou]tomie|ostomie|plastie|pexie|rraphie|odese|synthese)s?$|^(?:resection|exerese|pontage|greffe|transplantation|amputation|cesarienne|pth|ptg|tavi|rtup)$/,
  anySurgery: /^(?:chirurgie|operation|operee?|reoperee?|intervention|geste)$/,
  admission: /^(?:admission|admise?|entree?|hospitalisee?|hospitalisation|sejour)$/,
  visit: /^(?:consultation|consulte|consultait|arrivee|venue|presentee?|vue?)$/,
  discharge: /^(?:sortie?|sortante?)$/,
  leaving: /^(?:sortie?|sortante?|sort|domicile|rad|quitte)$/,
};
