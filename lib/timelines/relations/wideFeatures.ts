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

/** Our features. Nearly all are crossed with the kinds of the two mentions and with how far apart their sentences are. */
export function wideFeatures(view: NoteView): FeatureSet {
  const { sites, lineOf, word, role, tag, relation, marker, tense } = view;
  const { tokens, sentences, sections } = view.analysed;
  const reachOf = ({ source, target, underOpener }: Candidate) =>
    underOpener ? 2 : Number(sites[source]!.sentence !== sites[target]!.sentence);
  const standing = (site: Site) => Math.min(site.rank, 2) * 4 + Number(site.isMain) * 2 + Number(site.isLast);

  function ofEnd(index: number, end: number, features: Features): void {
    const site = sites[index]!;
    const { head, first, last, conjunct, clause } = site;
    const { firstToken, endToken, section } = sentences[site.sentence]!;
    const at = (column: Int32Array, token: number) => (token >= firstToken && token < endToken ? column[token]! : 0);
    const { lower } = tokens[head]!;
    const context = 2 * end + Number(site.isTime);
    let template = 200;
    const add = (a: number, b?: number, c?: number) => addFeature(features, template++, context, a, b, c);

    add(site.word);
    add(site.isTime ? word[first]! : hashText(lower, Math.max(lower.length - 3, 0)));
    add(site.isTime ? word[last]! : hashText(lower, 0, Math.min(lower.length, 5)));
    add(site.cluster);
    add(site.coarseCluster);
    add(site.sort);
    add(site.sort, at(word, first - 1));
    add(site.marker);
    add(site.kind);
    add(site.kind, standing(site));
    add(site.kind, relation[conjunct]!, role[clause]!);
    add(site.kind, at(role, first - 1));
    add(tag[head]!, relation[head]!);
    add(relation[conjunct]!, site.marker);
    add(at(word, tokens[conjunct]!.head), relation[conjunct]!);
    add(word[clause]!);
    add(tense[clause]!, Number(clause === head));
    add(at(word, first - 1));
    add(at(word, last + 1));
    add(at(word, first - 2), at(word, first - 1));
    add(at(word, last + 1), at(word, last + 2));
    add(at(tag, first - 1), at(tag, last + 1));
    add(standing(site));
    add(word[firstToken]!, standing(site));
    add(hashText(sections[section]?.topic ?? ""));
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
    add(a.word, b.word);
    add(a.coarseCluster, b.coarseCluster);
    add(Number(a.word === b.word));
    add(a.sort, b.sort);
    add(tense[a.clause]!, tense[b.clause]!);
    add(tag[a.head]!, tag[b.head]!, Math.min(events, 2));
    add(relation[a.conjunct]!, relation[b.conjunct]!, Number(a.clause === b.clause));
    add(a.marker, b.marker);
    add(a.cluster, Math.min(events, 2));
    add(b.cluster, Math.min(events, 2));
    add(a.kind, b.kind);
    add(a.kind, b.kind, Math.min(events, 2));
    add(a.kind, standing(a), standing(b));
    add(b.kind, standing(a), standing(b));
    add(a.kind, b.kind, role[b.first - 1]! || role[b.first - 2]!);
    for (let between = source + 1; between < target; between++)
      addFeature(features, 381, context, a.kind, sites[between]!.kind);
    if (a.sentence !== b.sentence) {
      add(band(b.sentence - a.sentence), timeSort);
      add(a.cluster, standing(b));
      add(b.cluster, standing(a));
      add(word[sentences[b.sentence]!.firstToken]!, standing(a), standing(b));
      add(timeSort, tense[(a.isTime ? b : a).clause]!);
      add(a.kind, b.kind, tense[b.clause]!);
      add(a.kind, band(b.sentence - a.sentence), Number(lineOf[a.sentence] === lineOf[b.sentence]));
      add(a.word, Number(lineOf[a.sentence] === lineOf[b.sentence]));
      add(a.kind, sites[target - b.rank]!.kind, Number(lineOf[a.sentence] === lineOf[b.sentence]));
      add(b.isTime ? 0 : Number(sentenceHasTime(target)), Number(a.isTime));
      return;
    }

    let [roles, words, tags, outline, commas, verbs, lastStep] = [0, 0, 0, 0, 0, 0, 0];
    for (let token = a.last + 1; token < b.first; token++) {
      const { tag: tagName, form } = tokens[token]!;
      if (role[token]) roles = mix(roles, role[token]!);
      words = mix(words, word[token]!);
      tags = mix(tags, tag[token]!);
      commas += Number(word[token] === COMMA);
      verbs += Number(tagName === "VERB");
      const joins = tagName === "ADP" || tagName === "PUNCT" || tagName === "CCONJ" || tagName === "SCONJ";
      const step = joins ? word[token]! : form ? 1 : lastStep;
      if (step !== lastStep) [outline, lastStep] = [mix(outline, step), step];
      if (gap <= MOST_WORDS_BETWEEN || joins || form) addFeature(features, 380, context, word[token]!);
    }
    template = 335;
    add(gap <= 4 ? words : 0);
    add(gap <= 6 ? tags : 0);
    add(outline);
    add(outline, timeSort || a.cluster);
    add(Math.min(commas, 3), Math.min(verbs, 3));
    add(a.cluster, Math.min(verbs, 2), b.marker);
    add(a.word, Math.min(verbs, 2));
    add(roles);
    add(roles, a.kind);
    add(roles, b.kind);
    add(outline, a.kind, b.kind);

    const path = dependencyPath(view, a.head, b.head);
    if (!path) return;
    add(path.full);
    add(path.relations);
    add(path.relations, path.conjuncts);
    add(path.marked);
    add(path.marked, a.kind);
    add(path.marked, b.kind);
    add(path.relations, a.kind, b.kind);
    add(role[path.top]!, a.kind, b.kind);
    add(path.relations, timeSort || a.cluster);
    add(path.relations, a.isTime ? b.cluster : a.word);
    add(path.relations, b.isTime ? word[b.first - 1]! : b.cluster);
    add(path.relations, word[path.top]!);
    add(path.up, path.down, path.conjuncts);
    add(path.up + path.down, timeSort, Math.min(events, 2));
    add(word[path.top]!, Number(path.top === a.head), Number(path.top === b.head));
    add(b.marker, path.up, path.down);
    add(marker[b.clause]!, marker[a.clause]!, Number(a.clause === b.clause));
  }

  function sentenceHasTime(index: number): boolean {
    const { sentence } = sites[index]!;
    for (const step of [-1, 1]) {
      for (let other = index; sites[other]?.sentence === sentence; other += step) if (sites[other]!.isTime) return true;
    }
    return false;
  }

  return {
    candidates: wideCandidates(view),
    linkLabels: LINK_LABELS.length,
    ofEvent: docTimeFeatures(view),
    ofPair,
    roleOf: (candidate, isTarget) =>
      reachOf(candidate) * 4 +
      Number(isTarget) * 2 +
      Number(sites[isTarget ? candidate.source : candidate.target]!.isTime),
    ofEnd,
  };
}
