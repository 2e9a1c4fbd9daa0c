import { offsetsOf } from "../../annotations/codePoints.ts";
import { present } from "../../collections.ts";
import type { GuidelineLabels, Segment } from "../../guidelines/scopeTree.ts";
import type { Checked } from "../../learning/checked.ts";
import type { MentionOutcome, Review, SegmentOutcome } from "../../store/reviews/review.ts";
import { statusOf } from "../../timelines/assertions/status.ts";
import type { EventLabel, MentionLabel, NoteLabels } from "../../timelines/timeline.ts";
import { editNodes, type TreeNode } from "./editTree.ts";
import { overlapOf, spanOf } from "./places.ts";

// Reviews, oldest first, laid over a label file's labels or over a model's predictions. Offsets here are UTF-16 units.

type Row = MentionOutcome["event"];

const inPlace = (a: Segment | MentionLabel, b: Segment | MentionLabel) => a.start - b.start || a.end - b.end;

/** Each reviewed mention becomes all that its reviewer vouched for. The other predictions are only its context. */
export function checkedNote(text: string, predicted: NoteLabels, reviews: Review[]) {
  const mentions = predicted.mentions.map((mention): MentionLabel => {
    const { start, end } = mention;
    if (mention.kind === "time") return { kind: "time", start, end };
    const { domain, polarity, modality, subject } = mention;
    return { kind: "event", start, end, domain, polarity, modality, subject };
  });
  return editNote(text, { mentions, links: [] }, reviews, ({ event }) => labelOf(event));
}

/** A label file changes only where a reviewer changed something, and gains no layer that it lacks. */
function amendedNote(text: string, labels: NoteLabels, reviews: Review[]): NoteLabels {
  const has = (key: keyof EventLabel) => labels.mentions.some((mention) => key in mention);
  return editNote(text, labels, reviews, ({ event }, { changes }, was) => {
    const { domain, starts, ...status } = labelOf(event);
    const [isCoded, isDated] = [changes.concept ?? changes.domain, changes.date !== undefined];
    const { polarity, modality, subject, docTimeRel, conceptName } = event;
    return {
      ...(was ?? status),
      ...(changes.status && { polarity, modality, subject, docTimeRel }),
      ...((isCoded || !was) && has("domain") && { domain, name: conceptName ?? undefined }),
      ...((isDated || !was) && has("starts") && { starts }),
    };
  }).labels;
}

function editNote(
  text: string,
  labels: NoteLabels,
  reviews: Review[],
  relabel: (outcome: MentionOutcome, review: Review, was: EventLabel | undefined) => Omit<EventLabel, "start" | "end">,
): { labels: NoteLabels; checked: Checked<EventLabel> } {
  const { toUnits } = offsetsOf(text);
  const slots: (MentionLabel | undefined)[] = [...labels.mentions];
  const kept = new Set<number>();
  let rejected: EventLabel[] = [];
  for (const review of reviews.filter(({ kind }) => kind === "mention")) {
    const outcome = review.outcome as MentionOutcome;
    const span = toUnits(spanOf(review));
    const found = slots.findLastIndex((mention) => mention?.kind === "event" && overlapOf(mention, span) > 0);
    const at = found < 0 ? slots.length : found;
    const was = slots[at] as EventLabel | undefined;
    rejected = rejected.filter((other) => overlapOf(other, span) === 0);
    if (review.verdict === "rejected") {
      rejected.push({ kind: "event", ...span, ...(outcome.event.domain && { domain: outcome.event.domain }) });
      slots[at] = undefined;
    } else {
      const { start, end } = was ?? span;
      slots[at] = { ...relabel(outcome, review, was), start, end };
      kept.add(at);
    }
  }
  const mentions = present(slots).sort(inPlace);
  const indexes = new Map(mentions.map((mention, index) => [mention, index]));
  const indexOf = (slot: number) => indexes.get(slots[slot]!);
  const links = labels.links
    .filter(({ source, target }) => slots[source] && slots[target])
    .map((link) => ({ ...link, source: indexOf(link.source)!, target: indexOf(link.target)! }));
  return { labels: { mentions, links }, checked: { kept: new Set(present([...kept].map(indexOf))), rejected } };
}

/** A reviewer sees one word of status, so "a relative's" says nothing of polarity, nor "denied" of modality. */
function labelOf(event: Row): Omit<EventLabel, "start" | "end"> {
  const { domain, subject, polarity, modality, docTimeRel } = event;
  const status = statusOf({ ...event, stopped: false });
  const starts = startsOf(event);
  return {
    kind: "event",
    subject,
    ...(domain && { domain }),
    ...(status !== "relative" && { polarity }),
    ...(status !== "relative" && status !== "denied" && { modality }),
    ...((status === "planned" || status === "happened") && { docTimeRel }),
    ...(starts && { starts }),
  };
}

function startsOf({ bestDate, datePrecision }: Row): string | undefined {
  if (!bestDate) return undefined;
  return datePrecision === "week" ? `~${bestDate}` : bestDate.slice(0, { day: 10, month: 7, year: 4 }[datePrecision!]);
}

export function checkedGuideline(text: string, { segments, edges }: GuidelineLabels, reviews: Review[]) {
  const { toUnits } = offsetsOf(text);
  const tree = segments.map(
    ({ kind, start, end }): TreeNode => ({ id: "", kind, start, end, parents: [], verdict: null }),
  );
  for (const { parent, child } of edges) tree[child]!.parents.push(tree[parent]!);
  const inUnits = reviews
    .filter(({ kind }) => kind !== "mention")
    .map((review) => {
      const { span, parents } = review.outcome as SegmentOutcome;
      const { start: startOffset, end: endOffset } = toUnits(spanOf(review));
      return { ...review, startOffset, endOffset, outcome: { span: toUnits(span), parents: parents.map(toUnits) } };
    });
  const { nodes } = editNodes(tree, inUnits, () => "");
  const labels: GuidelineLabels = {
    segments: nodes.map(({ kind, start, end }) => ({ kind, start, end })),
    edges: nodes.flatMap(({ parents }, child) => parents.map((parent) => ({ parent: nodes.indexOf(parent), child }))),
  };
  const rejected = inUnits
    .filter(({ verdict }) => verdict === "rejected")
    .map((review) => ({ kind: review.kind as Segment["kind"], ...spanOf(review) }));
  const kept = new Set([...nodes.keys()].filter((at) => nodes[at]!.verdict));
  return { labels, checked: { kept, rejected } satisfies Checked<Segment> };
}

/** A label file's labels, of either kind, with the reviews that were given on its text. */
export function amendedLabels<Labels extends NoteLabels | GuidelineLabels>(
  text: string,
  labels: Labels,
  reviews: Review[],
): Labels {
  if (reviews.length === 0) return labels;
  return (
    "mentions" in labels ? amendedNote(text, labels, reviews) : checkedGuideline(text, labels, reviews).labels
  ) as Labels;
}
