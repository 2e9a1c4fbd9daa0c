import { firstWhere, present } from "../../../collections.ts";
import { analyse } from "../../../language/analyse.ts";
import { type Language, PACKS, perLanguage } from "../../../language/languages.ts";
import { CUE_ROLES, type CueRole, type PersonWord, type Result } from "../../../language/packs/criteriaWords.ts";
import { anyOf, type Unit } from "../../../language/packs/timeGrammar.ts";
import type { LanguageModel } from "../../../language/syntax/languageModel.ts";
import type { Span } from "../../../language/text/layout.ts";
import { findTerms } from "../../../terminology/findTerms.ts";
import { type Concept, looksAbbreviated, type Terminology } from "../../../terminology/terminology.ts";
import { numberOf, type Passage, passageOf, readFigures } from "../../../timelines/facts/amounts/readFigures.ts";
import { meaningOf } from "../../../timelines/times/grammars.ts";
import { indexAt } from "../../../timelines/times/surroundings.ts";
import type { Bounds } from "../criteria.ts";

export interface CriteriaModels {
  language: LanguageModel;
  terminology: Terminology;
  /** The guideline's own. */
  abbreviations?: Map<string, Concept[]>;
}

export interface Condition extends CriteriaModels {
  words: string;
}

export interface Figure {
  value: number;
  /** The 90 of 140/90. */
  second?: number | undefined;
  unit?: string | undefined;
  timeUnit?: Unit | undefined;
}

/** One or two figures with their comparators: "over 65", "between 6 months and 5 years". */
export interface Amount extends Omit<Bounds, "least" | "most"> {
  least?: Figure;
  most?: Figure;
}

type Meaning =
  | { role: CueRole | "comma" | "colon" | "open" | "close" }
  | { role: "word"; tag: string }
  | { role: "term"; concepts: Concept[]; isSure: boolean }
  | { role: "person"; person: PersonWord }
  | { role: "result"; result: Result }
  | { role: "figure"; figure: Figure }
  | { role: "amount" | "years" | "window" | "duration" | "earlier"; amount: Amount }
  | { role: "bracket"; inner: Piece[] };

/** Some words of a condition, with the part that they play. */
export type Piece = Span & Meaning & { folded: string; isAbbreviated?: boolean };
export type PieceOf<Role> = Piece & { role: Role };

export const plays = <Role extends Piece["role"]>(piece: Piece | undefined, ...roles: Role[]): piece is PieceOf<Role> =>
  piece !== undefined && (roles as string[]).includes(piece.role);

/** A pack's pattern, which may be written over several lines. A word that ends in a mark may run into the next. */
export const whole = (source: string) => `(?:${source.replace(/\n\s*/g, "")})(?:(?<![a-z])|(?![a-z]))`;

/** Folded text has one character for "≥" and "≤" too: these braces. */
const SYMBOLS: [string, Meaning][] = [
  ["<=|=<|< ?/ ?=|\\{", { role: "atMost" }],
  [">=|=>|> ?/ ?=|\\}", { role: "atLeast" }],
  ["<", { role: "below" }],
  [">", { role: "above" }],
  ["(?<=\\d)\\+", { role: "orMore" }],
  ["-(?= ?\\d)(?<=[a-z\\d%] ?-)(?<=\\d.{0,8})", { role: "to" }],
  ["[,;]", { role: "comma" }],
  [":", { role: "colon" }],
  ["/(?= ?[a-z])", { role: "or" }],
  ["[([]", { role: "open" }],
  ["[)\\]]", { role: "close" }],
];

const grammarOf = perLanguage(({ criteria, time, amounts }) => {
  const meanings: [string, Meaning][] = [
    ...criteria.people.map((person): [string, Meaning] => [person.words, { role: "person", person }]),
    ...CUE_ROLES.map((role): [string, Meaning] => [criteria.cues[role], { role }]),
    ...Object.entries(criteria.results).map(([result, words]): [string, Meaning] => [
      words,
      { role: "result", result: result as Result },
    ]),
    ...SYMBOLS,
  ];
  const digits = amounts.decimalComma
    ? String.raw`\d+(?: \d{3})*(?:[.,]\d+)?`
    : String.raw`\d+(?:,\d{3})*(?:\.\d+)?|\.\d+`;
  const timeUnit = `(?:(?:${criteria.beforeTimeUnit}) )?(?<unit>${anyOf(time.words.units)})(?![a-z/])`;
  return {
    cues: meanings.map(([source, meaning]) => ({ pattern: new RegExp(whole(source), "y"), meaning })),
    digits: new RegExp(`(?:(?<=[a-z<>={}] |[<>={}])-)?(?:${digits})(?![.,]?\\d)`, "y"),
    beforeResult: new RegExp(`-(?=${whole(Object.values(criteria.results).join("|"))})`, "gi"),
    spelled: new RegExp(whole(anyOf(time.words.numbers)), "y"),
    timeUnit: new RegExp(`[ -]?${timeUnit}`, "y"),
  };
});

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

type Found = { end: number; meaning: Meaning };

/** A number with its unit, as notes write it. A number in words counts only before a unit of time. */
function figureAt({ text, origins, original }: Passage, at: number, language: Language): Found | undefined {
  const grammar = grammarOf(language);
  const { words } = PACKS[language].time;
  const digits = matchAt(grammar.digits, text, at)?.[0];
  const number = digits ?? matchAt(grammar.spelled, text, at)?.[0];
  if (number === undefined) return undefined;
  const value = digits ? numberOf(digits, language) : meaningOf(words.numbers, number)!;
  const end = at + number.length;
  const found = (to: number, figure: Figure): Found => ({ end: to, meaning: { role: "figure", figure } });

  const time = matchAt(grammar.timeUnit, text, end);
  if (time) {
    const [timeUnit, multiple] = meaningOf(words.units, time.groups!.unit)!;
    return found(end + time[0].length, { value: value * multiple, timeUnit });
  }
  if (!digits) return undefined;
  const from = at + Number(value < 0);
  const [read] = readFigures({ text: text.slice(from), origins: origins.subarray(from), original }, language);
  if (read?.start !== 0 || read.isRange || text[from + read.end - 1] === "+") return found(end, { value });
  return found(from + read.end, { value: Math.sign(value) * read.value!, second: read.secondValue, unit: read.unit });
}

const WORD = /[a-z\d]+(?:(?:-|(?<=\d)[.,](?=\d))[a-z\d]+)*(?:'s)?/y;
const BRACES: Record<string, string> = { "≥": "}", "⩾": "}", "≤": "{", "⩽": "{" };

function cuesAt(text: string, at: number, language: Language): Found[] {
  return grammarOf(language).cues.flatMap(({ pattern, meaning }) => {
    const end = at + (matchAt(pattern, text, at)?.[0].length ?? 0);
    // The "in" of "in-hospital" is no word of its own.
    return end > at && !/^-[a-z]/.test(text.slice(end, end + 2)) ? { end, meaning } : [];
  });
}

/** A condition's words in order, each run of them with its longest meaning. */
export function readPieces(written: string, models: CriteriaModels): Piece[] {
  const { language } = models.language;
  // The two halves of "HIV-positive" are read apart.
  const words = written.replace(grammarOf(language).beforeResult, " ");
  const { text: folded, origins } = passageOf(words);
  const text = folded.replace(/\?/g, (mark, at) => BRACES[words[origins[at]!]!] ?? mark);
  const analysed = analyse(words, models.language);
  const { tokens } = analysed;
  const foldedAt = (offset: number) => firstWhere(origins.subarray(0, text.length), (origin) => origin >= offset);
  const terms = new Map<number, Found>();
  for (const { first, last, concepts, isSure } of findTerms(models.terminology, analysed)) {
    terms.set(foldedAt(tokens[first]!.start), {
      end: foldedAt(tokens[last]!.end),
      meaning: { role: "term", concepts, isSure },
    });
  }

  function meaningAt(at: number): Found | undefined {
    const token = tokens[indexAt(tokens, origins[at]!)];
    const end = at + (matchAt(WORD, text, at)?.[0].length ?? 0);
    const word: Found = {
      end,
      meaning: { role: "word", tag: token?.form === "participle" ? token.form : (token?.tag ?? "") },
    };
    const figure = figureAt({ text, origins, original: words }, at, language);
    const [best] = present([...cuesAt(text, at, language), figure, terms.get(at)]).sort((a, b) => b.end - a.end);
    const concepts = (best?.end ?? 0) <= end && models.abbreviations?.get(words.slice(origins[at], origins[end]));
    if (concepts) return concepts.length > 0 ? { end, meaning: { role: "term", concepts, isSure: true } } : word;
    return best ?? (end > at ? word : undefined);
  }

  const pieces: Piece[] = [];
  for (let at = 0; at < text.length; ) {
    const found = text[at] === " " ? undefined : meaningAt(at);
    if (found) {
      const [start, end] = [origins[at]!, origins[found.end]!];
      const isAbbreviated = looksAbbreviated(words.slice(start, end));
      pieces.push({ ...found.meaning, start, end, folded: text.slice(at, found.end), isAbbreviated });
    }
    // The figure of "stage 4 CKD" is also the start of a term.
    const straddling = found?.meaning.role === "grade" && terms.get(text.lastIndexOf(" ", found.end - 1) + 1);
    if (straddling && straddling.end > found.end) terms.set(found.end + 1, straddling);
    at = found?.end ?? at + 1;
  }
  return pieces;
}
