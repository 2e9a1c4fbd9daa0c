import { type Language, PACKS } from "../../../language/languages.ts";
import type { Scale } from "../../../language/packs/criteriaWords.ts";
import { ANALYTES } from "./analytes.ts";

/** A value times the factor, plus the offset, is in the other unit. */
export type Conversion = [factor: number, offset: number];

/** How to read a result in a threshold's unit: by the unit that is written or, with none, by its size. */
export interface Readings {
  written: Record<string, Conversion>;
  bare: [least: number, most: number, ...Conversion][];
}

type Sizes = Record<string, number>;

const MASS = { g: 1, mg: 1e-3, ug: 1e-6, ng: 1e-9, pg: 1e-12 };
const MOLES = { mol: 1, mmol: 1e-3, umol: 1e-6, nmol: 1e-9, pmol: 1e-12 };
const ACTIVITY = { kU: 1e3, U: 1, "[IU]": 1, mU: 1e-3, "m[IU]": 1e-3, "u[IU]": 1e-6 };
const COUNTS = { "": 1, "10*3": 1e3, "10*6": 1e6, "10*9": 1e9, "10*12": 1e12 };
const VOLUME = { L: 1, dL: 0.1, mL: 1e-3, uL: 1e-6, mm3: 1e-6 };

const times = (sizes: Sizes, factor: number): Sizes =>
  Object.fromEntries(Object.entries(sizes).map(([unit, size]) => [unit, size * factor]));

const perVolume = (sizes: Sizes): Sizes =>
  Object.assign(
    {},
    ...Object.entries(VOLUME).map(([volume, litres]) =>
      Object.fromEntries(Object.entries(sizes).map(([unit, size]) => [`${unit}/${volume}`, size / litres])),
    ),
  );

/** Units of one kind, by their size. */
const KINDS: Sizes[] = [
  ...[MASS, MOLES, ACTIVITY, COUNTS].map(perVolume),
  { ...MASS, kg: 1e3, "[lb_av]": 453.59237, "[oz_av]": 28.349523, "[stone_av]": 6350.29318 },
  { m: 1, cm: 0.01, mm: 0.001, "[in_i]": 0.0254, "[ft_i]": 0.3048 },
  { "mm[Hg]": 1, "cm[Hg]": 10, kPa: 7.50062 },
  { L: 1, dL: 0.1, mL: 1e-3 },
  { s: 1, ms: 1e-3 },
  { "%": 0.01, "1": 1 },
];

/** Every unit that a concept's results can be converted from, with its conversion to `unit`. */
function conversionsTo(unit: string, conceptId: string): Record<string, Conversion> {
  const { molarMass, valence, own, scales } = ANALYTES[conceptId] ?? {};
  const factors = (sizes: Sizes) =>
    Object.fromEntries(Object.entries(sizes).map(([each, size]): [string, Conversion] => [each, [size, 0]]));
  const moles = { ...MOLES, ...(valence && { meq: 1e-3 / valence }) };
  const kinds: Record<string, Conversion>[] = [
    own ? { [scales![0]![0]]: [1, 0], ...own } : {},
    molarMass ? factors(perVolume({ ...MASS, ...times(moles, molarMass) })) : {},
    { Cel: [1, 0], "[degF]": [5 / 9, -160 / 9] },
    ...KINDS.map(factors),
  ];
  const kind = kinds.find((each) => Object.hasOwn(each, unit)) ?? { [unit]: [1, 0] };
  const [factor, offset] = kind[unit]!;
  const rounded = (number: number) => Number(number.toPrecision(12));
  return Object.fromEntries(
    Object.entries(kind).map(([each, [f, o]]) => [each, [rounded(f / factor), rounded((o - offset) / factor)]]),
  );
}

const scalesOf = (conceptId: string, language: Language): Scale[] => [
  ...(ANALYTES[conceptId]?.scales ?? []),
  ...(PACKS[language].criteria.localScales[conceptId] ?? []),
];

/** The units that a threshold without one could be in. Undefined for what has no known unit, such as a score. */
export function unitsOfBare(conceptId: string, value: number, language: Language): string[] | undefined {
  if (!ANALYTES[conceptId]) return undefined;
  return scalesOf(conceptId, language).flatMap(([unit, least, most]) => (value >= least && value <= most ? unit : []));
}

export function readingsOf(conceptId: string, unit: string | undefined, language: Language): Readings {
  if (unit === undefined) return { written: {}, bare: [[-1e12, 1e12, 1, 0]] };
  const written = conversionsTo(unit, conceptId);
  const bare = scalesOf(conceptId, language).flatMap(([each, least, most]): Readings["bare"] =>
    written[each] ? [[least, most, ...written[each]]] : [],
  );
  return { written, bare };
}
