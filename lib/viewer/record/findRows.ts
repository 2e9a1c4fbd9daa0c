import { mentionsNamed } from "../../store/read/recordRows.ts";
import type { PageRequest } from "../page.ts";
import { wordsIn, wordTest } from "../wordSearch.ts";

interface Findable {
  phrase: string;
  conceptName?: string | null;
  eventIds: string[];
}

/** The rows that the query's `find` keeps: by the beginnings of their words, or by the concept that it names. */
export async function findRows<Row extends Findable>(
  { db, institution, query }: PageRequest,
  patient: string | null,
  rows: Row[],
): Promise<Row[]> {
  const words = wordsIn(query);
  if (!words) return rows;
  const named = new Set(patient === null ? [] : await mentionsNamed(db.orm, institution, patient, words));
  const holdsWords = wordTest(words);
  return rows.filter(
    ({ phrase, conceptName, eventIds }) =>
      eventIds.some((id) => named.has(id)) || holdsWords(`${phrase} ${conceptName ?? ""}`),
  );
}
