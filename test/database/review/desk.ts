import { addMention, reviewMention, undoReview } from "../../../lib/pipeline/review/index.ts";
import { hospital } from "../../support/hospital.ts";
import { uploadRecord } from "../facts/record.ts";

export const NOTES = {
  "2023-04-01":
    "🙂 She had a heart attack on March 3, 2023. She takes aspirin. She denies chest pain. She has zorbles.",
  "2023-06-01": "She has asthma. She takes aspirin. A colonoscopy is planned for July 10, 2023.",
};

/** A hospital with one patient's notes, and a reviewer at work on them. */
export async function desk(db, notes = NOTES) {
  const h = hospital(db);
  await uploadRecord(h, notes);
  const by = { institution: h.institution, reviewer: "Ann", cohort: "had=aspirin" };
  const mentions = (word) => h.rows("timeline", "*", `where phrase ilike '%${word}%' order by best_date, document_id`);
  return {
    h,
    by,
    mentions,
    facts: (term) => h.rows(`find_facts('${term}')`),
    review: async (word, verdict, corrections = {}) =>
      reviewMention(db, by, { eventId: (await mentions(word))[0].event_id, verdict, ...corrections }),
    async add(words, corrections = {}) {
      const [{ document_id, at }] = await h.rows(
        "documents",
        `*, strpos(text, '${words}') - 1 as at`,
        "order by at desc",
      );
      return addMention(db, by, { documentId: document_id, start: at, end: at + words.length, ...corrections });
    },
    undo: (reviewId?) => undoReview(db, by, reviewId),
    everything: (views = ["timeline", "patient_timeline", "facts", "relations", "concepts", "concept_ancestors"]) =>
      Promise.all(views.map((view) => h.rows(view, "*", "order by v::text"))),
  };
}
