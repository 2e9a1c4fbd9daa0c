import { groupBy } from "../../collections.ts";
import type { Domain } from "../../terminology/domains.ts";
import type { Day, EventLabel, LabelledNote } from "../timeline.ts";
import { isWithin } from "./labelledDates.ts";

/** A row of `timeline` that has a domain. `start` is in UTF-16 units. */
export interface FactMention {
  eventId: string;
  start: number;
  text: string;
  phrase: string;
  domain: Domain;
  happened: boolean;
  amount: string | null;
  bestDate: Day | null;
  endDate: Day | null;
}

/** A row of `facts`. */
export interface MergedFact {
  patientId: string;
  eventIds: string[];
  domain: Domain;
  happened: boolean;
  ongoing: boolean | null;
  bestDate: Day | null;
  endDate: Day | null;
}

/** What SQL gives for a corpus. */
export interface FactAnswers {
  /** For each note. */
  mentions: FactMention[][];
  facts: MergedFact[];
  /** The rows of `find_facts` for each labelled name and each question's term. */
  found: Map<string, MergedFact[]>;
}

/** Who has this? The right patients are those with a labelled fact whose name matches `names`. */
export interface Question {
  term: string;
  domain: string;
  ongoing: boolean;
  names: RegExp;
}

export const FACT_MEASURES = [
  "fact precision",
  "fact recall",
  "non-facts kept out",
  "domain",
  "found by name",
  "amount precision",
  "amount recall",
  "date precision",
  "date recall",
  "end recall",
  "cohort precision",
  "cohort recall",
  "rows a fact",
] as const;

type FactMeasure = (typeof FACT_MEASURES)[number];
export type FactScores = Partial<Record<FactMeasure, { count: number; of: number; share: number }>>;
type Tally = (measure: FactMeasure, count: unknown, of?: number) => void;

export const factsOf = ({ labels }: Pick<LabelledNote, "labels">) =>
  labels.mentions.filter((label): label is EventLabel => label.kind === "event" && label.domain !== undefined);

const hasHappened = ({ polarity = "POS", modality = "ACTUAL", subject = "PATIENT", docTimeRel, domain }: EventLabel) =>
  polarity === "POS" &&
  modality === "ACTUAL" &&
  subject === "PATIENT" &&
  docTimeRel !== "AFTER" &&
  domain !== "allergy";

/** What an analyst gets from SQL, against labelled facts. Every note has a patient. */
export function scoreFacts(notes: LabelledNote[], answers: FactAnswers, questions: Question[]): FactScores {
  const scores: FactScores = {};
  const tally: Tally = (measure, count, of = 1) => {
    const score = scores[measure] ?? { count: 0, of: 0, share: 0 };
    score.count += typeof count === "number" ? count : Number(Boolean(count));
    score.of += of;
    if (score.of > 0) scores[measure] = { ...score, share: score.count / score.of };
  };
  scoreMentions(notes, answers, tally);
  for (const question of questions) scoreCohort(notes, question, answers.found.get(question.term) ?? [], tally);
  scoreMerging(notes, answers.facts, tally);
  return scores;
}

function scoreMentions(notes: LabelledNote[], { mentions, facts, found }: FactAnswers, tally: Tally): void {
  const mergedInto = new Map(facts.flatMap((fact) => fact.eventIds.map((id) => [id, fact])));
  const named = new Map([...found].map(([term, rows]) => [term, new Set(rows.flatMap(({ eventIds }) => eventIds))]));
  for (const [n, note] of notes.entries()) {
    const { pairs, extra } = pairUp(factsOf(note), mentions[n]!);
    for (const row of extra) if (row.happened) tally("fact precision", false);
    for (const fact of factsOf(note)) {
      const row = pairs.get(fact);
      const said = row?.happened ? row : undefined;
      if (fact.name) tally("found by name", row && named.get(fact.name)?.has(row.eventId));
      if (row) tally("domain", row.domain === fact.domain);
      if (said) tally("fact precision", hasHappened(fact));
      if (!hasHappened(fact)) {
        tally("non-facts kept out", !said);
        continue;
      }
      tally("fact recall", said);
      const known = (column: "bestDate" | "endDate") => said?.[column] ?? mergedInto.get(said?.eventId ?? "")?.[column];
      if (fact.starts) tally("date recall", isWithin(known("bestDate"), fact.starts));
      if (fact.ends) tally("end recall", isWithin(known("endDate"), fact.ends));
      // The note's own date is right only for what was seen or done at the visit.
      const truth = fact.starts ?? (fact.docTimeRel === "OVERLAP" ? note.createdAt : undefined);
      if (said?.bestDate) tally("date precision", truth && isWithin(said.bestDate, truth));
      const isSame = Boolean(said?.amount && fact.amount && gistOf(said.amount) === gistOf(fact.amount));
      if (fact.amount) tally("amount recall", isSame);
      if (said?.amount) tally("amount precision", isSame);
    }
  }
}

/** One row for each fact: the one with its head word, else one whose phrase covers that word. */
function pairUp(facts: EventLabel[], rows: FactMention[]) {
  const free = new Set(rows);
  const pairs = new Map<EventLabel, FactMention>();
  const covers = ({ start, end }: EventLabel, row: FactMention) => {
    const from = row.start - Math.max(row.phrase.indexOf(row.text), 0);
    return (from <= start && start < from + row.phrase.length) || (start <= row.start && row.start < end);
  };
  for (const fits of [(fact: EventLabel, row: FactMention) => fact.start === row.start, covers]) {
    for (const fact of facts.filter((one) => !pairs.has(one))) {
      const row = rows.find((one) => free.has(one) && fits(fact, one));
      if (row && free.delete(row)) pairs.set(fact, row);
    }
  }
  return { pairs, extra: free };
}

/** An amount's first number, or else the start of its first word. */
export function gistOf(amount: string): number | string {
  const plain = amount.toLowerCase().replaceAll(",", ".");
  const number = /\d*\.?\d+/.exec(plain);
  return number ? Number(number[0]) : /^\p{L}{0,3}/u.exec(plain)![0];
}

function scoreCohort(
  notes: LabelledNote[],
  { domain, ongoing, names }: Question,
  rows: MergedFact[],
  tally: Tally,
): void {
  const answers = (fact: EventLabel) =>
    hasHappened(fact) &&
    fact.domain === domain &&
    names.test(fact.name ?? "") &&
    (!ongoing || fact.docTimeRel?.includes("OVERLAP"));
  const wanted = new Set(notes.filter((note) => factsOf(note).some(answers)).map(({ patientId }) => patientId));
  const given = new Set(
    rows
      .filter((row) => row.happened && row.domain === domain && (!ongoing || row.ongoing))
      .map(({ patientId }) => patientId),
  );
  const right = [...given].filter((patient) => wanted.has(patient)).length;
  tally("cohort precision", right, given.size);
  tally("cohort recall", right, wanted.size);
}

/** Rows of conditions, drugs and procedures for each distinct name, among patients with several notes. */
function scoreMerging(notes: LabelledNote[], rows: MergedFact[], tally: Tally): void {
  const merges = (domain?: Domain) => domain === "condition" || domain === "drug" || domain === "procedure";
  const rowsOf = groupBy(
    rows.filter(({ happened, domain }) => happened && merges(domain)),
    ({ patientId }) => patientId,
  );
  for (const [patient, record] of groupBy(notes, ({ patientId }) => patientId!)) {
    if (record.length === 1) continue;
    const facts = record.flatMap(factsOf).filter((fact) => hasHappened(fact) && merges(fact.domain));
    tally("rows a fact", rowsOf.get(patient)?.length ?? 0, new Set(facts.map(({ name }) => name)).size);
  }
}
