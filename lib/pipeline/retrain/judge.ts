import type { Slot } from "../../store/registry/slots.ts";
import type { Comparison, Metrics } from "../../store/schema/models.ts";
import type { ModelKind } from "../registry/shippedModels.ts";
import { compareModels, GAIN_CONFIDENCE, type Verdict } from "./compareModels.ts";
import { guidelinesLearner } from "./guidelinesLearner.ts";
import type { LabelledDocument } from "./labelledDocuments.ts";
import type { Learner, NamedBytes } from "./learner.ts";
import { notesLearner } from "./notesLearner.ts";

export const LEARNERS: Record<ModelKind, Learner> = { notes: notesLearner, guidelines: guidelinesLearner };

/** Labels dealt out at random give about .1, and any gain on them is a gain at guessing. */
const LEAST_EVENTS = 0.25;

export interface Judgement {
  passed: boolean;
  reason: string;
  metrics: Metrics;
}

/**
 * A candidate passes if it is better on the held-out labels, and clearly worse at nothing. A renewal of
 * the model in use need not be better.
 */
export async function judge(
  { kind, language }: Slot,
  candidate: NamedBytes,
  active: NamedBytes,
  documents: LabelledDocument[],
  isRenewal = false,
): Promise<Judgement> {
  const { score, scoreRegression, guards } = LEARNERS[kind];
  const heldOut = compareModels(score(candidate, documents), score(active, documents), guards);
  const regression = compareModels(await scoreRegression(candidate, language), await scoreRegression(active, language));

  const falls = [...fallsIn(heldOut, "the held-out labels"), ...fallsIn(regression, "the regression set")];
  const events = heldOut.figures.events?.candidate ?? 1;
  if (events < LEAST_EVENTS && !isRenewal) {
    falls.push(
      `It scores only ${events.toFixed(3)} on the held-out events: check that the labels fit their texts and agree.`,
    );
  }
  const gain =
    `${heldOut.favoured ? "Better" : "Not clearly better"} than ${active.name} on ${documents.length} held-out ${kind}: ` +
    `overall ${change(heldOut, "overall")}, ahead in ${percent(heldOut.confidence)} of resamples` +
    (heldOut.favoured || isRenewal ? "." : ` (${percent(GAIN_CONFIDENCE)} needed).`);
  const renewal = isRenewal ? ["Trained again because the shipped model changed."] : [];
  return {
    passed: (heldOut.favoured || isRenewal) && falls.length === 0,
    reason: [...renewal, ...falls, ...(documents.length > 0 ? [gain] : [])].join(" "),
    metrics: {
      comparedWith: active.name,
      ...(documents.length > 0 && { heldOut: comparisonOf(heldOut) }),
      regression: comparisonOf(regression),
    },
  };
}

function fallsIn(verdict: Verdict, where: string): string[] {
  const falls = verdict.falls.map((name) => `${name} ${change(verdict, name)}`);
  return falls.length > 0 ? [`Worse on ${where}: ${falls.join(", ")}.`] : [];
}

function change({ figures }: Comparison, name: string): string {
  return `${figures[name]!.active.toFixed(3)} to ${figures[name]!.candidate.toFixed(3)}`;
}

const percent = (share: number) => `${Math.floor(share * 100)}%`;

const comparisonOf = ({ documents, confidence, figures }: Verdict): Comparison => ({ documents, confidence, figures });
