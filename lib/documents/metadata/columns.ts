import { PACKS } from "../../language/languages.ts";
import type { NamedField } from "../../language/packs/documentWords.ts";

const namesOf = (field: NamedField, vague = "") =>
  `${Object.values(PACKS)
    .map(({ documents }) => documents.columns[field] ?? "")
    .join(" ")} ${vague}`.trim();

/**
 * The names that each field goes by, best first: those of each language, then vague ones that databases use anywhere.
 * They are compared without case, accents, spaces or punctuation.
 */
const NAMES = {
  text: namesOf("text", "content body report note notes observation_blob"),
  file: namesOf("file"),
  noteId: namesOf("noteId", "note_number row_id"),
  patientId: namesOf("patientId", "patient patient_num"),
  createdAt: namesOf("createdAt", "visit_date encounter_date date datetime timestamp"),
  language: namesOf("language"),
  languageConcept: "language_concept_id",
  dateOrder: "date_order",
  encoding: namesOf("encoding"),
  timeZone: namesOf("timeZone"),
  sex: namesOf("sex"),
  birthDate: namesOf("birthDate"),
  line: namesOf("line"),
  revision: namesOf("revision"),
  revisedAt: namesOf("revisedAt"),
  isError: "iserror",
  valueType: "valtype_cd",
  id: "id",
};

export type Field = keyof typeof NAMES;
export type Fields = Partial<Record<Field, string>>;

/** A field and where it is. A field's better names come first. A `vague` one could also be a cell's value. */
export type Column = { field: Field; index: number; rank: number; vague: boolean };

const KNOWN = new Map(
  Object.entries(NAMES).flatMap(([field, names]) =>
    names
      .split(/\s+/)
      .map(
        (name, rank) =>
          [
            simplified(name),
            { field: field as Field, rank, vague: field === "text" && !name.includes("text") },
          ] as const,
      ),
  ),
);

/** What databases, R and pandas write for a missing value. */
const MISSING = /^(null|\\n|n\/?a|#n\/a|nan|nat|none|-)?$/i;

export function findColumns(names: string[]): Column[] {
  const plain = names.map((name) => (name.length < 80 ? simplified(name) : ""));
  // Only in i2b2's table of facts is `start_date` the date of the note.
  const isI2b2 = plain.includes("observationblob");
  const columns = plain.flatMap((name, index) => {
    const known = KNOWN.get(isI2b2 && name === "startdate" ? "date" : name);
    return known ? [{ ...known, index }] : [];
  });
  // Alone, `id` is as often the patient's, and notes that share an id would replace each other.
  const has = (field: Field) => columns.some((column) => column.field === field);
  const idNamesNote = has("patientId") && !has("noteId");
  return columns
    .map((column): Column => (column.field === "id" && idNamesNote ? { ...column, field: "noteId" } : column))
    .filter(({ field }) => field !== "id")
    .sort((a, b) => a.rank - b.rank);
}

/** Only a date falls back on its next column: MIMIC fills `chartdate` or `charttime`, but ids are not alike. */
export function pickFields(columns: Column[], cells: (string | undefined)[]): Fields {
  const fields: Fields = {};
  for (const { field, index } of columns) {
    if (field in fields && (field !== "createdAt" || fields.createdAt)) continue;
    const cell = cells[index] ?? "";
    const value = cell.trim();
    if (field === "text") fields.text = /^(NULL|\\N)?$/.test(value) ? undefined : withoutPadding(cell);
    else fields[field] = MISSING.test(value) ? undefined : value;
  }
  return fields;
}

/** Fixed-width exports fill a cell up with NULs. */
function withoutPadding(cell: string): string {
  let end = cell.length;
  while (cell[end - 1] === "\0") end -= 1;
  return cell.slice(0, end);
}

function simplified(name: string): string {
  return name
    .normalize("NFD")
    .toLowerCase()
    .replace(/\([^()]*\)/g, "")
    .replace(/[^a-z0-9]/g, "");
}
