import { InputError } from "../errors.ts";
import type { Span } from "../language/text/layout.ts";

interface Placed {
  place: string;
  pieces: Span[];
}

/** A file's first label that does not fit a text, and why. */
export type FindMisfit = (text: string) => string | undefined;

/** Refuses labels that do not fit, with a hint when they would fit the same text with other line ends. */
export function requireFit(text: string, findMisfit: FindMisfit): void {
  const misfit = findMisfit(text);
  if (!misfit) return;
  const fitting = withOtherLineEnds(text).find((other) => !findMisfit(other.text));
  const advice = fitting
    ? `They would fit with ${fitting.lineEnds} line ends, so the text's line ends have changed since it was labelled`
    : "Send the text exactly as it was labelled";
  throw new InputError(`The labels do not fit their text: ${misfit}. ${advice}`);
}

/**
 * For formats that give offsets alone. A shifted label cuts a word, but people also label parts of words on purpose.
 * So cuts count when they are common, or when other line ends would mend most of them.
 */
export function misplacedOffsets(labels: Placed[]): FindMisfit {
  return (text) => {
    const outside = labels.find(({ pieces }) => pieces.some(({ end }) => end > text.length));
    if (outside) return `the label at ${outside.place} ends after the text's ${text.length} characters`;
    const cutsIn = (candidate: string) => labels.filter(({ pieces }) => pieces.some((span) => cuts(candidate, span)));
    const cut = cutsIn(text);
    if (cut.length === 0) return undefined;
    const common = cut.length >= 3 && cut.length > labels.length / 2;
    if (!common && withOtherLineEnds(text).every((other) => cutsIn(other.text).length > cut.length / 4))
      return undefined;
    return `${cut.length} of ${labels.length} labels cut through words, the first at ${cut[0]!.place}`;
  };
}

export function checkedSpan(start: string | undefined, end: string | undefined, place: string): Span {
  const [from, to] = [start, end].map((offset) =>
    /^\d{1,9}$/.test(offset?.trim() ?? "") ? Number(offset) : Number.NaN,
  );
  if (!(from! < to!)) throw new InputError(`The label at ${place} needs two whole offsets, a start and a later end`);
  return { start: from!, end: to! };
}

function cuts(text: string, { start, end }: Span): boolean {
  const insideWord = (offset: number) => offset > 0 && /^\p{L}{2}$/u.test(text.slice(offset - 1, offset + 1));
  return end > text.length || insideWord(start) || insideWord(end) || /\s/.test(text[start]!);
}

function withOtherLineEnds(text: string): { lineEnds: string; text: string }[] {
  return [
    { lineEnds: "LF (Unix)", text: text.replaceAll("\r\n", "\n") },
    { lineEnds: "CRLF (Windows)", text: text.replace(/\r?\n/g, "\r\n") },
  ].filter((other) => other.text !== text);
}
