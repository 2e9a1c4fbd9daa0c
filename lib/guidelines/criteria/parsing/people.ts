import { type AgeTest, allOf, type Criteria, type Period, testing } from "../criteria.ts";
import { periodOf } from "./amounts.ts";
import type { Amount, PieceOf } from "./pieces.ts";

const inYears = (count: number): Period =>
  count < 1 ? { count: Math.round(count * 365), unit: "day" } : { count, unit: "year" };

/**
 * The sex and age that a word such as "girls" implies. An age in figures on the same side takes the place of the word's:
 * "older people (over 60)" sets its own limit, while "children over 5" adds one.
 */
export function personCriteria({ person }: PieceOf<"person">, words: string, stated: Amount | undefined): Criteria {
  const from = person.from && !stated?.least ? { from: inYears(person.from) } : undefined;
  const below = person.below && !stated?.most ? { below: inYears(person.below) } : undefined;
  const sex = person.sex ? [testing({ kind: "sex", words, sex: person.sex })] : [];
  return allOf([...sex, ...(from || below ? [testing({ kind: "age", words, ...from, ...below })] : [])]);
}

/** Ages are counted in completed units: "over 65" begins at the 66th birthday, and "up to 65" ends there. */
export function ageCriteria(
  { amount: { least, most, excludesLeast, excludesMost } }: PieceOf<"years">,
  words: string,
): Criteria {
  const next = ({ count, unit }: Period, step: boolean | undefined): Period => ({
    count: step ? Math.floor(count) + 1 : count,
    unit,
  });
  return testing({
    kind: "age",
    words,
    ...(least && { from: next(periodOf(least), excludesLeast) }),
    ...(most && { below: next(periodOf(most), !excludesMost) }),
  });
}

/** "Adults and children" and "men or women" ask nothing, even of a patient whose age or sex is not known. */
export function isEveryone(alternatives: Criteria[]): boolean {
  const tests = alternatives.flatMap((each) => ("condition" in each ? each.condition : []));
  const ages = tests.filter((test) => test.kind === "age");
  const meet = (young: AgeTest, old: AgeTest) =>
    !young.from && !old.below && young.below?.unit === old.from?.unit && young.below!.count >= old.from!.count;
  const sexes = new Set(tests.flatMap((test) => (test.kind === "sex" ? test.sex : [])));
  return sexes.size > 1 || ages.some((young) => ages.some((old) => meet(young, old)));
}
