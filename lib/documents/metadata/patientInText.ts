import { PACKS } from "../../language/languages.ts";
import type { PatientWords } from "../../language/packs/recordWords.ts";
import { unaccented } from "../../language/packs/wordLists.ts";
import type { Day, DayRange, Note } from "../../timelines/timeline.ts";
import { addMonths, formatDays, isWritable, parseDay } from "../../timelines/times/calendar.ts";
import { readDay } from "../../timelines/times/readDay.ts";
import type { Sex } from "../document.ts";

/** A note introduces its patient near its start. */
const OPENING = 6000;
const OLDEST = 120;
/** How far to look either way for a word that makes it someone else's age or sex. */
const REACH = { before: 60, after: 30 };

export interface WrittenPatient {
  writtenSex: Sex | null;
  writtenBirthDate: Day | null;
  /** From an age and the note's date. */
  bornWithin: DayRange | null;
}

/** What a note's own words say of its patient's sex and birth. */
export function patientInText({ text, language, createdAt, dateOrder }: Note): WrittenPatient {
  const words = PACKS[language].record.patient;
  const opening = unaccented(text.slice(0, OPENING).toLowerCase())
    .replace(/[*_]/g, "")
    .replace(/[\u00a0\u202f]/g, " ")
    .replace(/[\u2010-\u2013]/g, "-")
    .replaceAll("’", "'");
  const ofPatient = (pattern: RegExp) => [...opening.matchAll(pattern)].filter((match) => !isOfAnother(match, words));

  const [age] = words.ages.flatMap(ofPatient).sort((a, b) => a.index - b.index);
  const births = ofPatient(words.born).map((label) =>
    readDay(opening.slice(label.index + label[0].length).split("\n", 1)[0]!, language, dateOrder),
  );
  return {
    writtenSex: sexOf(words, ofPatient),
    writtenBirthDate: births.map((day) => day && notAfter(day, createdAt)).find(Boolean) ?? null,
    bornWithin: age && createdAt ? bornWithin(age.groups!, parseDay(createdAt)) : null,
  };
}

/** "Her mother, aged 80" and "a 30-year-old daughter", but not "a 5-year-old boy brought in by his mother". */
function isOfAnother({ input, index, 0: found }: RegExpExecArray, { others }: PatientWords): boolean {
  const before = input
    .slice(Math.max(0, index - REACH.before), index)
    .split(/[.;\n]\s/)
    .at(-1)!;
  const nextWords = /^[ -]*\S*/.exec(input.slice(index + found.length, index + found.length + REACH.after))![0];
  return others.test(before) || (/\d/.test(found) && others.test(nextWords));
}

/** By the surest kind of sign that the note has, if that leans clearly one way. */
function sexOf({ sexes }: PatientWords, ofPatient: (pattern: RegExp) => unknown[]): Sex | null {
  for (const signs of sexes) {
    const [female, male] = [ofPatient(signs.female).length, ofPatient(signs.male).length];
    if (female > 2 * male) return "female";
    if (male > 2 * female) return "male";
  }
  return null;
}

/** A year of two digits is read as the nearest one, which for a birth may be a century too late. */
function notAfter(birth: Day, createdAt: Day | undefined): Day | undefined {
  if (!createdAt || birth <= createdAt) return birth;
  return `${Number(birth.slice(0, 4)) - 100}${birth.slice(4)}`.replace(/^(\d\d00)-02-29$/, "$1-02-28");
}

function bornWithin({ count, months, weeks, days }: Record<string, string>, noteDay: number): DayRange | null {
  const ago = (units: number) =>
    days || weeks ? noteDay - units * (weeks ? 7 : 1) : addMonths(noteDay, -units * (months ? 1 : 12));
  const born = { first: ago(Number(count) + 1) + 1, last: ago(Number(count)) };
  return born.last >= addMonths(noteDay, -12 * OLDEST) && isWritable(born) ? formatDays(born) : null;
}
