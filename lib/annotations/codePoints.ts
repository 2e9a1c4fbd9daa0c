import { countBelow } from "../collections.ts";
import type { Span } from "../language/text/layout.ts";

/** Converts between code points and UTF-16 units, which differ by the number of surrogate pairs that come before. */
export function offsetsOf(text: string) {
  const pairsAtUnit = Array.from(text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), (pair) => pair.index);
  const pairsAtCodePoint = pairsAtUnit.map((unit, before) => unit - before);
  const shift =
    (pairs: number[], sign: number) =>
    ({ start, end }: Span): Span => ({
      start: start + sign * countBelow(pairs, start),
      end: end + sign * countBelow(pairs, end),
    });
  return {
    codePoints: text.length - pairsAtUnit.length,
    toUnits: shift(pairsAtCodePoint, 1),
    toCodePoints: shift(pairsAtUnit, -1),
  };
}
