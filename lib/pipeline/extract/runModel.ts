import { withCriteria } from "../../guidelines/criteria/withCriteria.ts";
import { extractScopeTree } from "../../guidelines/extractScopeTree.ts";
import type { GuidelineLabels, ScopeTree } from "../../guidelines/scopeTree.ts";
import { scopeTreeFromLabels } from "../../guidelines/scopeTreeFromLabels.ts";
import type { Terminology } from "../../terminology/terminology.ts";
import { type ExtractionOptions, extractTimeline } from "../../timelines/extractTimeline.ts";
import type { NoteLabels, Timeline } from "../../timelines/timeline.ts";
import { timelineFromLabels } from "../../timelines/timelineFromLabels.ts";
import type { ModelOf } from "../registry/loadModel.ts";
import { analysersFor, type ModelKind } from "../registry/shippedModels.ts";
import type { Described } from "./describeDocument.ts";

export type Extracted = ({ kind: "notes" } & Timeline) | ({ kind: "guidelines" } & ScopeTree);

export interface RunOptions {
  /** Shown in place of predictions. */
  labels?: NoteLabels | GuidelineLabels | undefined;
  /** Only their mentions or segments are taken, and the rest is predicted. */
  given?: NoteLabels | GuidelineLabels | undefined;
  decoding?: ExtractionOptions | undefined;
  /** An institution's, in place of the shipped one. */
  terminology?: Terminology | undefined;
}

/** A note's timeline or a guideline's scope tree. The model and any labels must be of that `kind`. */
export function runModel(
  document: Described,
  kind: ModelKind,
  model: ModelOf[ModelKind],
  { labels, given, decoding, terminology }: RunOptions = {},
): Extracted {
  if (kind === "notes") {
    const models = { ...analysersFor(document.language, terminology), notes: model as ModelOf["notes"] };
    const timeline = labels
      ? timelineFromLabels(document, labels as NoteLabels, models)
      : extractTimeline(document, models, { ...decoding, given: given as NoteLabels | undefined });
    return { kind, ...timeline };
  }
  const models = { ...analysersFor(document.language, terminology), guidelines: model as ModelOf["guidelines"] };
  const tree = labels
    ? scopeTreeFromLabels(document, labels as GuidelineLabels, models)
    : extractScopeTree(document, models, { given: (given as GuidelineLabels | undefined)?.segments });
  return { kind, ...withCriteria(document.text, tree, models) };
}
