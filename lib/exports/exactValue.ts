import type { FactRow } from "./storedResults.ts";

export type Comparator = "<" | "<=" | ">" | ">=";

const SIGNS: Record<string, Comparator> = { "<": "<", "<=": "<=", "≤": "<=", ">": ">", ">=": ">=", "≥": ">=" };

/** A fact's number, where it alone says what the amount does: not for a range, a pair or a bound in words. */
export function exactValue({
  amount,
  value,
  secondValue,
}: FactRow): { value: number; comparator?: Comparator } | undefined {
  if (amount === null || value === null || secondValue !== null) return undefined;
  const before = /^(\D*?)\s*-?\.?\d/.exec(amount)?.[1];
  return before ? SIGNS[before] && { value, comparator: SIGNS[before] } : { value };
}
