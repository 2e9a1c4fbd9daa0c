import { withFields } from "../../collections.ts";
import { type DecodingRules, decode } from "../decoding/decode.ts";
import { type Labelling, linkOf, margin, NOTE_DATE, type Problem } from "../decoding/problem.ts";
import { DOC_TIME_RELS, type DocTimeRel, type ScoredLink } from "../timeline.ts";
import type { NoteFeatures } from "./noteFeatures.ts";
import { noteProblem, type RelationModel } from "./noteProblem.ts";

export interface Relations {
  /** For each mention that is an event. */
  docTimeRels: Map<number, DocTimeRel>;
  /** For each event, how far OVERLAP is ahead of the other DocTimeRels or behind them, from -1 to 1. */
  presence: Map<number, number>;
  links: ScoredLink[];
  optimal: boolean;
}

/** By default the model's own constraints hold, and so do the cycle cuts. */
export function predictRelations(
  note: NoteFeatures,
  model: RelationModel,
  rules: Partial<DecodingRules> = {},
): Relations {
  const { constraints = model.settings.constraints, cycleCuts = true } = rules;
  const problem = noteProblem(note, model);
  return relationsOf(problem, decode(problem, { constraints, cycleCuts }));
}

export function relationsOf(
  problem: Problem,
  { labelling, optimal }: { labelling: Labelling; optimal: boolean },
): Relations {
  const docTimeRels = new Map<number, DocTimeRel>();
  const presence = new Map<number, number>();
  const links: ScoredLink[] = [];
  problem.decisions.forEach((decision, index) => {
    const label = labelling[index]!;
    const link = linkOf(decision, label);
    if (link) links.push(withFields(link, { score: margin(decision, label) }));
    else if (decision.target === NOTE_DATE) {
      docTimeRels.set(decision.source, DOC_TIME_RELS[label]!);
      presence.set(decision.source, presenceOf(decision.scores));
    }
  });
  return { docTimeRels, presence, links, optimal };
}

function presenceOf(scores: readonly number[]): number {
  const overlap = DOC_TIME_RELS.indexOf("OVERLAP");
  const lead = scores[overlap]! - Math.max(...scores.filter((_, label) => label !== overlap));
  return lead / (Math.max(...scores) - Math.min(...scores) || 1);
}
