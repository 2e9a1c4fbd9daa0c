import { normalizeEncoding } from "@exodus/bytes/encoding.js";
import { InputError } from "../../errors.ts";
import type { DateOrder } from "../../language/languages.ts";
import { isLanguage, LANGUAGES, PACKS } from "../../language/languages.ts";
import { unaccented } from "../../language/packs/wordLists.ts";
import type { Day } from "../../timelines/timeline.ts";
import { MAX_ID_LENGTH } from "../batches/batchLimits.ts";
import type { Metadata, Sex } from "../document.ts";
import { type Fields, findColumns, pickFields } from "./columns.ts";
import { plainId } from "./idSpellings.ts";
import { birthDay, metadataDate, readableDay } from "./metadataDate.ts";
import { checkedTimeZone, instantOf, momentOf } from "./timeZone.ts";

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

/** With OMOP's concept ids. Other numbers are left out, since 1 is male in one system and female in the next. */
const SEXES = new Map<string, Sex>([
  ["8532", "female"],
  ["8507", "male"],
  ...Object.values(PACKS)
    .flatMap(({ documents }) => Object.entries(documents.sexes))
    .flatMap(([sex, words]) => words.split(" ").map((word) => [word, sex as Sex] as const)),
]);

/** Reads flags or object metadata, under any of the names that a table's columns may have. Others are ignored. */
export function parseMetadata(record: Record<string, string | null | undefined>): Metadata {
  const entries = Object.entries(record).filter(([, value]) => typeof value === "string");
  const columns = findColumns(entries.map(([name]) => name));
  const values = entries.map(([, value]) => value!);
  return toMetadata(pickFields(columns, values));
}

/** Messages never quote a value: in a row whose cells have shifted, it could be the note. */
export function toMetadata(fields: Fields, context: DateContext = {}): Metadata {
  const metadata = identityOf(fields);
  const language = fields.language ? languageCode(fields.language) : OMOP_LANGUAGES.get(fields.languageConcept ?? "");
  if (language) metadata.language = language;
  if (fields.dateOrder) metadata.dateOrder = dateOrderOf(fields.dateOrder);
  if (fields.encoding) metadata.encoding = encodingName(fields.encoding);
  if (fields.timeZone) metadata.timeZone = checkedTimeZone(fields.timeZone);
  const code = language ?? context.language ?? "";
  const order = metadata.dateOrder ?? context.dateOrder ?? (isLanguage(code) ? PACKS[code].dateOrder : undefined);
  if (fields.createdAt) {
    metadata.createdAt = metadataDate(fields.createdAt, order);
    const instant = instantOf(fields.createdAt, metadata.createdAt);
    if (instant !== undefined) metadata.instant = instant;
  }
  const revision = revisionOf(fields.revision ?? fields.revisedAt, order);
  if (revision !== undefined) metadata.revision = revision;
  return { ...metadata, ...personOf(fields, order, metadata.createdAt) };
}

/** A note is worth having without these, so a value that cannot be read never fails it. */
function personOf(fields: Fields, order: DateOrder | undefined, noteDay: Day | undefined): Metadata {
  const sex = SEXES.get(unaccented(fields.sex?.toLowerCase() ?? ""));
  const isWhole = fields.birthDate && !/^\d{4}(-?\d\d)?$/.test(fields.birthDate);
  const birthDate = isWhole && birthDay(fields.birthDate!, order, noteDay);
  const warnings = ["`birth_date` could not be read, and is left out: write it as YYYY-MM-DD"];
  return { ...(sex && { sex }), ...(birthDate ? { birthDate } : isWhole && { warnings }) };
}

/** A number, or a time in milliseconds. */
export function revisionOf(value: string | undefined, order: DateOrder | undefined): number | undefined {
  if (!value) return undefined;
  const number = /^\p{L}{0,8}\.? ?(\d{1,13}(?:\.\d+)?)$/u.exec(value)?.[1];
  if (number) return Number(number);
  const day = readableDay(value, order);
  return day === undefined ? undefined : momentOf(value, day).moment;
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
  return plainId(/^="(.+)"$/.exec(id)?.[1] ?? id);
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
