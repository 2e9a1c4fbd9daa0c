import { mix } from "./hash.ts";
import { nextRandom, type Random } from "./random.ts";

/** The hashed binary features of one decision. Set `length` to 0 to reuse the list without allocating. */
export interface Features {
  ids: Int32Array;
  length: number;
}

export function createFeatures(): Features {
  return { ids: new Int32Array(128), length: 0 };
}

/**
 * The templates of one layer of weights, by name. Stored models are keyed by these ids, so a released id keeps its
 * meaning for good: a new or changed template takes an id that was never used.
 */
export function templates<Name extends string>(ids: Record<Name, number>): Readonly<Record<Name, number>> {
  const numbers = Object.values(ids);
  const repeated = numbers.find((id, place) => numbers.indexOf(id) < place);
  if (repeated !== undefined) throw new RangeError(`Two feature templates have the id ${repeated}`);
  return ids;
}

/** Adds the conjunction of up to four hashes or small integers, under the id of one of a layer's `templates`. */
export function addFeature(features: Features, template: number, a = 0, b?: number, c?: number, d?: number): void {
  let id = mix(template, a);
  if (b !== undefined) id = mix(id, b);
  if (c !== undefined) id = mix(id, c);
  if (d !== undefined) id = mix(id, d);
  if (features.length === features.ids.length) grow(features);
  features.ids[features.length++] = id;
}

/** Adds each feature again under a template, so that a kind of text can have weights of its own (Daumé, 2007). */
export function addCopies(features: Features, template: number): void {
  for (let i = 0, { length } = features; i < length; i++) addFeature(features, template, features.ids[i]);
}

/** Fills `kept` with the features that dropout spares, so that no decision learns to rest on a few of them. */
export function dropOut({ ids, length }: Features, share: number, random: Random, kept: Features): Features {
  if (kept.ids.length < length) kept.ids = new Int32Array(2 * length);
  kept.length = 0;
  for (let i = 0; i < length; i++) if (nextRandom(random) >= share) kept.ids[kept.length++] = ids[i]!;
  return kept;
}

function grow(features: Features): void {
  const ids = new Int32Array(features.length * 2 + 1);
  ids.set(features.ids);
  features.ids = ids;
}

/** A copy to keep, for training examples that are scored in every epoch. */
export function copyFeatures(features: Features): Features {
  return { ids: features.ids.slice(0, features.length), length: features.length };
}
