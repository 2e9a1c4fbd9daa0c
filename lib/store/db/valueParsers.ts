/** A number when JavaScript can hold it exactly, else the digits. */
function exactNumber(digits: string): number | string {
  const significant = digits.replace(/^[-0.]+|\.|(?<=\.\d*)0+$/g, "");
  return significant.length <= 15 && Number.isFinite(Number(digits)) ? Number(digits) : digits;
}

const asWritten = (value: string) => value;

/** By Postgres type id, where the two drivers differ or would bring in this machine's time zone. */
const VALUE_PARSERS: Record<number, (value: string) => unknown> = {
  17: asWritten, // bytea
  20: exactNumber, // bigint
  1082: asWritten, // date
  1114: asWritten, // timestamp
  1184: asWritten, // timestamptz
  1186: asWritten, // interval
  1700: exactNumber, // numeric
};

/** The element type of each array type that holds such values. */
const ARRAY_ELEMENTS: Record<number, number> = {
  1016: 20,
  1115: 1114,
  1182: 1082,
  1185: 1184,
  1187: 1186,
  1231: 1700,
};

/** Parsers for those types and their arrays, given a driver's parser for arrays of text. */
export function valueParsers(parseTextArray: (value: string) => unknown): Record<number, (value: string) => unknown> {
  const parsers = { ...VALUE_PARSERS };
  for (const [array, element] of Object.entries(ARRAY_ELEMENTS)) {
    const parse = (item: unknown): unknown =>
      Array.isArray(item) ? item.map(parse) : typeof item === "string" ? VALUE_PARSERS[element]!(item) : item;
    parsers[Number(array)] = (value) => parse(parseTextArray(value));
  }
  return parsers;
}

export const TEXT_ARRAY = 1009;
