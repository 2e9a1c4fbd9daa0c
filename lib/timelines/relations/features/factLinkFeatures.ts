import { addFeature, type Features } from "../../../learning/features.ts";
import { mix } from "../../../learning/hash.ts";
import type { Candidate } from "../candidates.ts";
import type { DependencyPath } from "../dependencyPath.ts";
import { band, type NoteView } from "../noteView.ts";
import { LINK } from "./templates.ts";

// More of φtl: what kinds of fact the two mentions are, and which other mentions compete for the link.

const MOST_RIVALS = 12;
const MOST_BETWEEN = 30;

export function addFactOfEnd(view: NoteView, index: number, context: number, features: Features): void {
  const site = view.sites[index]!;
  const add = (template: number, a: number, b?: number, c?: number) => addFeature(features, template, context, a, b, c);
  add(LINK.endLabel, view.analysed.labels[site.sentence]!);
  add(LINK.endOpener, site.opener, site.domain);
  add(LINK.endFirstWord, view.word[view.analysed.sentences[site.sentence]!.firstToken]!);
  if (site.isTime) return;
  add(LINK.endFact, site.fact, view.topics[site.sentence]!);
  add(LINK.endFactAndPlace, site.fact, view.relation[site.conjunct]!, site.marker);
  add(LINK.endFactAndClause, site.domain, view.word[site.clause]!);
  add(LINK.endFactAndTense, site.domain, view.tense[site.clause]!);
  add(LINK.endCircumstance, site.domain, site.circumstance);
  for (const broader of site.classes) add(LINK.endClass, broader);
}

export function addFactsOfPair(
  { sites, analysed, role, word, tense }: NoteView,
  { source, target }: Candidate,
  context: number,
  between: { outline: number; roles: number; path: DependencyPath | undefined } | undefined,
  features: Features,
): void {
  const [a, b] = [sites[source]!, sites[target]!];
  const add = (template: number, x: number, y?: number, z?: number) => addFeature(features, template, context, x, y, z);
  const facts = mix(a.fact, b.fact);
  let [likeSource, likeTarget, times, domains] = [0, 0, 0, 0];
  for (let other = Math.max(source + 1, target - MOST_BETWEEN); other < target; other++) {
    const site = sites[other]!;
    likeSource += Number(site.fact === a.fact);
    likeTarget += Number(site.fact === b.fact);
    times += Number(site.isTime);
    domains |= 1 << site.domain;
  }
  add(LINK.facts, facts);
  add(LINK.factsAndRivals, facts, Math.min(likeSource, 2), Math.min(times, 1));
  add(LINK.factsAndList, facts, Number(likeTarget === target - source - 1), Number(likeSource === target - source - 1));
  add(LINK.factsAndDomainsBetween, a.domain, b.domain, domains);
  add(LINK.wordAndFact, a.isTime ? a.sort : a.word, b.fact);
  add(LINK.factAndWord, a.fact, b.isTime ? b.sort : b.word);
  add(LINK.openers, a.opener, b.opener);
  add(LINK.circumstances, a.circumstance, b.circumstance, a.isTime ? a.sort : b.isTime ? b.sort : 0);
  if (a.concept && a.concept === b.concept) add(LINK.sameConcept, a.domain);
  if (!between) {
    const { labels, sentences } = analysed;
    const opening = sentences[b.sentence]!.firstToken;
    add(LINK.factsAndDistance, facts, band(b.sentence - a.sentence), Number(labels[a.sentence] === labels[b.sentence]));
    add(LINK.factsAndTenses, facts, tense[a.clause]!, tense[b.clause]!);
    add(LINK.factAndOpening, a.fact, word[opening]!, Math.min(b.sentence - a.sentence, 2));
    add(LINK.factAndClauseRole, a.fact, role[b.clause]!, b.domain);
    add(
      LINK.factAndSentenceLength,
      a.fact,
      band(sentences[a.sentence]!.endToken - sentences[a.sentence]!.firstToken),
      b.domain,
    );
    return;
  }

  const { outline, roles, path } = between;
  add(LINK.factsAndOutline, a.domain, b.domain, outline);
  add(LINK.factsAndRoles, a.domain, b.domain, roles);
  add(LINK.factsAndOpener, a.domain, b.domain, b.opener);
  if (path) add(LINK.factsAndPath, a.domain, b.domain, path.marked);
  if (!a.isTime && !b.isTime) return;

  // Whether the event has another time, or the time another event, on its far side.
  const [time, event, step] = a.isTime ? [source, target, 1] : [target, source, -1];
  const far = (from: number, by: number, isTime: boolean) => {
    for (
      let other = from + by;
      sites[other]?.sentence === a.sentence && Math.abs(other - from) < MOST_RIVALS;
      other += by
    ) {
      if (sites[other]!.isTime === isTime) return 1 + band(Math.abs(sites[other]!.head - sites[from]!.head));
    }
    return 0;
  };
  const gap = band(b.first - a.last);
  add(LINK.rivalTime, Math.min(far(event, step, true), 6), Math.min(gap, 6), Math.min(times, 1));
  add(LINK.rivalEvent, Math.min(far(time, -step, false), 6), Math.min(gap, 6));
  add(LINK.timeOpenerAndFact, sites[time]!.opener, sites[time]!.sort, sites[event]!.fact);
  add(LINK.stoppedAndTime, Number(sites[event]!.isStopped), sites[time]!.sort, sites[event]!.domain);
}
