import type { DocumentWords } from "../documentWords.ts";

export const documents: DocumentWords = {
  columns: {
    text: "texte contenu compte_rendu",
    file: "fichier nom_fichier nom_du_fichier chemin",
    noteId: "id_note id_document",
    patientId: "identifiant_patient numero_patient",
    createdAt: "date_creation date_de_creation date_note date_document date_du_document",
    language: "langue",
    encoding: "encodage",
    timeZone: "fuseau_horaire",
    sex: "sexe",
    birthDate: "date_de_naissance date_naissance ddn",
    line: "ligne numero_ligne num_ligne partie",
    revision: "numero_version",
    revisedAt: "date_de_modification date_modification date_maj",
  },
  sexes: { female: "f femme feminin", male: "m h homme masculin", other: "autre" },
  dateLabels: {
    note: "date d(?:u|e|e la) (?:compte[- ]rendu|document|courrier|lettre|note|redaction)|redige le",
    visit: "date d(?:e |e la |e l'|')(?:consultation|visite|examen|observation)",
    bare: "date(?: et heure)?",
    act: "date d(?:e |e la |e l'|')(?:sortie|intervention|operation)",
  },
  dateline:
    /^\s*(?:(?:Fait à |À |A )?\p{Lu}[\p{L}'’-]*(?:[ -]\p{Lu}[\p{L}'’-]*){0,2}, ?le|Fait (?:à [\p{L}'’ -]{2,40} )?le) (?=.{6,28}$)/u,
  at: "à",
  page: "page",
  pageOf: "sur",
  contentsTitle: "sommaire|table des mati[eè]res",
  referencesTitle: "r[ée]f[ée]rences?(?: bibliographiques)?|bibliographie",
  caption: String.raw`tableau|figure|fig\.|encadré`,
  unfinished: String.raw`de|des|du|et|la|le|les|par|Dr\.`,
  conjunctions: "et|ou",
  yes: "oui|o|présente?",
  no: "non|n|absente?",
  tesseractCode: "fra",
};
