import { box } from "../boxes.ts";
import { fromSymbolFont } from "../symbols.ts";
import type { Token } from "./tokens.ts";

/** What `\ffres` holds when the field was left at its default. */
const UNSET = 25;

/**
 * Puts in the place of a field's result what a word processor would show there. Check boxes, drop-downs and symbols
 * keep that in their instruction, and leave the result empty.
 */
export function* withFieldValues(tokens: Iterable<Token>): Generator<Token> {
  let instruction: Token[] | undefined;
  let depth = 0;
  let isShown = false;
  for (const token of tokens) {
    const word = token.type === "control" ? token.word : undefined;
    if (!instruction) {
      if (word === "field") isShown = false;
      if (word === "fldinst") [instruction, depth] = [[], 1];
      // An instruction is not read, and so neither is a result by that name.
      yield word === "fldrslt" && isShown ? { type: "control", word: "fldinst" } : token;
      continue;
    }
    depth += Number(token.type === "open") - Number(token.type === "close");
    if (depth > 0) {
      if (instruction.length < MAX_INSTRUCTION_TOKENS) instruction.push(token);
      continue;
    }
    const shown = shownBy(instruction);
    [instruction, isShown] = [undefined, shown !== undefined];
    yield token;
    yield* shown ?? [];
  }
}

const MAX_INSTRUCTION_TOKENS = 5000;

function shownBy(instruction: Token[]): Token[] | undefined {
  const settings = new Map(
    instruction.flatMap((token) => (token.type === "control" ? [[token.word, token.value]] : [])),
  );
  const code = textIn(instruction);
  const result = settings.get("ffres") ?? UNSET;
  const chosen = result === UNSET ? (settings.get("ffdefres") ?? 0) : result;
  if (settings.has("formfield") && (settings.get("fftype") === 1 || code.includes("FORMCHECKBOX"))) {
    return spelledOut(box(chosen === 1));
  }
  const starts = instruction.flatMap((token, i) => (token.type === "control" && token.word === "ffl" ? i + 1 : []));
  if (starts.length > 0) {
    const rest = instruction.slice(starts[chosen] ?? instruction.length);
    const entry = rest.slice(
      0,
      rest.findIndex(({ type }) => type === "open" || type === "close"),
    );
    return /[\p{L}\d]/u.test(textIn(entry)) ? [...spelledOut(" "), ...entry] : spelledOut(box(false));
  }
  const [, number, font] = /^\s*SYMBOL (\d{2,5}) .{0,20}?\\f "([^"]+)"/.exec(code) ?? [];
  return font ? spelledOut(fromSymbolFont(font, String.fromCharCode(Number(number)))) : undefined;
}

const textIn = (tokens: Token[]) => tokens.map((token) => (token.type === "bytes" ? token.bytes : "")).join("");

function spelledOut(text: string): Token[] {
  const units = text.split("").map((unit): Token => ({ type: "control", word: "u", value: unit.charCodeAt(0) }));
  return [{ type: "open" }, ...units, { type: "close" }];
}
