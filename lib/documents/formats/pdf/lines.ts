import { commonSize } from "../inferLayout.ts";
import { listMarker, sectionDepth } from "../listMarker.ts";
import { type Run, textOf } from "../paragraphs.ts";
import { superscript } from "../symbols.ts";
import type { Box, Line, Page, Piece } from "./page.ts";

/** As a share of the size of the type. */
const WIDE_GAP = 1.2;

const CITATION = /^[\d\s,–[\]-]+$/;
/** An exponent follows a number or a unit. A citation follows a word or a stop. */
const BEFORE_CITATION = /(?:\p{L}{3}|\p{Lu}{2}|[.,;:)%”»’"?])\s*$/u;

/** Joins a page's pieces into lines, cut at wide gaps and at upright rules. */
export function linesOf(page: Page, keepsCitations: boolean): Line[] {
  const uprights = page.rules.filter((rule) => rule.left === rule.right);
  const groups: Piece[][] = [];
  for (const piece of page.pieces) {
    const group = groups.at(-1);
    const last = group?.at(-1);
    if (group && last && follows(group[0]!, last, piece) && !isRuledOff(last, piece, uprights)) {
      const lacksSpace = piece.left - last.right > piece.size / 2 && !piece.text.startsWith(" ");
      group.push(lacksSpace ? { ...piece, text: ` ${piece.text}` } : piece);
    } else groups.push([{ ...piece, text: piece.text.trimStart() }]);
  }
  return groups.map((group, order) =>
    withDrawnBullet(withUnderline(toLine(group, order, keepsCitations), page.rules), page.dots),
  );
}

function follows(first: Piece, last: Piece, piece: Piece): boolean {
  const size = Math.max(first.size, last.size, piece.size);
  const gap = piece.left - last.right;
  const isLevel =
    Math.abs(piece.baseline - last.baseline) < 0.6 * Math.min(size, 1.6 * Math.min(last.size, piece.size));
  return isLevel && gap > -size && gap < (last === first && isMarker(first.text) ? 4 : WIDE_GAP) * size;
}

export const isMarker = (text: string) =>
  listMarker(`${text.trim()}\tx`)?.label === text.trim() ||
  (!/\s/.test(text.trim()) && sectionDepth(`${text.trim()} X`) > 0);

function isRuledOff(last: Piece, piece: Piece, uprights: Box[]): boolean {
  if (piece.left - last.right < 1) return false;
  return uprights.some(
    ({ left, top, bottom }) =>
      left > last.right - 1 && left < piece.left + 1 && top < piece.baseline && bottom > piece.baseline - 1,
  );
}

function toLine(pieces: Piece[], order: number, keepsCitations: boolean): Line {
  const words = pieces.filter(({ text }) => /\p{L}/u.test(text));
  const size = commonSize(words.length > 0 ? words : pieces);
  const { baseline } = pieces.find((piece) => piece.size === size)!;
  const runs: Run[] = [];
  let before = "";
  for (const { text, bold, italic, colour, ...place } of pieces) {
    const isRaised = place.size < 0.9 * size && baseline - place.baseline > 0.15 * size;
    if (isRaised && !keepsCitations && CITATION.test(text) && BEFORE_CITATION.test(before)) continue;
    const isBulletO = runs.length === 0 && text === "o" && (pieces[1]?.left ?? 0) - place.right > 0.5 * size;
    runs.push({ text: isBulletO ? "◦" : isRaised ? superscript(text) : text, bold, italic, colour, size: place.size });
    before = (before + text).slice(-8);
  }
  return { left: pieces[0]!.left, right: pieces.at(-1)!.right, baseline, size, order, text: textOf({ runs }), runs };
}

/** Browsers draw bullets as shapes or pictures. */
function withDrawnBullet(line: Line, dots: Box[]): Line {
  const dot = dots.find(({ right, top, bottom }) => {
    const height = line.baseline - (top + bottom) / 2;
    return right < line.left && line.left - right < 2 * line.size && height > 0 && height < 0.7 * line.size;
  });
  if (!dot || listMarker(line.text)) return line;
  return { ...line, left: dot.left, text: `• ${line.text}`, runs: [{ text: "• ", size: line.size }, ...line.runs] };
}

function withUnderline(line: Line, rules: Box[]): Line {
  const isUnderlined = rules.some(
    ({ left, right, top }) =>
      Math.abs(right - line.right) < line.size / 2 &&
      Math.abs(left - line.left) < 3 * line.size &&
      top > line.baseline &&
      top < line.baseline + line.size / 4,
  );
  return isUnderlined ? { ...line, runs: line.runs.map((run) => ({ ...run, underline: true })) } : line;
}
