/** When a recommendation applies. A condition holds when its own words do, "unless" and "without" included. */
export type Formula<Id = number> =
  { and: Formula<Id>[] } | { or: Formula<Id>[] } | { not: Formula<Id> } | { condition: Id };

export interface FormulaCases<Id, Result> {
  and(parts: Result[]): Result;
  or(parts: Result[]): Result;
  not(part: Result, formula: Formula<Id>): Result;
  condition(id: Id): Result;
}

export function foldFormula<Id, Result>(formula: Formula<Id>, cases: FormulaCases<Id, Result>): Result {
  const fold = (part: Formula<Id>) => foldFormula(part, cases);
  if ("condition" in formula) return cases.condition(formula.condition);
  if ("not" in formula) return cases.not(fold(formula.not), formula.not);
  return "and" in formula ? cases.and(formula.and.map(fold)) : cases.or(formula.or.map(fold));
}

export function mapFormula<Id, Other>(formula: Formula<Id>, idOf: (id: Id) => Other): Formula<Other> {
  return foldFormula<Id, Formula<Other>>(formula, {
    and: (and) => ({ and }),
    or: (or) => ({ or }),
    not: (not) => ({ not }),
    condition: (id) => ({ condition: idOf(id) }),
  });
}

export function conditionsIn<Id>(formula: Formula<Id>): Id[] {
  const all = (parts: Id[][]) => parts.flat();
  return foldFormula<Id, Id[]>(formula, { and: all, or: all, not: (part) => part, condition: (id) => [id] });
}

export interface Notation<Id> {
  and: string;
  or: string;
  not(denied: Formula<Id>): string;
  condition(id: Id): string;
}

export const PLAIN_NOTATION = { and: "AND", or: "OR", not: () => "NOT" };

/** A formula on one line: `A AND (B OR C) AND NOT (D)`. */
export function writeFormula<Id>(formula: Formula<Id>, notation: Notation<Id>): string {
  type Written = { text: string; operator?: string };
  const joinedBy = (operator: string) => (parts: Written[]) => ({
    operator,
    text: parts
      .map((part) => (part.operator && part.operator !== operator ? `(${part.text})` : part.text))
      .join(` ${operator} `),
  });
  return foldFormula<Id, Written>(formula, {
    and: joinedBy(notation.and),
    or: joinedBy(notation.or),
    not: ({ text }, denied) => ({ text: `${notation.not(denied)} (${text})` }),
    condition: (id) => ({ text: notation.condition(id) }),
  }).text;
}
