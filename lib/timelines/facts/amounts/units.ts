import type { AmountWords } from "../../../language/packs/amountWords.ts";

/** By UCUM code, as they stand in folded text, where a degree sign is "^" and a raised digit is "?". */
const SYMBOLS: Record<string, string> = {
  ...Object.fromEntries(
    "kg g mg ug ng pg L dL mL uL fL mol mmol umol nmol pmol meq U mU kU m cm mm min h Gy cGy kPa kcal % ms s"
      .split(" ")
      .map((code) => [code, code.toLowerCase()]),
  ),
  ug: "ug|mcg",
  uL: "ul|mcl",
  "[IU]": "iu",
  "m[IU]": "miu",
  "u[IU]": "uiu",
  mosm: "mosm(?:ol)?",
  "mm[Hg]": "mm ?hg",
  "cm[H2O]": "(?:cm|mm) ?h2[o0]",
  m2: "m\\^?[2?]",
  cm2: "cm[2?]",
  mm3: "mm[3?]",
  "10*3": "k|(?:x ?)?10(?:[e*^]3|\\?)",
  "10*6": "(?:x ?)?10[e*^]6",
  "10*9": "(?:x ?)?10[e*^]9|x ?109|giga",
  "10*12": "(?:x ?)?10[e*^]12",
  Cel: "\\^? ?c(?!\\.?[/&])",
  "[degF]": "\\^? ?f(?!\\.?/)",
  deg: "\\^",
};

/** What may follow a slash, besides the units above. A dose "/day" is a frequency. */
const DENOMINATORS: Record<string, string> = { "[HPF]": "hpf", "(24.h)": "24 ?h", "{1.73_m2}": "1[.,]73 ?m[2?]" };

export interface UnitReader {
  /** Regular expression source for a whole unit, such as "mg/kg/h". */
  pattern: string;
  /** The UCUM code of what `pattern` matched. */
  codeOf(folded: string, written: string): string | undefined;
}

export function unitReader({ units, casedUnits, per }: AmountWords): UnitReader {
  // The pack's spellings come first, and among symbols the longer: "mmhg" before "mm".
  const atoms = [
    ...Object.entries(units).sort(([, a], [, b]) => b.length - a.length),
    ...Object.entries(SYMBOLS).sort(([, a], [, b]) => b.length - a.length),
  ];
  const below = [...Object.entries(DENOMINATORS), ...atoms];
  const any = (table: [string, string][]) => `(?:${table.map(([, spelling]) => spelling).join("|")})(?![a-z])`;
  const slash = ` ?/ ?| (?:${per}) `;
  const exact = below.map(
    ([code, spelling]) => [code, new RegExp(`^(?:${spelling.replace(/\(\?[=!][^()]*\)/g, "")})$`)] as const,
  );
  const atomOf = (spelling: string) => exact.find(([, pattern]) => pattern.test(spelling))?.[0];
  const separator = new RegExp(slash);
  return {
    pattern: `(?:${any(atoms)}(?:(?:${slash})${any(below)}){0,2}|/ ?${any(below)})`,
    codeOf: (folded, written) =>
      casedUnits[written] ??
      atomOf(folded) ??
      folded
        .split(separator)
        .map((part) => atomOf(part) ?? "")
        .join("/"),
  };
}
