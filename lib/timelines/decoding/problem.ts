import { DOC_TIME_RELS, LINK_TYPES, type Link, type LinkType } from "../timeline.ts";

export const NO_LINK = 0;

/**
 * The labels of a candidate. The paper's candidates are ordered pairs and use the first six. Ours are unordered, so the
 * other four say that the link runs backwards; OVERLAP is symmetric.
 */
export const LINK_LABELS: readonly ({ type: LinkType; backwards: boolean } | null)[] = [
  null,
  ...LINK_TYPES.map((type) => ({ type, backwards: false })),
  ...LINK_TYPES.filter((type) => type !== "OVERLAP").map((type) => ({ type, backwards: true })),
];
export const FORWARD_LABELS = LINK_TYPES.length + 1;
export const DOC_TIME_LABELS = DOC_TIME_RELS.length;

/** Stands for the note's date wherever a mention's index may. */
export const NOTE_DATE = -1;

/** A choice of one label: an event's DocTimeRel when `target` is NOTE_DATE, else the link between two mentions. */
export interface Decision {
  source: number;
  target: number;
  scores: number[];
}

/** The start or end of a time or of the note's date, placed on one number line. Equal places impose no order. */
export interface KnownPoint {
  mention: number;
  end: boolean;
  at: number;
}

/** The weights of Φsdr: labels in text order are the digits of an index, in base four. */
export interface Ngrams {
  bigrams: ArrayLike<number>;
  trigrams?: ArrayLike<number> | undefined;
}

/** A half-open range of DocTimeRel decisions that n-grams run along. */
export interface Chain {
  start: number;
  end: number;
}

export interface Problem {
  mentions: number;
  decisions: Decision[];
  known: KnownPoint[];
  sequence?: (Ngrams & { chains: Chain[] }) | undefined;
  /** The weights of Φdrtl, at `linkDocTimeIndex`. */
  linkDocTimes?: ArrayLike<number> | undefined;
}

/** A label for each decision. */
export type Labelling = Uint8Array;

/** Holds when the decision takes one of the labels, a set of bits. */
export interface Choice {
  decision: number;
  labels: number;
}

/** Choices that cannot all hold. Every row of the ILP but the paper's equations 7 and 8 has this form. */
export type Conflict = Choice[];

export function linkLabel(type: LinkType, backwards: boolean): number {
  return LINK_LABELS.findIndex(
    (label) => label?.type === type && (label.backwards === backwards || type === "OVERLAP"),
  );
}

/** The link that a label makes of a decision, if any. */
export function linkOf({ source, target }: { source: number; target: number }, label: number): Link | undefined {
  const meaning = target === NOTE_DATE ? null : LINK_LABELS[label];
  if (!meaning) return undefined;
  const { type, backwards } = meaning;
  return backwards ? { source: target, type, target: source } : { source, type, target };
}

export function linkDocTimeIndex(label: number, ofSource: number, ofTarget: number): number {
  return (label * DOC_TIME_LABELS + ofSource) * DOC_TIME_LABELS + ofTarget;
}

/** For each mention, the decision on its DocTimeRel, or -1 for a time. */
export function docTimeDecisions({ mentions, decisions }: Pick<Problem, "mentions" | "decisions">): Int32Array {
  const ofMention = new Int32Array(mentions).fill(-1);
  decisions.forEach(({ source, target }, decision) => {
    if (target === NOTE_DATE) ofMention[source] = decision;
  });
  return ofMention;
}

/** The margin of a link over leaving its pair unlinked. */
export function margin({ scores }: Decision, label: number): number {
  return scores[label]! - scores[NO_LINK]!;
}

/** Ties go to the first label, and so to no link. */
export function bestLabel(scores: readonly number[]): number {
  let best = 0;
  for (let label = 1; label < scores.length; label++) if (scores[label]! > scores[best]!) best = label;
  return best;
}

/** The link with the least margin among those that a conflict holds against. Every conflict has one. */
export function weakestLink(conflict: Conflict, decisions: readonly Decision[], labelling: Labelling): number {
  let weakest = -1;
  let least = Infinity;
  for (const { decision, labels } of conflict) {
    if (decisions[decision]!.target === NOTE_DATE || labels & (1 << NO_LINK)) continue;
    const strength = margin(decisions[decision]!, labelling[decision]!);
    if (strength < least) [weakest, least] = [decision, strength];
  }
  return weakest;
}
