import { UsageError } from "../../errors.ts";
import {
  ANALYTES,
  BLOOD_PRESSURE,
  DIASTOLIC,
  MEASURED_BY,
  SYSTOLIC,
} from "../../guidelines/criteria/units/analytes.ts";
import { type Conversion, readingsOf, unitsOfBare } from "../../guidelines/criteria/units/conversions.ts";
import { DEFAULT_LANGUAGE, PACKS } from "../../language/languages.ts";
import type { ConceptInUse } from "../../store/read/cohorts/conceptSearch.ts";
import type { Comparison, ValueCriterion, ValueSource } from "../../store/read/cohorts/criteria.ts";
import { countUncompared, unitsInUse } from "../../store/read/cohorts/values.ts";
import { unitReader } from "../../timelines/facts/amounts/units.ts";
import { counted, type PageRequest } from "../page.ts";

export interface Threshold {
  term: string;
  /** What the term names. */
  concept: ConceptInUse | undefined;
  comparison: Comparison;
  threshold: number;
  unit: string | undefined;
}

const units = unitReader(PACKS[DEFAULT_LANGUAGE].amounts);
const WHOLE_UNIT = new RegExp(`^${units.pattern}$`);

/** The UCUM code of a unit as people type it. */
function codeOf(typed: string): string {
  const folded = typed.normalize("NFKC").toLowerCase().replaceAll("μ", "u").replaceAll("°", "^");
  return (WHOLE_UNIT.test(folded) && units.codeOf(folded, typed)) || typed;
}

const UNIT_WORDS: Record<string, string> = {
  Cel: "°C",
  "[degF]": "°F",
  "[lb_av]": "lb",
  "[in_i]": "in",
  "[ft_i]": "ft",
};
const unitWords = (code: string) => (Object.hasOwn(UNIT_WORDS, code) ? UNIT_WORDS[code]! : code.replace(/[[\]]/g, ""));

/** Where a term's values are, and the quantity that they measure: a fever is measured by a temperature. */
function sourceOf({ term, concept }: Threshold): ValueSource & { quantity: string } {
  if (!concept) return { term, conceptIds: [], quantity: "" };
  const measured = MEASURED_BY[concept.conceptId] ?? concept.conceptId;
  const quantity = measured === BLOOD_PRESSURE ? SYSTOLIC : measured;
  const conceptIds = [...new Set([concept.conceptId, quantity, ...(ANALYTES[quantity]?.alsoFrom ?? [])])];
  const column = quantity === DIASTOLIC ? "second_value" : "value";
  const pair = conceptIds.includes(BLOOD_PRESSURE) ? ({ conceptId: BLOOD_PRESSURE, column } as const) : undefined;
  return { term, conceptIds, pair, quantity };
}

/** Undefined for what has no known unit, such as a score. */
function unitOf({ unit, threshold }: Threshold, quantity: string): string | undefined {
  if (unit) return codeOf(unit);
  const likely = unitsOfBare(quantity, threshold, DEFAULT_LANGUAGE);
  if (!likely) return undefined;
  const choice = likely.length > 0 ? likely : ANALYTES[quantity]!.scales.map(([each]) => each);
  if (choice.length === 1) return choice[0];
  throw new UsageError(`Give the unit of ${threshold}: ${choice.map(unitWords).join(" or ")}.`);
}

/** A threshold in each unit that the notes use. `explain` tells how it was read, and what could not be compared. */
export async function readThreshold({ db, institution }: PageRequest, asked: Threshold) {
  const { comparison, threshold } = asked;
  const { quantity, ...source } = sourceOf(asked);
  const unit = unitOf(asked, quantity);
  const inUse = await unitsInUse(db.orm, institution, source);
  const criterion: ValueCriterion = { kind: "value", ...source, comparison, threshold };
  if (unit !== undefined) {
    const boundIn = ([factor, offset]: Conversion) => Number(((threshold - offset) / factor).toPrecision(10));
    const { written } = readingsOf(quantity, unit, DEFAULT_LANGUAGE);
    const scales = inUse
      .flatMap(({ languages }) => languages.flatMap((language) => readingsOf(quantity, unit, language).bare))
      .map(([least, most, ...conversion]): [number, number, number] => [least, most, boundIn(conversion)]);
    criterion.converted = {
      written: Object.entries(written)
        .filter(([each]) => each === unit || inUse.some((used) => used.unit === each))
        .map(([each, conversion]) => [each, boundIn(conversion)]),
      bare: [...new Map(scales.map((scale) => [String(scale), scale])).values()],
    };
  }

  async function explain(): Promise<string> {
    if (inUse.length === 0) return "No note gives a value for it.";
    const uncompared = await countUncompared(db.orm, institution, criterion);
    const found = inUse.map(
      (used) => `${used.values.toLocaleString("en")} ${used.unit ? `in ${unitWords(used.unit)}` : "with no unit"}`,
    );
    return [
      criterion.pair?.column === "value" && "Of a pair, the systolic counts.",
      `Values: ${found.join(", ")}.`,
      unit
        ? `The threshold is in ${unitWords(unit)}.`
        : inUse.length > 1 && "Give a unit, or they are compared as written.",
      uncompared > 0 &&
        `${counted(uncompared, "value")} cannot be compared, and ${uncompared === 1 ? "is" : "are"} left out.`,
    ]
      .filter(Boolean)
      .join(" ");
  }
  return { criterion, explain, words: `${threshold}${unit ? ` ${unitWords(unit)}` : ""}` };
}
