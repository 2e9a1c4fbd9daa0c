import { listMarker } from "./listMarker.ts";

export const isCapitals = (text: string) => /\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text);

export const endsClause = (line: string) => /[.:;!?…][\s"”»)\]]*$/.test(line.slice(-6));

/** Whether a line break can only be a wrap. */
export function breaksMidSentence(line: string, next: string): boolean {
  return /^\p{Ll}/u.test(next) && !endsClause(line) && !listMarker(next);
}

/** A shorter line that breaks mid-sentence is more likely an entry of a list. */
export const MIN_WRAPPED_LENGTH = 40;

/** As in "Allergies: none". */
export const opensField = (line: string) => /^\p{Lu}[\p{L} /]{1,30}\s?:(?:\s|$)/u.test(line);
