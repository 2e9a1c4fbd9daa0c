import { normalizeEncoding } from "@exodus/bytes/encoding.js";
import { InputError } from "../../errors.ts";
import type { DateOrder } from "../../language/languages.ts";
import { isLanguage, LANGUAGES, PACKS } from "../../language/languages.ts";
import { unaccented } from "../../language/packs/wordLists.ts";
import { MAX_ID_LENGTH } from "../batches/batchLimits.ts";
import type { Metadata } from "../document.ts";
import { type Fields, findColumns, pickFields } from "./columns.ts";
import { metadataDate } from "./metadataDate.ts";

/** What a row does not say about its own date. */
export interface DateContext {
  dateOrder?: DateOrder | undefined;
  language?: string | undefined;
}

/** Under any other concept the language is detected. */
const OMOP_LANGUAGES = new Map(
  LANGUAGES.flatMap((code) => PACKS[code].recognition.omopConcepts.map((concept) => [concept, code])),
);

/** Each language by its name in any of them. */
const LANGUAGE_NAMES = new Map(
  LANGUAGES.map((speaker) => new Intl.DisplayNames(speaker, { type: "language" })).flatMap((names) =>
    LANGUAGES.map((code) => [unaccented(names.of(code)!.toLowerCase()), code]),
  ),
);

/** Reads flags or object metadata, under any of the names that a table's columns may have. Others are ignored. */
export function parseMetadata(record: Record<string, string | undefined>): Metadata {
  const entries = Object.entries(record).filter(([, value]) => value !== undefined);
  const columns = findColumns(entries.map(([name]) => name));
  const values = entries.map(([, value]) => value);
  return toMetadata(pickFields(columns, values));
}

/** Messages never quote a value: in a row whose cells have shifted, it could be the note. */
export function toMetadata(fields: Fields, context: DateContext = {}): Metadata {
  const metadata = identityOf(fields);
  const language = fields.language ? languageCode(fields.language) : OMOP_LANGUAGES.get(fields.languageConcept ?? "");
  if (language) metadata.language = language;
  if (fields.dateOrder) metadata.dateOrder = dateOrderOf(fields.dateOrder);
  if (fields.encoding) metadata.encoding = encodingName(fields.encoding);
  if (fields.createdAt) {
    const code = language ?? context.language ?? "";
    const order = metadata.dateOrder ?? context.dateOrder ?? (isLanguage(code) ? PACKS[code].dateOrder : undefined);
    metadata.createdAt = metadataDate(fields.createdAt, order);
  }
  return metadata;
}

export function identityOf({ noteId, patientId }: Fields): Metadata {
  return {
    ...(noteId && { noteId: checkedId(noteId, "note_id") }),
    ...(patientId && { patientId: checkedId(patientId, "patient_id") }),
  };
}

/** Python's spellings, such as latin-1 and utf-8-sig, are common in manifests. */
export function encodingName(label: string): string {
  const name = normalizeEncoding(label) ?? normalizeEncoding(label.replace(/[-_](sig|bom)$|[-_]/gi, ""));
  if (!name || name === "replacement") throw new InputError("`encoding` is not known: use a name such as windows-1252");
  return name;
}

function checkedId(id: string, column: string): string {
  if (id.length > MAX_ID_LENGTH || /[\p{Cc}\p{Cs}]/u.test(id)) {
    throw new InputError(`\`${column}\` is not one line of at most ${MAX_ID_LENGTH} characters`);
  }
  if (/^\d([.,]\d+)?e\+\d+$/i.test(id)) {
    throw new InputError(`\`${column}\` is a number that has lost its last digits: export the column as text`);
  }
  // Exports meant for Excel write ="007" to keep the zeros.
  return /^="(.+)"$/.exec(id)?.[1] ?? id;
}

function languageCode(value: string): string | undefined {
  const name = value.toLowerCase().normalize();
  if (name === "und" || name === "unknown") return undefined;
  const tag = /^([a-z]{2,3})(?:[-_][\w.-]+)?$/.exec(name)?.[1];
  // Locale turns the codes of ISO 639-2, such as "fre", into those of 639-1.
  const code = tag?.length === 3 ? new Intl.Locale(tag).language : (tag ?? LANGUAGE_NAMES.get(unaccented(name)));
  if (!code) throw new InputError("`language` is not a language code, such as en or fr");
  return code;
}

function dateOrderOf(value: string): DateOrder {
  const letters = value.toLowerCase().replace(/[^a-z]/g, "");
  if (/^(m+d+y+|monthfirst)$/.test(letters)) return "mdy";
  if (/^(d+m+y+|j+m+a+|dayfirst)$/.test(letters)) return "dmy";
  throw new InputError("`date_order` is neither mdy nor dmy");
}
