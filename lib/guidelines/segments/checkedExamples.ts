/** Examples in which only some segments are known, so that a step may have several right moves. */
import type { Checked } from "../../learning/checked.ts";
import type { Weights } from "../../learning/weights.ts";
import { type Outline, overlap } from "../outline/outline.ts";
import type { Segment } from "../scopeTree.ts";
import type { Example } from "./chainField.ts";
import { type Layer, labelledRoles } from "./segmenter.ts";
import { checkedRoleExamples } from "./sentences/findRoles.ts";
import { ROLES, type Role } from "./sentences/roles.ts";
import { checkedSpanExample } from "./spans/findSpans.ts";

export function checkedExamples(
  layer: Layer,
  outline: Outline,
  segments: Segment[],
  checked: Checked<Segment>,
  weights: Weights,
): Example[] {
  const bySentence = (some: Segment[]) => labelledRoles(outline, some).labelled;
  const { labelled: shown, roles } = labelledRoles(outline, segments);
  const kept = bySentence(segments.filter((_, at) => checked.kept.has(at)));
  // Another segment of its kind may since have been stretched over a rejected one.
  const isGone = (gone: Segment) => !segments.some((one) => one.kind === gone.kind && overlap(one, gone) > 0);
  const rejected = bySentence(checked.rejected.filter(isGone));

  if (layer === "sentences") {
    const allowed = shown.map((own, at) => rolesLeft(own, kept[at]!, rejected[at]!));
    return checkedRoleExamples(outline, allowed, weights);
  }
  return outline.statements
    .filter(({ index }) => roles[index] !== "none" && kept[index]!.length + rejected[index]!.length > 0)
    .flatMap((one) =>
      checkedSpanExample(one, roles[one.index] === "advice", kept[one.index]!, rejected[one.index]!, weights),
    );
}

/** A rejection rules a role out only if it took the sentence's last segment of that kind. */
function rolesLeft(shown: Segment[], kept: Segment[], rejected: Segment[]): Role[] {
  const has = (segments: Segment[], kind: Segment["kind"]) => segments.some((one) => one.kind === kind);
  const lost = (kind: Segment["kind"]) => has(rejected, kind) && !has(shown, kind);
  const isPossible: Record<Role, boolean> = {
    none: kept.length === 0,
    advice: !lost("recommendation"),
    conditions: !lost("condition") && !has(kept, "recommendation"),
  };
  return ROLES.filter((role) => isPossible[role]);
}
