import { DOC_TIME_RELS, type DocTimeRel, type Link, type LinkType } from "../timeline.ts";
import {
  type Choice,
  type Conflict,
  docTimeDecisions,
  FORWARD_LABELS,
  type Labelling,
  linkLabel,
  linkOf,
  NOTE_DATE,
  type Problem,
} from "./problem.ts";

/** Table 3, first two rows: type(i, j) ∧ type(j, k) → type(i, k), where i and k are a candidate. */
const TRANSITIVE = { Ctrans: "CONTAINS", Btrans: "BEFORE" } as const;

/** Table 3, last four rows: with a link of this type, when one of its ends has this DocTimeRel, so has the other. */
const INHERITED = {
  CBB: { type: "CONTAINS", docTimeRel: "BEFORE", from: "source" },
  CAA: { type: "CONTAINS", docTimeRel: "AFTER", from: "source" },
  BBB: { type: "BEFORE", docTimeRel: "BEFORE", from: "target" },
  BAA: { type: "BEFORE", docTimeRel: "AFTER", from: "source" },
} as const satisfies Record<string, { type: LinkType; docTimeRel: DocTimeRel; from: keyof Link }>;

export const CONSTRAINTS = ["Ctrans", "Btrans", "CBB", "CAA", "BBB", "BAA"] as const;
export type Constraint = (typeof CONSTRAINTS)[number];

type ChosenLink = Link & { choice: Choice };

/** Returns a function that lists the rows of Table 3 which a labelling breaks. */
export function constraintChecker(problem: Problem, constraints: readonly Constraint[]) {
  const { mentions, decisions } = problem;
  const docTimeOf = docTimeDecisions(problem);
  const candidates = new Map<number, number>();
  if (constraints.some((name) => name in TRANSITIVE)) {
    decisions.forEach(({ source, target, scores }, decision) => {
      if (target === NOTE_DATE) return;
      candidates.set(source * mentions + target, decision);
      if (scores.length > FORWARD_LABELS) candidates.set(target * mentions + source, decision);
    });
  }

  function* intransitive(type: LinkType, links: ChosenLink[], labelling: Labelling): Generator<Conflict> {
    const from = new Map<number, ChosenLink[]>();
    for (const link of links)
      if (link.type === type) from.get(link.source)?.push(link) ?? from.set(link.source, [link]);
    for (const first of [...from.values()].flat()) {
      for (const second of from.get(first.target) ?? []) {
        const decision = candidates.get(first.source * mentions + second.target);
        if (decision === undefined) continue;
        const implied = linkLabel(type, decisions[decision]!.source !== first.source);
        if (labelling[decision] !== implied) yield [first.choice, second.choice, { decision, labels: ~(1 << implied) }];
      }
    }
  }

  function* uninherited(name: keyof typeof INHERITED, links: ChosenLink[], labelling: Labelling): Generator<Conflict> {
    const { type, docTimeRel, from } = INHERITED[name];
    const label = DOC_TIME_RELS.indexOf(docTimeRel);
    for (const link of links) {
      const giver = docTimeOf[link[from]]!;
      const heir = docTimeOf[from === "source" ? link.target : link.source]!;
      if (link.type !== type || giver < 0 || heir < 0 || labelling[giver] !== label || labelling[heir] === label)
        continue;
      yield [link.choice, { decision: giver, labels: 1 << label }, { decision: heir, labels: ~(1 << label) }];
    }
  }

  return (labelling: Labelling): Conflict[] => {
    if (constraints.length === 0) return [];
    const links: ChosenLink[] = [];
    labelling.forEach((label, decision) => {
      const link = linkOf(decisions[decision]!, label);
      if (link) links.push({ ...link, choice: { decision, labels: 1 << label } });
    });
    return constraints.flatMap((name) => [
      ...(name === "Ctrans" || name === "Btrans"
        ? intransitive(TRANSITIVE[name], links, labelling)
        : uninherited(name, links, labelling)),
    ]);
  };
}
