import { addFeature, type Features } from "../../learning/features.ts";
import { hashText, mix } from "../../learning/hash.ts";
import { LINK_LABELS } from "../decoding/problem.ts";
import { type Candidate, wideCandidates } from "./candidates.ts";
import { dependencyPath } from "./dependencyPath.ts";
import { docTimeFeatures } from "./docTimeFeatures.ts";
import type { FeatureSet } from "./featureSet.ts";
import { band, type NoteView, type Site } from "./noteView.ts";

const MOST_WORDS_BETWEEN = 10;
const COMMA = hashText(",");

/** Our φtl. Every feature is crossed with which mentions are times, and with how far apart their sentences are. */
export function wideFeatures(view: NoteView): FeatureSet {
  const { sites, lineOf, topics, word, role, relation, marker, tense } = view;
  const { tokens, sentences } = view.analysed;
  const reachOf = ({ source, target, underOpener }: Candidate) =>
    underOpener ? 2 : Number(sites[source]!.sentence !== sites[target]!.sentence);
  const standing = (site: Site) => Math.min(site.rank, 2) * 4 + Number(site.isMain) * 2 + Number(site.isLast);

  function ofEnd(index: number, pairContext: number, features: Features): void {
    const site = sites[index]!;
    const { head, first, last, conjunct, clause } = site;
    const { firstToken, endToken } = sentences[site.sentence]!;
    const at = (column: Int32Array, token: number) => (token >= firstToken && token < endToken ? column[token]! : 0);
    const { lower } = tokens[head]!;
    const context = 2 * pairContext + Number(site.isTime);
    let template = 200;
    const add = (a: number, b?: number, c?: number) => addFeature(features, template++, context, a, b, c);

    add(site.word);
    add(site.isTime ? word[first]! : hashText(lower, Math.max(lower.length - 3, 0)));
    add(site.cluster);
    add(site.sort);
    add(site.sort, at(word, first - 1));
    add(site.marker);
    add(site.kind);
    add(site.kind, relation[conjunct]!, role[clause]!);
    add(site.kind, at(role, first - 1));
    add(relation[conjunct]!, site.marker);
    add(at(word, tokens[conjunct]!.head), relation[conjunct]!);
    add(word[clause]!);
    add(tense[clause]!, Number(clause === head));
    add(at(word, first - 1));
    add(at(word, last + 1));
    add(standing(site));
    add(topics[site.sentence]!);
  }

  function ofPair(candidate: Candidate, features: Features): void {
    const { source, target } = candidate;
    const [a, b] = [sites[source]!, sites[target]!];
    const context = reachOf(candidate) * 4 + Number(a.isTime) * 2 + Number(b.isTime);
    const timeSort = a.isTime ? a.sort : b.isTime ? b.sort : 0;
    const gap = Math.max(b.first - a.last - 1, 0);
    let times = 0;
    for (let between = source + 1; between < target; between++) times += Number(sites[between]!.isTime);
    const events = band(target - source - 1 - times);
    let template = 300;
    const add = (x: number, y?: number, z?: number) => addFeature(features, template++, context, x, y, z);

    add(0);
    add(band(gap));
    add(events, Math.min(times, 2));
    add(Math.min(events, 3), timeSort);
    add(standing(a), standing(b));
    add(a.sort, b.sort);
    add(relation[a.conjunct]!, relation[b.conjunct]!, Number(a.clause === b.clause));
    add(a.marker, b.marker);
    add(a.kind, b.kind, Math.min(events, 2));
    add(a.kind, standing(a), standing(b));
    add(a.kind, b.kind, role[b.first - 1]! || role[b.first - 2]!);
    for (let between = source + 1; between < target; between++) {
      addFeature(features, 381, context, a.kind, sites[between]!.kind);
    }
    if (a.sentence !== b.sentence) {
      add(band(b.sentence - a.sentence), timeSort);
      add(a.cluster, standing(b));
      add(timeSort, tense[(a.isTime ? b : a).clause]!);
      add(a.kind, band(b.sentence - a.sentence), Number(lineOf[a.sentence] === lineOf[b.sentence]));
      add(a.word, Number(lineOf[a.sentence] === lineOf[b.sentence]));
      return;
    }

    // The outline of what lies between is its joining words, and where its verbs are.
    let [roles, words, outline, commas, verbs, lastStep] = [0, 0, 0, 0, 0, 0];
    for (let token = a.last + 1; token < b.first; token++) {
      const { tag, form } = tokens[token]!;
      if (role[token]) roles = mix(roles, role[token]!);
      words = mix(words, word[token]!);
      commas += Number(word[token] === COMMA);
      verbs += Number(tag === "VERB");
      const joins = tag === "ADP" || tag === "PUNCT" || tag === "CCONJ" || tag === "SCONJ";
      const step = joins ? word[token]! : form ? 1 : lastStep;
      if (step !== lastStep) [outline, lastStep] = [mix(outline, step), step];
      if (gap <= MOST_WORDS_BETWEEN || joins || form) addFeature(features, 380, context, word[token]!);
    }
    template = 335;
    add(gap <= 4 ? words : 0);
    add(outline);
    add(Math.min(commas, 3), Math.min(verbs, 3));
    add(a.word, Math.min(verbs, 2));
    add(roles, a.kind);
    add(roles, b.kind);
    add(outline, a.kind, b.kind);

    const path = dependencyPath(view, a.head, b.head);
    if (!path) return;
    add(path.relations);
    add(path.relations, path.conjuncts);
    add(path.marked);
    add(path.marked, a.kind);
    add(path.relations, a.kind, b.kind);
    add(path.relations, a.isTime ? b.cluster : a.word);
    add(path.up, path.down, path.conjuncts);
    add(path.up + path.down, timeSort, Math.min(events, 2));
    add(b.marker, path.up, path.down);
    add(marker[b.clause]!, marker[a.clause]!, Number(a.clause === b.clause));
  }

  const candidates = wideCandidates(view);
  return {
    candidates,
    linkLabels: LINK_LABELS.length,
    ofEvent: docTimeFeatures(view, candidates),
    ofPair,
    contextOf: (candidate, isTarget) =>
      reachOf(candidate) * 4 +
      Number(isTarget) * 2 +
      Number(sites[isTarget ? candidate.source : candidate.target]!.isTime),
    ofEnd,
  };
}
