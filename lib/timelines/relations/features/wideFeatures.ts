import { addFeature, type Features } from "../../../learning/features.ts";
import { hashText, mix } from "../../../learning/hash.ts";
import { LINK_LABELS } from "../../decoding/problem.ts";
import { type Candidate, FRAMES, wideCandidates } from "../candidates.ts";
import { dependencyPath } from "../dependencyPath.ts";
import { band, type NoteView, type Site } from "../noteView.ts";
import { docTimeFeatures } from "./docTimeFeatures.ts";
import { addFactOfEnd, addFactsOfPair } from "./factLinkFeatures.ts";
import type { FeatureSet } from "./featureSet.ts";
import { LINK } from "./templates.ts";

const MOST_WORDS_BETWEEN = 10;
const MOST_BETWEEN = 60;
const COMMA = hashText(",");

/** Our φtl. Every feature is crossed with which mentions are times, and with how far apart their sentences are. */
export function wideFeatures(view: NoteView): FeatureSet {
  const { sites, lineOf, topics, word, role, relation, marker, tense } = view;
  const { tokens, sentences } = view.analysed;
  const reachOf = ({ source, target, frame }: Candidate) =>
    frame ? 2 + FRAMES.indexOf(frame) : Number(sites[source]!.sentence !== sites[target]!.sentence);
  const standing = (site: Site) => Math.min(site.rank, 2) * 4 + Number(site.isMain) * 2 + Number(site.isLast);

  function ofEnd(index: number, pairContext: number, features: Features): void {
    const site = sites[index]!;
    const { head, first, last, conjunct, clause } = site;
    const { firstToken, endToken } = sentences[site.sentence]!;
    const at = (column: Int32Array, token: number) => (token >= firstToken && token < endToken ? column[token]! : 0);
    const { lower } = tokens[head]!;
    const context = 2 * pairContext + Number(site.isTime);
    const add = (template: number, a: number, b?: number, c?: number) =>
      addFeature(features, template, context, a, b, c);

    add(LINK.endWord, site.word);
    add(LINK.endSuffix, site.isTime ? word[first]! : hashText(lower, Math.max(lower.length - 3, 0)));
    add(LINK.endCluster, site.cluster);
    add(LINK.endSort, site.sort);
    add(LINK.endSortAndLastWord, site.sort, at(word, first - 1));
    add(LINK.endMarker, site.marker);
    add(LINK.endKind, site.kind);
    add(LINK.endKindAndClauseRole, site.kind, relation[conjunct]!, role[clause]!);
    add(LINK.endKindAndLastRole, site.kind, at(role, first - 1));
    add(LINK.endRelation, relation[conjunct]!, site.marker);
    add(LINK.endGovernor, at(word, tokens[conjunct]!.head), relation[conjunct]!);
    add(LINK.endClauseWord, word[clause]!);
    add(LINK.endTense, tense[clause]!, Number(clause === head));
    add(LINK.endLastWord, at(word, first - 1));
    add(LINK.endNextWord, at(word, last + 1));
    add(LINK.endStanding, standing(site));
    add(LINK.endTopic, topics[site.sentence]!);
    addFactOfEnd(view, index, context, features);
  }

  function ofPair(candidate: Candidate, features: Features): void {
    const { source, target } = candidate;
    const [a, b] = [sites[source]!, sites[target]!];
    const context = reachOf(candidate) * 4 + Number(a.isTime) * 2 + Number(b.isTime);
    const timeSort = a.isTime ? a.sort : b.isTime ? b.sort : 0;
    const gap = Math.max(b.first - a.last - 1, 0);
    let times = 0;
    const nearest = Math.max(source + 1, target - MOST_BETWEEN);
    for (let between = nearest; between < target; between++) times += Number(sites[between]!.isTime);
    const events = band(target - source - 1 - times);
    const add = (template: number, x: number, y?: number, z?: number) =>
      addFeature(features, template, context, x, y, z);

    add(LINK.bias, 0);
    add(LINK.gap, band(gap));
    add(LINK.mentionsBetween, events, Math.min(times, 2));
    add(LINK.eventsAndTimeSort, Math.min(events, 3), timeSort);
    add(LINK.standings, standing(a), standing(b));
    add(LINK.sorts, a.sort, b.sort);
    add(LINK.relations, relation[a.conjunct]!, relation[b.conjunct]!, Number(a.clause === b.clause));
    add(LINK.markers, a.marker, b.marker);
    add(LINK.kinds, a.kind, b.kind, Math.min(events, 2));
    add(LINK.kindAndStandings, a.kind, standing(a), standing(b));
    add(LINK.kindsAndRole, a.kind, b.kind, role[b.first - 1]! || role[b.first - 2]!);
    for (let between = nearest; between < target && candidate.frame !== "report"; between++) {
      addFeature(features, LINK.kindBetween, context, a.kind, sites[between]!.kind);
    }
    if (a.sentence !== b.sentence) {
      add(LINK.sentencesApart, band(b.sentence - a.sentence), timeSort);
      add(LINK.clusterAndStanding, a.cluster, standing(b));
      add(LINK.timeSortAndTense, timeSort, tense[(a.isTime ? b : a).clause]!);
      add(LINK.kindAndLine, a.kind, band(b.sentence - a.sentence), Number(lineOf[a.sentence] === lineOf[b.sentence]));
      add(LINK.wordAndLine, a.word, Number(lineOf[a.sentence] === lineOf[b.sentence]));
      addFactsOfPair(view, candidate, context, undefined, features);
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
      if (gap <= MOST_WORDS_BETWEEN || joins || form) addFeature(features, LINK.wordBetween, context, word[token]!);
    }
    add(LINK.wordsBetween, gap <= 4 ? words : 0);
    add(LINK.outline, outline);
    add(LINK.commasAndVerbs, Math.min(commas, 3), Math.min(verbs, 3));
    add(LINK.wordAndVerbs, a.word, Math.min(verbs, 2));
    add(LINK.rolesAndSourceKind, roles, a.kind);
    add(LINK.rolesAndTargetKind, roles, b.kind);
    add(LINK.outlineAndKinds, outline, a.kind, b.kind);

    const path = dependencyPath(view, a.head, b.head);
    addFactsOfPair(view, candidate, context, { outline, roles, path }, features);
    if (!path) return;
    add(LINK.path, path.relations);
    add(LINK.pathAndConjuncts, path.relations, path.conjuncts);
    add(LINK.markedPath, path.marked);
    add(LINK.markedPathAndKind, path.marked, a.kind);
    add(LINK.pathAndKinds, path.relations, a.kind, b.kind);
    add(LINK.pathAndWord, path.relations, a.isTime ? b.cluster : a.word);
    add(LINK.pathShape, path.up, path.down, path.conjuncts);
    add(LINK.pathLengthAndTimeSort, path.up + path.down, timeSort, Math.min(events, 2));
    add(LINK.markerAndPathShape, b.marker, path.up, path.down);
    add(LINK.clauseMarkers, marker[b.clause]!, marker[a.clause]!, Number(a.clause === b.clause));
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
