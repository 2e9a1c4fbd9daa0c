import { GENRES } from "../../language/genre.ts";
import { LINK_LABELS, linkOf, NO_LINK } from "../decoding/problem.ts";
import type { NoteFeatures } from "../relations/noteFeatures.ts";
import type { Settings } from "../relations/settings.ts";
import { temporalClosure } from "../scoring/temporalClosure.ts";
import { DOC_TIME_RELS, type LabelledNote, type Link } from "../timeline.ts";

/** What a decision should be: `label`, though any in the set of bits `accepted` is no mistake. */
export interface Gold {
  label: number;
  accepted: number;
}

/** Xk and Yk of Algorithm 1. */
export interface Example extends NoteFeatures {
  /** For each event, then each candidate. */
  gold: Gold[];
}

const UNKNOWN: Gold = { label: 0, accepted: ~0 };
const only = (label: number): Gold => ({ label, accepted: 1 << label });
const AFTER = DOC_TIME_RELS.indexOf("AFTER");
const UNLINKED = only(NO_LINK);

/** `features` must be of the note's labelled mentions. A note with no link says nothing about links. */
export function toExample(features: NoteFeatures, { labels, checked }: LabelledNote, settings: Settings): Example {
  const docTimes = features.events.map(({ mention }) => {
    const label = labels.mentions[mention]!;
    if (label.kind !== "event" || !label.docTimeRel || (checked && !checked.kept.has(mention))) return UNKNOWN;
    const gold = only(DOC_TIME_RELS.indexOf(label.docTimeRel));
    // A reviewer says only whether it is still to come.
    return checked && gold.label !== AFTER ? { ...gold, accepted: ~only(AFTER).accepted } : gold;
  });
  // A case report is written afterwards. Some in E3C are labelled as if written at the bedside, which cannot be learned.
  const before = docTimes.filter(({ label }) => DOC_TIME_RELS[label] === "BEFORE").length;
  if (!checked && GENRES[features.genre] === "case-report" && 2 * before < docTimes.length) docTimes.fill(UNKNOWN);
  const candidates = labels.links.length > 0 ? features.candidates : [];
  const goldOf = linkGold(labels.links, features.linkLabels, settings);
  return { ...features, candidates, gold: [...docTimes, ...candidates.map(goldOf)] };
}

function linkGold(links: Link[], linkLabels: number, { closure }: Settings) {
  const keyOf = ({ source, type, target }: Link) => `${source} ${type} ${target}`;
  const stated = new Set(links.map(keyOf));
  const linked = new Set(links.flatMap(({ source, target }) => [source, target]));
  const follows = {
    CONTAINS: temporalClosure(links.filter(({ type }) => type === "CONTAINS")),
    BEFORE: temporalClosure(links.filter(({ type }) => type === "BEFORE")),
  };
  const isUnordered = linkLabels === LINK_LABELS.length;

  return (candidate: { source: number; target: number }): Gold => {
    if (!linked.has(candidate.source) || !linked.has(candidate.target)) return UNLINKED;
    let implied: number | undefined;
    for (let label = NO_LINK + 1; label < linkLabels; label++) {
      const link = linkOf(candidate, label)!;
      const { source, type, target } = link;
      const isMirrored =
        isUnordered && type === "OVERLAP" && stated.has(keyOf({ source: target, type, target: source }));
      if (isMirrored || stated.has(keyOf(link))) return only(label);
      if (closure !== "none" && (type === "CONTAINS" || type === "BEFORE") && follows[type](link)) implied ??= label;
    }
    if (implied === undefined) return UNLINKED;
    return closure === "add" ? only(implied) : { label: NO_LINK, accepted: UNLINKED.accepted | (1 << implied) };
  };
}
