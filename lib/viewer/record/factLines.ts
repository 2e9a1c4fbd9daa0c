import { groupBy } from "../../collections.ts";
import type { FactRow } from "../../exports/storedResults.ts";
import type { Domain } from "../../terminology/domains.ts";
import { type Standing, standingOf } from "../../timelines/assertions/standing.ts";
import type { Day } from "../../timelines/timeline.ts";
import { parseDay } from "../../timelines/times/calendar.ts";

export type RecordFact = FactRow & { phraseKey: string };

/** One row of a record: the facts that name one thing and stand alike, such as every reading of a blood pressure. */
export interface FactLine {
  domain: Domain;
  standing: Standing;
  /** In order of date. */
  facts: RecordFact[];
  /** The fact that speaks for the line. */
  latest: RecordFact;
  eventIds: string[];
}

/** With the headings, these fill about a screen. */
const OPENING_LINES = 18;
/** It is not worth folding a few away. */
const SMALL_RECORD = 26;
const SHARES: Record<Domain, number> = {
  condition: 5,
  drug: 4,
  allergy: 3,
  measurement: 3,
  procedure: 3,
  habit: 1,
  visit: 1,
};

export const isTaken = (domain: Domain) => domain === "drug" || domain === "habit";

/** The lines of `facts`, which are in order of date. What happened comes first, then what is told often and lately. */
export function factLines(facts: RecordFact[], lastNote: Day | null): FactLine[] {
  const groups = groupBy(
    facts,
    ({ domain, conceptId, phraseKey, side, polarity, modality, subject, planned }) =>
      `${domain} ${side} ${polarity} ${modality} ${subject} ${planned} ${conceptId ?? `"${phraseKey}`}`,
  );
  const yearsSince = (day: Day | null) => (day && lastNote ? (parseDay(lastNote) - parseDay(day)) / 365 : 0);
  return [...groups.values()]
    .map((group) => ({
      domain: group[0]!.domain,
      standing: standingOf(group[0]!),
      facts: group,
      latest: latestOf(group),
      eventIds: group.flatMap(({ eventIds }) => eventIds),
      weight: group.reduce((sum, fact) => sum + fact.eventIds.length / (1 + yearsSince(fact.lastMentioned)), 0),
    }))
    .sort((a, b) => Number(b.standing === "happened") - Number(a.standing === "happened") || b.weight - a.weight);
}

/** A course that goes on outweighs a later word on one that ended, and a result outweighs a test that gives none. */
function latestOf(facts: RecordFact[]): RecordFact {
  const { domain } = facts[0]!;
  const going = isTaken(domain) ? facts.filter(({ ongoing }) => ongoing) : [];
  const results = domain === "measurement" ? facts.filter(({ amount }) => amount !== null) : [];
  const candidates = [going, results, facts].find((some) => some.length > 0)!;
  return candidates.findLast(({ bestDate }) => bestDate !== null) ?? candidates.at(-1)!;
}

/** The lines that a record opens with. Each domain has its first ones, in proportion to its share. */
export function openingLines(lines: FactLine[]): Set<FactLine> {
  if (lines.length <= SMALL_RECORD) return new Set(lines);
  const claims = [...groupBy(lines, ({ domain }) => domain)].flatMap(([domain, own]) =>
    own.map((line, rank) => ({ line, claim: SHARES[domain] / (rank + 1) })),
  );
  claims.sort((a, b) => b.claim - a.claim);
  return new Set(claims.slice(0, OPENING_LINES).map(({ line }) => line));
}
