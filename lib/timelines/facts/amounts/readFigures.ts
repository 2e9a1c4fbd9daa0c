import { withFields } from "../../../collections.ts";
import { type Language, perLanguage } from "../../../language/languages.ts";
import type { Span } from "../../../language/text/layout.ts";
import type { Quantity } from "../../timeline.ts";
import { type FoldedText, foldText } from "../../times/foldText.ts";
import { unitReader } from "./units.ts";

/** A number with its unit, or a result in words. Its span is in the folded text. */
export interface Figure extends Span, Pick<Quantity, "value" | "secondValue" | "unit"> {
  isRange?: boolean;
}

export interface Passage extends FoldedText {
  original: string;
}

export const passageOf = (original: string): Passage => withFields(foldText(original), { original });

/** A pack's pattern as whole words. It may be written over several lines. */
export const wholeWords = (source: string) => `(?:(?<![a-z])|(?![a-z]))(?:${source.replace(/\n\s*/g, "")})(?![a-z])`;

/** How many of the second unit make one of the first: "6 feet 2 inches". */
const SUBUNITS: Record<string, [unit: string, count: number]> = {
  "[ft_i]": ["[in_i]", 12],
  "[lb_av]": ["[oz_av]", 16],
  "[stone_av]": ["[lb_av]", 14],
};

const grammarOf = perLanguage(({ amounts: words }) => {
  const units = unitReader(words);
  const digits = words.decimalComma
    ? String.raw`\d{1,3}(?:[ .]000|(?: \d\d0))+(?!\d)|\d{1,9}(?:[.,]\d{1,4})?`
    : String.raw`\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d{1,4})?|\d{1,9}(?:\.\d{1,4})?|(?<![a-z.])\.\d{1,4}`;
  const spelled = wholeWords(Object.keys(words.numbers).join("|"));
  const number = `(?:${digits}|${spelled})`;
  const figure = [
    `(?:(?:[<>?]=?|${wholeWords(words.comparators)}) ?)?`,
    String.raw`(?<!\d[.,]?|#|[a-z](?=\d)|[a-z]-(?=\d\d?(?![\d.,/])))(?<sign>(?<=[ (:=])-(?=\d))?(?<first>${number})`,
    String.raw`(?:(?:(?<range>s? ?- ?|%? (?:${words.to}) )|/|:(?=\d)| (?:${words.over}) )(?<second>${number})(?:/${number})*)?`,
    String.raw`(?:(?<plus>\+{1,4})|(?:[ -]|\t| \| )?(?<unit>${units.pattern})(?: ?(?<part>\d\d?(?:\.\d)?) ?(?<subunit>${units.pattern})?)?)?`,
  ].join("");
  const result = wholeWords(`(?:(?:${words.degrees}) )?(?:${words.results})`);
  return {
    words,
    units,
    pattern: new RegExp(String.raw`${figure}|(?<result>${result}|(?<![a-z\d] ?\d|[+/])\+{1,4}(?![a-z\d/]))`, "dg"),
    counted: new RegExp(`[ -]?${wholeWords(words.counted)}`, "y"),
  };
});

export function numberOf(spelling: string, language: Language): number {
  const { numbers, decimalComma } = grammarOf(language).words;
  const plain = decimalComma ? spelling.replace(/ |\.(?=000)/g, "").replace(",", ".") : spelling.replaceAll(",", "");
  return numbers[spelling] ?? Number(plain);
}

/** Every figure of a passage that could be a result or a dose, in order. */
export function readFigures(passage: Passage, language: Language): Figure[] {
  const { text, origins, original } = passage;
  const { pattern, counted, units } = grammarOf(language);
  const figures: Figure[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { result, sign, first, range, second, unit, part, subunit } = match.groups!;
    const figure: Figure = { start: match.index, end: pattern.lastIndex };
    if (result) {
      figures.push(figure);
      continue;
    }
    figure.value = (sign ? -1 : 1) * numberOf(first!, language);
    if (second) Object.assign(figure, { secondValue: numberOf(second, language), isRange: range !== undefined });
    if (unit) {
      const [start, end] = match.indices!.groups!.unit!;
      figure.unit = units.codeOf(unit, original.slice(origins[start], origins[end]).trim());
      const [smaller, count] = SUBUNITS[figure.unit ?? ""] ?? [];
      if (part && count && (subunit ? units.codeOf(subunit, "") === smaller : smaller === "[in_i]")) {
        figure.value = Number((figure.value + Number(part) / count).toFixed(3));
      } else pattern.lastIndex = figure.end = end;
    }
    counted.lastIndex = figure.end;
    // A number in words is an amount only with its unit: "two tablets".
    if (unit || (/\d/.test(first!) && !counted.test(text))) figures.push(figure);
  }
  return figures;
}
