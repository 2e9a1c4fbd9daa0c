import { isMarker } from "./lines.ts";
import { byPosition, type Line, quantile, rowsOf } from "./page.ts";

/** Lines that are read from top to bottom. */
export interface Column {
  lines: Line[];
  /** Where its indents count from. */
  margin: number;
}

/** A stretch of the page's height, with the lines on each side of a gutter, or all `before` it if it has no columns. */
interface Band {
  before: Line[];
  after: Line[];
}

/** In sizes of the type, from baseline to baseline. */
const APART = 3;
const MAX_CUTS = 5;
const MAX_GUTTERS = 12;
const PROSE_LENGTH = 22;

/** Puts a page's lines in reading order. A first or last row that stands well apart belongs to no column. */
export function columnsOf(lines: Line[], margin: number): Column[] {
  const rows = rowsOf(lines);
  const areApart = ([above, below]: Line[][]) =>
    below !== undefined && !above![0]!.table && below[0]!.baseline - above![0]!.baseline > APART * below[0]!.size;
  const head = areApart(rows) ? rows.shift()! : [];
  const foot = areApart(rows.slice(-2)) ? rows.pop()! : [];
  return [head, rows.flat(), foot].flatMap((part) => cut(part, margin, 0));
}

/** Cuts at the gutter that parts most lines, and so on in each part. */
function cut(lines: Line[], margin: number, cuts: number): Column[] {
  const sorted = lines.toSorted(byPosition);
  const parted = (bands: Band[]) =>
    bands.reduce((sum, { before, after }) => sum + Math.min(before.length, after.length), 0);
  const choices = cuts < MAX_CUTS ? likelyGutters(lines).map((gutter) => bandsAt(gutter, sorted)) : [];
  const best = choices.sort((a, b) => parted(b) - parted(a))[0];
  if (!best || parted(best) === 0) return lines.length > 0 ? [{ lines: sorted, margin }] : [];
  return best.flatMap(({ before, after }) => {
    const shift = after.length > 0 ? leftEdge(after) - leftEdge(before) : 0;
    return [...cut(before, margin, cuts + 1), ...cut(after, margin + shift, cuts + 1)];
  });
}

const leftEdge = (lines: Line[]) =>
  quantile(
    lines.map(({ left }) => left),
    0.1,
  );

/** Just left of where several lines start, and of where any one starts close by, as a hanging number does. */
function likelyGutters(lines: Line[]): number[] {
  const counts = new Map<number, number>();
  for (const { left } of lines)
    counts.set(Math.floor(left / 3) * 3 - 1, (counts.get(Math.floor(left / 3) * 3 - 1) ?? 0) + 1);
  const first = leftEdge(lines);
  const starts = [...counts].filter(([left]) => left > first + 40).sort((a, b) => b[1] - a[1]);
  const common = starts
    .filter(([, count]) => count > 1)
    .slice(0, MAX_GUTTERS)
    .map(([left]) => left);
  return starts.map(([left]) => left).filter((left) => common.some((other) => left <= other && left > other - 25));
}

function bandsAt(gutter: number, sorted: Line[]): Band[] {
  const bands: Band[] = [];
  const addWhole = (lines: Line[]) => {
    if (bands.at(-1)?.after.length !== 0) bands.push({ before: [], after: [] });
    for (const line of lines) bands.at(-1)!.before.push(line);
  };
  const add = (lines: Line[]) => {
    const band = {
      before: lines.filter(({ left }) => left < gutter),
      after: lines.filter(({ left }) => left >= gutter),
    };
    if (areColumns(band)) bands.push(band);
    else addWhole(lines);
  };

  let stretch: Line[] = [];
  let crossedAt = -Infinity;
  for (const line of sorted) {
    if (line.left < gutter && line.right > gutter + 1) {
      const level = stretch.findLastIndex(({ baseline }) => line.baseline - baseline > 2) + 1;
      add(stretch.slice(0, level));
      addWhole([...stretch.slice(level), line]);
      [stretch, crossedAt] = [[], line.baseline];
    } else if (line.baseline - crossedAt <= 2) addWhole([line]);
    else stretch.push(line);
  }
  add(stretch);
  return bands;
}

/** A table is drawn row by row and its cells are short. Columns are drawn one after the other, or are both prose. */
function areColumns({ before, after }: Band): boolean {
  const fewer = Math.min(before.length, after.length);
  if (fewer < 2 || before.every(({ text }) => isMarker(text))) return false;
  const drawn = [
    ...before.map(({ order }) => ({ order, side: 0 })),
    ...after.map(({ order }) => ({ order, side: 1 })),
  ].sort((a, b) => a.order - b.order);
  const switches = drawn.filter(({ side }, i) => i > 0 && side !== drawn[i - 1]!.side).length;
  if (isProse(before) && isProse(after)) return fewer >= 6 || switches < fewer;
  const isLong = (lines: Line[]) =>
    quantile(
      lines.map(({ text }) => text.length),
      0.7,
    ) >= PROSE_LENGTH;
  return switches <= 1 + fewer / 8 && (isLong(before) || isLong(after));
}

function isProse(lines: Line[]): boolean {
  const widths = lines.map(({ left, right }) => right - left);
  const carriedOn = lines.filter(({ text }) => /^\p{Ll}/u.test(text)).length;
  return (
    quantile(
      lines.map(({ text }) => text.length),
      0.5,
    ) >= PROSE_LENGTH &&
    quantile(widths, 0.5) > 0.7 * quantile(widths, 0.9) &&
    carriedOn >= lines.length / 3
  );
}
