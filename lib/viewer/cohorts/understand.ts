import { html } from "hono/html";
import { UsageError } from "../../errors.ts";
import { terminologyWith } from "../../pipeline/registry/ownTerminology.ts";
import { conceptsNamed } from "../../store/read/cohorts/conceptSearch.ts";
import type { Cohort, Comparison, Criterion } from "../../store/read/cohorts/criteria.ts";
import { storedTerms } from "../../store/registry/ownTerms.ts";
import { lookUp } from "../../terminology/terminology.ts";
import { counted, type Html, type PageRequest } from "../page.ts";
import { addressOf, KINDS, type Line, searchIn, termsIn } from "./search.ts";
import { LONGEST_TERM, suggest } from "./suggest.ts";
import { readThreshold } from "./threshold.ts";

export const COMPARISONS: Record<string, Comparison> = { over: ">", "at least": ">=", under: "<", "at most": "<=" };
export const SEXES = ["female", "male", "other"] as const;

const [MOST_CRITERIA, MOST_TERMS, MOST_DAYS, OLDEST] = [12, 10, 36_500, 150];

interface Meaning {
  criterion: Criterion;
  /** The criterion as a phrase: "had colectomy". */
  words: string;
  /** How its terms were taken. It takes more queries, which only the search's own page needs. */
  explain?(): Promise<(Html | string)[]>;
}

export interface UnderstoodLine extends Line, Partial<Meaning> {
  /** What is wrong with it, in place of a meaning. */
  fault?: string;
}

export interface Search {
  lines: UnderstoodLine[];
  address: URLSearchParams;
  /** Undefined if there is no line, or one has a fault. */
  cohort: Cohort | undefined;
}

/** The search in a request's address, checked and turned into criteria. */
export async function understand(request: PageRequest): Promise<Search> {
  const typed = searchIn(request.query);
  const lines: UnderstoodLine[] = [];
  for (const line of typed) {
    try {
      if (lines.length >= MOST_CRITERIA) throw new UsageError(`A search has at most ${MOST_CRITERIA} criteria.`);
      lines.push({ ...line, ...(await meaningOf(request, line, typed)) });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      lines.push({ ...line, fault: error.message });
    }
  }
  const criteria = lines.flatMap(({ criterion }) => criterion ?? []);
  const isWhole = criteria.length > 0 && criteria.length === lines.length;
  return {
    lines,
    address: addressOf(typed),
    cohort: isWhole ? { institution: request.institution, criteria } : undefined,
  };
}

export const searchWords = ({ lines }: Search) => lines.map(({ words }) => words).join("; ");

async function meaningOf(request: PageRequest, line: Line, search: Line[]): Promise<Meaning> {
  const { kind, fields } = line;
  const first = fields[kind]!;
  async function explainTerms(...names: string[]): Promise<Html[]> {
    const explained = [];
    for (const name of names) {
      for (const term of termsIn(fields[name]!)) {
        const replaced = (by: string) => {
          const text = termsIn(fields[name]!).map((each) => (each === term ? by : each));
          return search.with(search.indexOf(line), { kind, fields: { ...fields, [name]: text.join(" or ") } });
        };
        explained.push(await explainTerm(request, term, replaced));
      }
    }
    return explained;
  }

  switch (kind) {
    case "sex":
      return { criterion: { kind, sex: oneOf(SEXES, first, "The sex") }, words: `sex is ${first}` };
    case "age": {
      const [from, to] = [first, fields.to].map((age) => (age ? wholeNumber(age, OLDEST, "An age") : undefined));
      if (from! > to!) throw new UsageError("Put the lower age first.");
      const words = to === undefined ? `${from} or over` : from === undefined ? `${to} or under` : `${from} to ${to}`;
      const explain = async () => ["At their last note. A patient whose age is unknown or in doubt is left out."];
      return { criterion: { kind, from, to }, words: `aged ${words}`, explain };
    }
    case "later": {
      const [terms, earlier] = [checkedTerms(first), checkedTerms(fields.after, "Name what came first.")];
      const days = wholeNumber(fields.days ?? "", MOST_DAYS, "The number of days");
      const possibly = oneOf(["certainly", "possibly"], fields.order ?? "certainly", "The order") === "possibly";
      return {
        criterion: { kind, terms, earlier, days, possibly },
        words: `had ${first} ${possibly ? "possibly " : ""}within ${counted(days, "day")} after ${fields.after}`,
        explain: () => explainTerms(kind, "after"),
      };
    }
    case "value": {
      if (checkedTerms(first).length > 1) throw new UsageError("Name one measurement.");
      const is = oneOf(Object.keys(COMPARISONS), fields.is ?? "over", "The comparison");
      if (!/^-?(\d{1,9}(\.\d{1,9})?|\.\d{1,9})$/.test(fields.than ?? "")) {
        throw new UsageError("Give the threshold as a number, such as 9.5 or 1500.");
      }
      const named = await conceptsNamed(request.db.orm, request.institution, first);
      const concept =
        named.find(({ domain }) => domain === "measurement") ?? named[0] ?? (await knownConcept(request, first));
      const asked = {
        term: first,
        concept,
        comparison: COMPARISONS[is]!,
        threshold: Number(fields.than),
        unit: fields.unit,
      };
      const { criterion, words, explain } = await readThreshold(request, asked);
      return {
        criterion,
        words: `had ${first} ${is} ${words}`,
        explain: async () => [
          ...(concept ? [html`Compares <b>${concept.name}</b>.`] : await explainTerms(kind)),
          await explain(),
        ],
      };
    }
    default:
      return {
        criterion: { kind, terms: checkedTerms(first) },
        words: `${KINDS[kind].label.toLowerCase()} ${first}`,
        explain: () => explainTerms(kind),
      };
  }
}

function checkedTerms(text = "", ifNone = "Name a concept."): string[] {
  const terms = termsIn(text);
  if (terms.length === 0) throw new UsageError(ifNone);
  if (terms.length > MOST_TERMS) throw new UsageError(`Join at most ${MOST_TERMS} concepts with “or”.`);
  if (terms.some(({ length }) => length > LONGEST_TERM))
    throw new UsageError(`A term has at most ${LONGEST_TERM} characters.`);
  return terms;
}

function wholeNumber(text: string, most: number, what: string): number {
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new UsageError(`${what} is a whole number from 0 to ${most.toLocaleString("en")}.`);
}

function oneOf<Choice extends string>(choices: readonly Choice[], text: string, what: string): Choice {
  const choice = choices.find((each) => each === text);
  if (!choice) throw new UsageError(`${what} is one of: ${choices.join(", ")}.`);
  return choice;
}

/** One that no note uses may still have values: a systolic pressure is written as part of a blood pressure. */
async function knownConcept({ db, institution }: PageRequest, term: string) {
  const concept = lookUp(terminologyWith(await storedTerms(db.orm, institution)), term);
  return concept && { conceptId: concept.id, name: concept.name, domain: concept.domain };
}

async function explainTerm(request: PageRequest, term: string, replaced: (by: string) => Line[]): Promise<Html> {
  const named = await conceptsNamed(request.db.orm, request.institution, term);
  if (named.length > 0) {
    return html`${named.map(
      ({ name, kinds }) => html`Finds <b>${name}</b>${kinds > 0 && `, with ${counted(kinds, "narrower concept")}`}. `,
    )}`;
  }
  const known = await knownConcept(request, term);
  if (known) return html`No note has the concept <b>${known.name}</b>, so “${term}” is sought by its words.`;
  const offers = (await suggest(request, term))
    .slice(0, 3)
    .map((offer, index) => html`${index > 0 && ", "}<a href="?${addressOf(replaced(offer.term))}">${offer.name}</a>`);
  return html`<span class="unknown">No concept is called “${term}”, so it is sought by its words.${
    offers.length > 0 && html` Did you mean ${offers}?`
  }</span>`;
}
