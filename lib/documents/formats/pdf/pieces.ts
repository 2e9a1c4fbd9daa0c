import { fromSymbolFont, symbolFont } from "../symbols.ts";
import type { Glyph } from "./operators.ts";
import { type Piece, quantile } from "./page.ts";

const BOLD = /bold|black|heavy|demi|[-,]bd|-medi\b|^cmbx/i;
const ITALIC = /ital|oblique|[-,](?:bold|bd)?it\b|^cmti/i;
/** TeX draws an accent and its letter apart. */
const ACCENTS = new Map([..."´`ˆ¨¸˜"].map((accent, i) => [accent, "\u0301\u0300\u0302\u0308\u0327\u0303"[i]!]));

// Gaps, as shares of the size of the type.
const SPACE = 0.14;
const NEW_PIECE = 0.6;
const NEW_STRETCH = 1.2;

/** A row of more glyphs than this is not searched further back for one that is printed twice. */
const MAX_OVERPRINT = 300;

/** Quarter turns, anticlockwise, from upright. */
const turnsOf = ({ matrix: [a, b] }: Glyph) => (4 + Math.atan2(-b, a) / (Math.PI / 2)) % 4;
const isTurned = (glyph: Glyph, turns: number) => Math.abs(((turnsOf(glyph) - turns + 6) % 4) - 2) < 0.1;

/** The turn of the page, in degrees, that sets most of its text upright. */
export function uprightRotation(glyphs: Glyph[]): number {
  const counts = [0, 1, 2, 3].map((turns) => glyphs.filter((glyph) => isTurned(glyph, turns)).length);
  return 90 * counts.indexOf(Math.max(...counts));
}

/** Text at a right angle to the rest. What is neither that nor upright is a watermark. */
export function sidewaysText(glyphs: Glyph[]): string {
  const sideways = glyphs.filter((glyph) => isTurned(glyph, 1) || isTurned(glyph, 3));
  return sideways
    .map(({ text, matrix: [, b, , , x, y] }, i) => {
      const last = sideways[i - 1];
      const gap = last ? Math.hypot(x - last.matrix[4], y - last.matrix[5] - last.width * last.matrix[1]) : 0;
      return gap > SPACE * Math.abs(b) ? ` ${text}` : text;
    })
    .join("");
}

/** Joins upright glyphs into words and phrases of one type. Each has a space in front if a space or a gap is there. */
export function piecesOf(glyphs: Glyph[]): Piece[] {
  const letters = withoutOverprints(glyphs.filter((glyph) => glyph.text !== "" && isTurned(glyph, 0)).map(toLetter));
  const stretches: Piece[][] = [];
  for (const [i, letter] of letters.entries()) {
    const last = letters[i - 1];
    const size = Math.max(last?.size ?? 0, letter.size);
    const isNear =
      last &&
      Math.abs(letter.baseline - last.baseline) < 0.6 * size &&
      Math.abs(letter.left - last.right) < NEW_STRETCH * size;
    if (isNear) stretches.at(-1)!.push(letter);
    else stretches.push([letter]);
  }
  return stretches.flatMap(joinLetters);
}

function toLetter({ text, matrix: [a, , , d, left, baseline], width, font, colour, isThickened }: Glyph): Piece {
  const size = Math.round(Math.abs(d) * 10) / 10;
  const [bold, italic] = [isThickened || BOLD.test(font), ITALIC.test(font)];
  return { text: spell(text, font), left, right: left + width * a, baseline, size, bold, italic, colour };
}

function spell(text: string, font: string): string {
  if (/dings|dingbat/i.test(font) && /^[^\s☐☑☒✓✔→⇒]$/u.test(text)) {
    // Whatever letter a dingbat claims to be, it is a bullet. Different ones stay different, as they mark different lists.
    return "•▪►◆■●➢❖"[text.codePointAt(0)! % 8]!;
  }
  if (text < "\uf020") return text;
  return text < "\uf100" ? fromSymbolFont(symbolFont(font) ?? "", text) : text.normalize("NFKC");
}

/** Some writers fake bold by printing twice. */
function withoutOverprints(letters: Piece[]): Piece[] {
  const kept: Piece[] = [];
  for (const letter of letters) {
    const near = 0.08 * letter.size;
    let twin: Piece | undefined;
    for (let i = kept.length - 1; i >= Math.max(kept.length - MAX_OVERPRINT, 0) && !twin; i--) {
      const other = kept[i]!;
      if (Math.abs(other.baseline - letter.baseline) > near || other.left < letter.left - near) break;
      if (other.text === letter.text && other.left < letter.left + near) twin = other;
    }
    if (twin) twin.bold = true;
    else kept.push(letter);
  }
  return kept;
}

function joinLetters(stretch: Piece[]): Piece[] {
  const tracking = trackingOf(stretch);
  const pieces: Piece[] = [];
  let isSpaced = false;
  for (const letter of stretch) {
    const last = pieces.at(-1);
    if (letter.text.trim() === "") {
      isSpaced = true;
      continue;
    }
    const gap = last ? (letter.left - last.right - tracking) / Math.max(letter.size, last.size) : 0;
    const accent = gap < -SPACE ? ACCENTS.get(last!.text.at(-1)!) : undefined;
    if (accent) last!.text = last!.text.slice(0, -1);
    // A space that the next letter is drawn over is no space.
    const space = gap > (isSpaced ? 0.03 : SPACE) ? " " : "";
    const text = space + (accent ? (letter.text.replace("ı", "i") + accent).normalize() : letter.text);
    if (last && gap < (isSpaced ? NEW_PIECE : SPACE) && isSameType(last, letter))
      [last.text, last.right] = [last.text + text, letter.right];
    else pieces.push({ ...letter, text });
    isSpaced = false;
  }
  return pieces;
}

/** The space between the letters of a title that is spaced out. */
function trackingOf(stretch: Piece[]): number {
  const gaps = stretch.flatMap((letter, i) =>
    i > 0 && /^\p{L}{2}/u.test(stretch[i - 1]!.text + letter.text) ? letter.left - stretch[i - 1]!.right : [],
  );
  return gaps.length >= 3 ? Math.max(quantile(gaps, 0.4), 0) : 0;
}

function isSameType(a: Piece, b: Piece): boolean {
  return (
    a.size === b.size &&
    a.bold === b.bold &&
    a.italic === b.italic &&
    a.colour === b.colour &&
    Math.abs(a.baseline - b.baseline) < 0.1 * a.size
  );
}
