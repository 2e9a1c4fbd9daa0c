import { hashText, mix } from "../../learning/hash.ts";

type Value = string | number | boolean | undefined;
export type AddFeature = (name: string, a?: Value, b?: Value, c?: Value, d?: Value) => void;

const hashOf = (value: Value) => (typeof value === "string" ? hashText(value) : value === undefined ? -1 : +value);

/** A feature's id is the hash of its template's name and its values, so adding a template moves no other. */
export function featureList(describe: (add: AddFeature) => void): Int32Array {
  const ids: number[] = [];
  describe((name, a, b, c, d) => {
    ids.push(mix(mix(mix(mix(hashText(name), hashOf(a)), hashOf(b)), hashOf(c)), hashOf(d)));
  });
  return Int32Array.from(ids);
}

/** 0, 1, 2 to 3, 4 to 7 and so on, as small integers. */
export const bucket = (count: number) => Math.min(7, 32 - Math.clz32(count));
