/** What stands before a note's own date in its header, surest first. Patterns are in lower case, with no accents. */
export const DATE_LABELS = [
  "date d(?:u|e|e la) (?:compte[- ]rendu|document|courrier|lettre|note|redaction)|redige le",
  "date d(?:e |e la |e l'|')(?:consultation|visite|examen|observation)",
  "date(?: et heure)?",
  "date d(?:e |e la |e l'|')(?:sortie|intervention|operation)",
];

/** What stands before the date on a letter's line "Lyon, le 3 mars 2021". */
export const DATELINE =
  /^\s*(?:(?:Fait à |À |A )?\p{Lu}[\p{L}'’-]*(?:[ -]\p{Lu}[\p{L}'’-]*){0,2}, ?le|Fait (?:à [\p{L}'’ -]{2,40} )?le) (?=.{6,28}$)/u;
