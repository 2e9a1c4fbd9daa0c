export const ROUTES = [
  "oral",
  "intravenous",
  "intramuscular",
  "subcutaneous",
  "sublingual",
  "inhaled",
  "nasal",
  "topical",
  "transdermal",
  "rectal",
  "vaginal",
  "ophthalmic",
  "intrathecal",
  "enteral",
] as const;

export type Frequency =
  | "once"
  | "daily"
  | "twice daily"
  | "3 times daily"
  | "4 times daily"
  | "at night"
  | "every other day"
  | "weekly"
  | "monthly";

export type Period = "hours" | "days" | "weeks" | "months";

/**
 * How a language writes results and doses. Strings are regular expression sources, matched as whole words in text that
 * is in lower case and has no accents. Symbols that all languages share, such as "mg", need not be listed.
 */
export interface AmountWords {
  /** Whether "1,250" is a fraction. */
  decimalComma: boolean;
  /** Spellings by UCUM code. */
  units: Record<string, string>;
  /** Units that differ from others only by their capitals, as written. */
  casedUnits: Record<string, string>;
  numbers: Record<string, number>;
  /** Between a unit and its denominator. */
  per: string;
  /** Between the ends of a range, and between an old value and a new one. */
  to: string;
  from: string;
  /** Makes "from 9 to 11" a range, and not a change. */
  ranging: string;
  /** Between the two blood pressures. */
  over: string;
  and: string;
  comparators: string;
  /** Results in words, and what may strengthen them. */
  results: string;
  degrees: string;
  /** What may stand between an amount and the name after it: "40 mg of". */
  of: string;
  /** Leads from a result in words to its test: "positive for opiates". */
  testedFor: string;
  /** Words past which an amount is no longer that of the name before them. */
  barriers: string;
  /** Words after a number that show it to count something else. */
  counted: string;
  /** After a comma, these still speak of the name before it: "potassium, which was 5.9". */
  goesOn: string;
  routes: Record<(typeof ROUTES)[number], string>;
  frequencies: Record<Frequency, string>;
  /** With the number as the group `n`. */
  every: Record<Period, string>;
  timesEach: Record<"daily" | "weekly", string>;
  asNeeded: string;
}
