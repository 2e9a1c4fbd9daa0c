import type { CriteriaWords } from "../criteriaWords.ts";

const DE = "(?:de|d'|du|des)";
const A = "(?:a|au|aux)";
const E = "e?s?";
const PATIENT = "(?:patient|sujet|malade|personne)";

export const criteria: CriteriaWords = {
  cues: {
    unless: `sauf|excepte|hormis|hors|a moins (?:que|qu'|${DE})|a l'exception ${DE}|en dehors ${DE}`,
    but: "mais",
    or: "ou(?: bien)?|ni|et ?/ ?ou|(?<=legere? |moderee? )a(?= moderee?| severe)",
    and: "et|ainsi qu[e']",
    if: "(?:seulement |uniquement )?(?:si|s'(?=il)|lorsqu[e']|quand|des qu[e']|des lors qu[e']|a condition qu[e'])",
    inCaseOf: `(?:en|dans les?) cas ${DE}|en presence ${DE}|devant`,
    who: "qui|dont|chez qui",
    not: `pas(?: ${DE})?|non|jamais(?: ${DE})?`,
    without: `sans|aucune?|(?:en (?:l')?|en cas d')?absence ${DE}|indemnes? ${DE}`,
    with: `avec|ayant|ont|(?<=(?:patiente?|personne|sujet|enfant|femme|il|elle|qui) |n')a|il (?:y a(?! (?:(?:plus|moins) d[e']|au moins )? ?(?:\\d|une? (?:an|mois|semaine)))|existe)|il n'(?:y a|existe)|chez|pendant|durant|lors ${DE}
      |au cours ${DE}|present(?:e|ent|ant)(?= [a-z])|(?:atteint${E}|souffr(?:e|ent|ant)|porteu(?:r|se)s?) ${DE}|montre(?:nt)?|revele(?:nt)?
      |(?<!chez |pour |de )(?:le|la) ${PATIENT}e?|ils?|elles?|son|sa|ses|leurs?|associe${E} ${A}`,
    is: "est|sont|etre|soit|ete|reste(?:nt)?|devient|ne|n'",
    following: `(?:(?:l'|au moins )?une? )?(?:${DE} |les )?(?:cas|situations?|criteres?|signes?|facteurs?(?: de risque)?|conditions?|elements?) suivant${E}`,
    suchAs: "tel(?:le)?s? qu[e']|par ex(?:emple|\\.)|ex\\.|comme|notamment|y compris",
    present: `sous|pren(?:d|nent|ant)|recevant|recoi(?:t|vent)|traite${E} par|(?:traitement|prise)s?(?: (?:par|${DE}))?|utilis(?:e|ent|ant)
      |actuel(?:le)?s?|actuellement|en cours|present${E}`,
    ever: `antecedents?(?: personnels?)?(?: ${DE})?|atcd(?: ${DE})?|apres|(?:deja )?(?:eu|subi|recu|fait)|anterieur${E}|opere${E} ${DE}|au decours ${DE}`,
    stopped: `ancien(?:ne)?s?|ex-|ex(?= [a-z])|arrete${E}|sevre${E}|gueri${E}`,
    suspected: `(?:suspicion|suspect${E}) ${DE}|suspecte${E}|probables?|presume${E}`,
    planned: `devant (?:subir|beneficier ${DE})|en attente ${DE}|programme${E}|prevu${E}`,
    family: `(?:antecedents?|atcd|histoire) famili(?:al${E}|aux)(?: ${DE})?`,
    allergy: `(?:allergi(?:e|que)s?|hypersensibilite)(?: (?:connue|averee))?(?: ${A})?`,
    absent: `absent${E}|exclu${E}|ecarte${E}`,
    grade: "(?:de )?(?:stade|grade|classe) (?:\\d[a-c]?|i{1,3}|iv|v)(?! ?[-+,/]| (?:ou|a|et) )",
    age: `age${E}(?= (?:de |d'|entre |est )?(?:[<>{}\\d]|plus|moins|au moins|sup|inf|compris))|age`,
    old: "d'age|revolus",
    within: `(?:dans|au cours|lors|durant|pendant) (?:les|des|le|la|du|de la|l'|de l')(?= ?(?:[a-z\\d]+ )?(?:derni|ans?|annee|mois|semaine|jour|heure))(?: derni(?:er|ere))?|datant de`,
    lasting: `depuis|(?:dur(?:e|ent|ant)|persist(?:e|ent|ante?)|evolu(?:e|ant)|pendant)(?: depuis| pendant)?(?= (?:[<>{}\\d]|plus|moins|au moins|au-dela))`,
    ago: "il y a(?= (?:plus|moins|au moins|\\d))|auparavant",
    below: `(?:de )?moins ${DE}|inferieur${E} a|en[ -]dessous ${DE}|au-dessous ${DE}|avant(?: l'age de)?(?= \\d)`,
    atMost: `inferieur${E} ou ega(?:l${E}|ux) a|(?:d')?au (?:plus|maximum)|jusqu'a`,
    above: `(?:de )?plus ${DE}|superieur${E} a|au-(?:dessus|dela) ${DE}|depass(?:e|ent|ant)|exced(?:e|ant)|apres(?: l'age de)?(?= \\d)`,
    atLeast: `superieur${E} ou ega(?:l${E}|ux) a|(?:d')?au (?:moins|minimum)|a partir de(?: l'age de)?`,
    orLess: "(?:ou|et) moins(?! d[e'])|au plus(?! \\d)",
    orMore: "(?:ou|et) plus(?! d[e'])|au moins(?! \\d)",
    between: "(?:comprise? )?entre|de(?= \\d+(?:,\\d+)? (?:ans |mois )?a )",
    to: A,
    of: `${DE}|pour|^(?:dans |pour )?(?:la )?prise en charge ${DE}|(?:dans|pour) le traitement ${DE}`,
    today: "(?:a|au moment de|le jour de|(?<=(?:jours?|semaines?|mois|ans?) )avant) l'inclusion",
    article: "une?|le|la|les|l'",
    filler: `tou(?:s|te?s?)|aussi|egalement|deja|connu${E}|avere${E}|confirme${E}|documente${E}|diagnostique${E}|preexistant${E}|associe${E}
      |(?:taux|diagnostic|presence|episodes?|score|valeur|concentration) ${DE}|seriques?|plasmatiques?|medicaments?|derniere?s?|precedent${E}|ecoule${E}|inclus|etc|seul${E}`,
    preposition: "par|dans|en|sur|contre|avant|malgre|vers|selon|que|qu'|necessitant",
  },
  people: [
    { words: `${PATIENT}s?|individus?|ceux` },
    { words: "femmes?|patientes?|celles|sexe feminin", sex: "female" },
    { words: "hommes?|sexe masculin", sex: "male" },
    { words: "filles?", sex: "female", below: 18 },
    { words: "garcons?", sex: "male", below: 18 },
    { words: "adultes?", from: 18 },
    { words: "enfants?|mineurs", below: 18 },
    { words: "adolescents?", from: 10, below: 20 },
    { words: "adolescentes?", sex: "female", from: 10, below: 20 },
    { words: "nourrissons?|bebes?", below: 2 },
    { words: "nouveaux?-nes?", below: 28 / 365 },
    { words: `(?<=(?:${PATIENT}|femme|homme)${E} )age${E}(?! de| d'| entre)|seniors?`, from: 65 },
  ],
  results: {
    positive: "(?:sero)?positi(?:fs?|ves?)|detectables?",
    negative: "(?:sero)?negati(?:fs?|ves?)|indetectables?",
    high: `eleve${E}|augmente${E}`,
    low: `bas(?:ses?)?|diminue${E}|abaisse${E}|effondre${E}`,
    normal: `norma(?:l${E}|ux)`,
    abnormal: `anorma(?:l${E}|ux)|perturbe${E}`,
  },
  beforeTimeUnit: "derni(?:er|ere)s",
  lackingTerm: "non|jamais|apyre[tx]i",
  endedTerm: "ex-|ex |ancien",
  never: "jamais",
  otherwise: "sinon|dans le cas contraire|dans (?:tous )?les autres cas|chez (?:tous )?les autres patients",
  unreal: `non-?[a-z]*|pseudo[a-z-]*|possibles?|impossibles?|eventuel(?:le)?s?|potentiel(?:le)?s?|futur${E}|envisage${E}|souhaite${E}|desire${E}
    |maternel(?:le)?s?|paternel(?:le)?s?|foetal${E}|passi(?:f|ve)|autres?|contre-indique${E}|refuse${E}|indique${E}|necessaires?|inefficaces?`,
  several:
    "(?<![\\d.,])(?:deux|trois|quatre|cinq|[2-9])(?: (?!ans|mois|semaines|jours|heures)[a-z]+){0,2} (?:des|de ces|parmi|suivante?s)",
  narrowing: `sévère grave majeur majeure important importante significatif significative aigu aiguë chronique nouveau nouvel nouvelle autre
    récent récente actif persistant persistante récidivant focal métastatique résiduel nocturne effort`,
  localScales: {
    "MESH:D001786": [["g/L", 0.2, 6]],
    "CS:fasting-glucose": [["g/L", 0.2, 6]],
    "MESH:D002784": [["g/L", 0.5, 5]],
    "MESH:D008078": [["g/L", 0.2, 4]],
    "MESH:D008076": [["g/L", 0.1, 1.5]],
    "MESH:D014280": [["g/L", 0.2, 15]],
  },
  actions: {
    against: `pas|jamais|aucune?|eviter|evite${E}|contre-indique${E}|deconseille${E}|proscri(?:re|t${E})|inutiles?`,
    stop: `arret(?:er|ez|e${E})?|interromp(?:re|u${E})|interruption|suspend(?:re|u${E})`,
    start: "debuter|introduire|instaurer|prescrire|proposer|doser|controler|realiser",
    aside: `plutot qu[e']|au lieu ${DE}|a la place ${DE}|en (?:plus|complement) ${DE}|avant|apres|malgre|car|pendant|sans|pour|afin ${DE}|sous|jusqu'a`,
    resumes: "doit|doivent|est|sont|peut|peuvent|puis|[,;:]",
  },
};
