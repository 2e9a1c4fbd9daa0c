import { terminologyWith } from "../../pipeline/registry/ownTerminology.ts";
import { conceptsBeginning } from "../../store/read/cohorts/conceptSearch.ts";
import { storedTerms } from "../../store/registry/ownTerms.ts";
import { conceptNamed } from "../../terminology/conceptNamed.ts";
import { termKey } from "../../terminology/termKey.ts";
import { counted, type PageRequest } from "../page.ts";
import { termsIn } from "./search.ts";

export interface Suggestion {
  conceptId: string;
  name: string;
  /** What to search for to find it: its name, or its id where the name means something else. */
  term: string;
  /** Its domain, and how many patients had it. */
  about: string;
}

export const LONGEST_TERM = 200;
const MOST_SUGGESTIONS = 8;

/** Concepts that the notes use and that begin as `typed` does, and any other that it names, however it is spelled. */
export async function suggest({ db, institution }: PageRequest, typed: string): Promise<Suggestion[]> {
  if (typed.length < 2 || typed.length > LONGEST_TERM) return [];
  const matches = await conceptsBeginning(db.orm, institution, typed, MOST_SUGGESTIONS);
  const suggestions = matches.map(({ conceptId, name, domain, fit, keys, patients, isPartial }) => ({
    conceptId,
    name,
    term: keys.includes(termKey(name)) && termsIn(name).length === 1 ? name : conceptId,
    about: [
      fit === "synonym" && "by a synonym",
      domain,
      `${isPartial ? "at least " : ""}${counted(patients, "patient")}`,
    ]
      .filter(Boolean)
      .join(" · "),
  }));
  if (matches.some(({ fit }) => fit === "exact")) return suggestions;
  const named = conceptNamed(terminologyWith(await storedTerms(db.orm, institution)), typed);
  if (!named?.domain || matches.some(({ conceptId }) => conceptId === named.id)) return suggestions;
  const other = { conceptId: named.id, name: named.name, term: named.name, about: named.domain };
  return [...suggestions.slice(0, MOST_SUGGESTIONS - 1), other];
}
