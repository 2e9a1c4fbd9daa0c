import { expect, test } from "vitest";
import { extractTimeline } from "../../lib/timelines/extractTimeline.ts";
import { scoreNote, totalScores } from "../../lib/timelines/scoring/scoreNote.ts";
import { FACTS_CORPORA, readNotes } from "../../models/noteCorpora.ts";
import { trainLikeShipped } from "../../models/rebuildNotes.ts";
import { isPossibleTimeline } from "../timelines/decoding/decodingOracle.ts";

/**
 * Floors on `dev` for CONTAINS, all links, DocTimeRel and event spans. They are the F1 of a linear SVM, but for the last
 * two of e3c-fr (.951, .832): DocTimeRel is level with it, and E3C leaves out many known terms, which we make events.
 */
const FLOORS = {
  en: { e3c: [0.316, 0.388, 0.764, 0.809], clinic: [0.669, 0.588, 0.825, 0.885] },
  fr: { e3c: [0.478, 0.467, 0.94, 0.81], clinic: [0.721, 0.629, 0.665, 0.86] },
};

test.for(["en", "fr"])(
  "a model trained on train holds its floor on dev, with possible timelines: %s",
  async (language) => {
    const read = (corpus, part) => readNotes(process.env.CORPORA_DIR, `notes/${corpus}-${language}`, part);
    const facts = await readNotes(process.env.CORPORA_DIR, FACTS_CORPORA[language], "train");
    const train = [...(await read("e3c", "train")), ...(await read("clinic", "train")), ...facts];
    const models = trainLikeShipped(train, language);
    for (const [corpus, floors] of Object.entries(FLOORS[language])) {
      const dev = await read(corpus, "dev");
      const scores = (optionsFor) =>
        totalScores(
          dev.map((note) => {
            const timeline = extractTimeline(note, models, optionsFor(note));
            expect(isPossibleTimeline(timeline), note.name).toBe(true);
            return scoreNote(note.labels, timeline);
          }),
        );
      const [given, raw] = [scores(({ labels }) => ({ given: labels })), scores(() => ({}))];
      [given["links:CONTAINS"], given.links, given.docTimeRel, raw.events].forEach(({ f1 }, index) => {
        expect(f1, `${corpus} figure ${index}`).toBeGreaterThan(floors[index]);
      });
    }
  },
);
