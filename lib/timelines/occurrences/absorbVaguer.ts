import { firstWhere, groupBy } from "../../collections.ts";
import { CANDIDATES, type Cluster, join, stillHolds } from "./clusterMentions.ts";
import { isCurrent, isStop, overlap, type Telling } from "./tellings.ts";

export interface Hierarchy {
  /** All that a concept is a kind of, itself left out. */
  ancestorsOf(id: string): string[];
  /** Whether it names a whole class, as "surgery" and "antibiotic" do. */
  isGeneral(id: string): boolean;
}

/** The clusters of one concept with the same details, within one domain and standing. */
export interface Topic<Told extends Telling> {
  id: string;
  /** Such as its side. A null leaves one unsaid. */
  details: (string | null)[];
  clusters: Cluster<Told>[];
}

/** These details, and every way of leaving some of them unsaid. */
function vaguerDetails([first, ...rest]: (string | null)[]): (string | null)[][] {
  if (first === undefined) return [[]];
  return [...new Set([first, null])].flatMap((detail) => vaguerDetails(rest).map((others) => [detail, ...others]));
}

/** Moves each cluster into one that says the same more exactly: "MI" into "NSTEMI", "mastectomy" into the left one. */
export function absorbVaguer<Told extends Telling>(topics: Topic<Told>[], hierarchy: Hierarchy): void {
  if (topics.length < 2) return;
  // To deny pain is not to deny chest pain, and a panel is not one of its tests.
  const { happened, domain } = topics[0]!.clusters[0]!.opener.mention;
  const broader = (id: string) => {
    const ancestors = happened && domain !== "measurement" ? hierarchy.ancestorsOf(id) : [];
    // An ingredient is above its combinations, but is another drug.
    return domain === "drug" ? ancestors.filter((each) => hierarchy.isGeneral(each)) : ancestors;
  };
  const vaguerKeys = ({ id, details }: Topic<Told>) =>
    [id, ...broader(id)].flatMap((each) => vaguerDetails(details).map((some) => JSON.stringify([each, some])));
  const keys = new Map(topics.map((topic) => [topic, vaguerKeys(topic)]));
  const exacter = groupBy(
    topics.flatMap((topic) =>
      keys
        .get(topic)!
        .slice(1)
        .map((key) => ({ key, topic })),
    ),
    ({ key }) => key,
  );

  // The most exact first, so that whatever a cluster may join has already settled.
  for (const topic of topics.toSorted((a, b) => keys.get(b)!.length - keys.get(a)!.length)) {
    const pool = (exacter.get(keys.get(topic)![0]!) ?? []).flatMap((each) => each.topic.clusters);
    if (pool.length === 0) continue;
    pool.sort((a, b) => dayOf(a) - dayOf(b) || a.opener.index - b.opener.index);
    topic.clusters = topic.clusters.filter((vague) => {
      const at = firstWhere(pool, (cluster) => dayOf(cluster) > dayOf(vague));
      const near = pool.slice(Math.max(0, at - CANDIDATES), at + CANDIDATES);
      const exact = choose(vague, near, hierarchy.isGeneral(topic.id));
      if (exact) for (const telling of vague.members) join(exact, telling);
      return !exact;
    });
  }
}

const dayOf = ({ opener }: Cluster) => opener.day ?? opener.noteDay;

function choose<Told extends Telling>(vague: Cluster, near: Cluster<Told>[], isGeneral: boolean) {
  const { chronic } = vague.opener.mention;
  const isHeld = vague.members.some(isCurrent);
  const stop = vague.members.find(isStop);
  const possible = near.filter((exact) => {
    // "Completed chemotherapy, now on trastuzumab."
    if (stop && exact.lastSeen >= stop.noteDay && !exact.stopped) return false;
    if (vague.claim && exact.claim) {
      const isSeenAgain = chronic || vague.opener.seenAtVisit;
      if (overlap(vague.claim, exact.claim)) return true;
      return isSeenAgain && vague.claim.first >= exact.claim.first && stillHolds(exact, vague.opener, dayOf(vague));
    }
    if (!overlap(vague.claim ?? vague.starts, exact.claim ?? exact.starts)) return false;
    if (chronic) return true;
    // "Surgery in March" does not date an old appendectomy, nor is today's pain that of last year.
    if (vague.claim && !vague.opener.seenAtVisit) return !isGeneral;
    return !isHeld || exact.lastSeen >= vague.opener.noteDay || stillHolds(exact, vague.opener, vague.opener.noteDay);
  });
  // A date is lent only where there is no doubt whose it is.
  if (vague.claim && possible.length > 1 && possible.every(({ claim }) => !claim)) return undefined;
  const rank = (exact: Cluster) =>
    Number(Boolean(vague.claim && exact.claim)) * 2 + Number(exact.documents.has(vague.opener.mention.documentId));
  const distance = ({ opener }: Cluster) => Math.abs(opener.index - vague.opener.index);
  return possible.sort((a, b) => rank(b) - rank(a) || distance(a) - distance(b))[0];
}
