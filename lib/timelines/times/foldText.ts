/** Text in the plain form that time patterns are written for, with the way back to the original. */
export interface FoldedText {
  text: string;
  /** For each character and for the end, its offset in the original. */
  origins: Int32Array;
}

const SPACE = 32;
const NEWLINE = 10;
const LOOK_ALIKES: [RegExp, string][] = [
  [/[\p{M}\u00ad\u200b-\u200d\ufeff]/u, ""],
  [/[\s\u0085]/, " "],
  [/[\u2010-\u2015\u2212]/, "-"],
  [/[‘’ʼ´`]/, "'"],
  [/[°º]/, "^"],
  [/[µμ]/, "u"],
  [/×/, "x"],
  [/[•◦▪●]/, "*"],
];

/** One ASCII character, or none for an accent. Any other letter stays a letter, so that words keep their edges. */
function foldCharacter(character: string): string {
  const lookAlike = LOOK_ALIKES.find(([pattern]) => pattern.test(character));
  if (lookAlike) return lookAlike[1];
  const base = character.normalize("NFKD").toLowerCase()[0]!;
  if (/[½¼¾²³]/.test(character)) return "?";
  return base < "\u0080" ? base : /\p{L}/u.test(base) ? "z" : "?";
}

const decoder = new TextDecoder();
const DROPPED = 255;
/** Filled as characters are met. */
const foldedCodes = new Uint8Array(0x10000);
const listMarker = /(?:[-–—*•>]|\d\d?[.)])\s/y;

const PLACEHOLDER = /\[\*\*[^[\]]{0,80}\*\*\]/g;
const ADDRESS = /\b(?:https?:\/\/|www\.)\S+|\b[\w.-]{1,64}@[a-z][\w-]*\.[\w.-]+/gi;
const hidden = (text: string) => "?".repeat(text.length);

/** MIMIC marks a shifted date as [**2101-10-20**], [**10-21**] or [**5-/2098**]. Any other mark stands for a name. */
function unmarked(mark: string): string {
  const inside = mark.slice(3, -3);
  if (!/^[\d/-]+$/.test(inside)) return hidden(mark);
  return `   ${inside.replace(/^(\d\d?)-(\d\d?)$/, "$1/$2").replace("-/", "\u00ad/")}   `;
}

export function foldText(written: string): FoldedText {
  const original = written.replace(PLACEHOLDER, unmarked).replace(ADDRESS, hidden);
  const codes = new Uint8Array(original.length);
  const origins = new Int32Array(original.length + 1);
  let length = 0;
  let lineBreaks = 0;
  for (let offset = 0; offset < original.length; offset++) {
    const code = original.charCodeAt(offset);
    foldedCodes[code] ||= foldCharacter(original[offset]!).charCodeAt(0) || DROPPED;
    const folded = foldedCodes[code]!;
    if (folded === DROPPED) continue;
    if (folded === SPACE) {
      if (code === NEWLINE) lineBreaks++;
      if (length > 0 && codes[length - 1] === SPACE) continue;
    } else if (lineBreaks > 0) {
      // A wrapped line goes on. A new paragraph or list item does not.
      listMarker.lastIndex = offset;
      if (lineBreaks > 1 || listMarker.test(original)) codes[length - 1] = NEWLINE;
      lineBreaks = 0;
    }
    codes[length] = folded;
    origins[length++] = offset;
  }
  origins[length] = original.length;
  return { text: decoder.decode(codes.subarray(0, length)), origins };
}

const foldedNotes = new WeakMap<object, FoldedText>();

/** A whole note's folded text, worked out once for all the stages that read it. */
export function foldNote(note: { readonly text: string }): FoldedText {
  if (!foldedNotes.has(note)) foldedNotes.set(note, foldText(note.text));
  return foldedNotes.get(note)!;
}
