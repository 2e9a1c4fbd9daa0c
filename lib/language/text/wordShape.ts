import { hashText, mix } from "../../learning/hash.ts";
import type { Token } from "../analysedText.ts";

const LOWER = 1;
const UPPER = 2;
const DIGIT = 3;

/** The hash of a token's runs of capitals, small letters, digits and marks: "Ki-67" and "Covid-19" have one shape. */
export function shapeOf({ text, lower }: Token, ignoreCase: boolean): number {
  let shape = 0;
  let previous = 0;
  let run = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    let kind = code;
    if (code >= 48 && code <= 57) kind = DIGIT;
    else if ((code | 32) >= 97 && (code | 32) <= 122) kind = code < 97 && !ignoreCase ? UPPER : LOWER;
    else if (code >= 0xc0 && code <= 0x24f) kind = code !== lower.charCodeAt(i) && !ignoreCase ? UPPER : LOWER;
    else if (code >= 0x300 && code <= 0x36f) continue;
    run = kind === previous ? run + 1 : 0;
    if (run === 0 || (run === 1 && kind === UPPER)) shape = mix(shape, kind);
    previous = kind;
  }
  return shape;
}

/** True for a stretch of tokens with no small letter, where capitals say nothing about a word. */
export function lacksSmallLetters(tokens: Token[], first: number, end: number): boolean {
  for (let i = first; i < end; i++) if (/\p{Ll}/u.test(tokens[i]!.text)) return false;
  return true;
}

export function suffixOf({ lower }: Token, length: number): number {
  return hashText(lower, Math.max(0, lower.length - length));
}

export function prefixOf({ lower }: Token, length: number): number {
  return hashText(lower, 0, Math.min(lower.length, length));
}
