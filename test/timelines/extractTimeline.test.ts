import { expect, test } from "vitest";
import { InputError } from "../../lib/errors.ts";
import { genreOf } from "../../lib/language/genre.ts";
import { segment } from "../../lib/language/text/segment.ts";
import { shippedNoteModels } from "../../lib/pipeline/registry/loadModel.ts";
import { extractTimeline } from "../../lib/timelines/extractTimeline.ts";
import { timelineFromLabels } from "../../lib/timelines/timelineFromLabels.ts";
import { parseMarkedNotes } from "../../models/markedNotes.ts";

const models = { en: shippedNoteModels("en"), fr: shippedNoteModels("fr") };
const extract = (text, language = "en") =>
  extractTimeline({ text, language, createdAt: "2021-06-15" }, models[language]);
const labelled = (marked) => parseMarkedNotes(`=== note 2021-06-15\n${marked}`, "en")[0];

/** `[word](AFTER 2021-07)` expects that DocTimeRel, and a best date that starts so. */
test.for([
  ["en", "He had a [stroke](BEFORE 2018) in 2018 and a hip [replacement](BEFORE 2020) in 2020."],
  [
    "en",
    "She has been on [warfarin](BEFORE/OVERLAP 2016) since 2016. [Surgery](AFTER 2021-07-10) is scheduled for July 10.",
  ],
  [
    "en",
    "HISTORY\n\nHe has had a [cough](BEFORE/OVERLAP 2021-06-12) for 3 days.\n\nPLAN\n\nChest [x-ray](AFTER 2021-06-16) tomorrow.",
  ],
  [
    "en",
    "Course\n\nMay 3, 2021\n[Fever](BEFORE 2021-05-03) and cough.\n\nMay 5, 2021\nA [rash](BEFORE 2021-05-05) appeared.",
  ],
  ["en", "03/04/2021: CT showed a [nodule](BEFORE 2021-03-04). A [biopsy](BEFORE 2021-03-04) was performed."],
  ["fr", "Il est sous [warfarine](BEFORE/OVERLAP 2016) depuis 2016. [NFS](AFTER 2021-06-16) demain."],
  ["fr", "04/03/2021 : le [scanner](BEFORE 2021-03-04) montre un nodule. [Biopsie](BEFORE 2021-03-04) réalisée."],
])("dates the events of ordinary notes: %s %s", ([language, marked]) => {
  const mark = /\[(.+?)\]\((.+?) (.+?)\)/g;
  const text = marked.replace(mark, "$1");
  const { mentions } = extract(text, language);
  for (const [, word, docTimeRel, date] of marked.matchAll(mark)) {
    const event = mentions.find(({ start, end }) => text.slice(start, end) === word);
    expect([word, event?.docTimeRel, event?.bestDate?.slice(0, date.length)]).toEqual([word, docTimeRel, date]);
  }
});

test("given mentions are kept as they are, and their DocTimeRels and links are not read", () => {
  const note = labelled("In 2015{dat} she had a colono{A1}scopy and a biopsy{A bf1}.");
  const bare = { mentions: note.labels.mentions.map(({ docTimeRel, ...mention }) => mention), links: [] };
  const timeline = extractTimeline(note, models.en, { given: note.labels });
  expect(timeline.mentions).toMatchObject(bare.mentions);
  expect(timeline).toEqual(extractTimeline(note, models.en, { given: bare }));
});

test("a note with no words has an empty timeline", () => {
  expect(extract(" \n\n ")).toMatchObject({ mentions: [], links: [], optimal: true });
});

test("a paragraph of 2,000 events gets a timeline", () => {
  const { mentions, optimal } = extract("In 2019 she had fever, then surgery before a rash and nausea. ".repeat(500));
  expect(mentions.filter(({ kind }) => kind === "event")).toHaveLength(2000);
  expect(optimal).toBe(true);
});

test("too many pairs of mentions are refused by their limit", () => {
  const mentions = Array.from({ length: 30_000 }, (_, i) => ({
    kind: i % 2 ? "event" : "time",
    start: 2 * i,
    end: 2 * i + 1,
  }));
  const note = { text: "x ".repeat(30_000), language: "en" };
  const refused = () => extractTimeline(note, models.en, { given: { mentions, links: [] } });
  expect(refused).toThrow(
    new InputError("The note has more than 300,000 pairs of mentions that could be linked: split it"),
  );
});

test("labels that hold together are shown whole, and dated", () => {
  const note = labelled("Fever{B in1 bf2} on [May 3]{dat1}, then a rash{C2}.");
  const timeline = timelineFromLabels(note, note.labels, models.en);
  expect(timeline.links).toEqual(note.labels.links.map((link) => ({ ...link, score: null })));
  expect(timeline.mentions).toMatchObject([{ bestDate: "2021-05-03" }, {}, { docTimeRel: "BEFORE/OVERLAP" }]);
  expect(timeline.warnings).toEqual([]);
});

test("contradictory labels lose the fewest links, which a warning names by place", () => {
  const note = labelled("Fever{B1 bf2 bf3}, cough{B2 bf3}, rash{B3 bf1} and surgery{A bf2}.");
  const timeline = timelineFromLabels(note, note.labels, models.en);
  expect(timeline.links).toHaveLength(3);
  expect(timeline.mentions.at(-1).docTimeRel).toBe("AFTER");
  expect(timeline.warnings).toEqual([expect.stringMatching(/: 14-18 BEFORE 0-5, 23-30 BEFORE 7-12\.$/)]);
});

test("an unknown DocTimeRel follows the labelled links", () => {
  const note = labelled("We will do surgery{A1}. She had a rash{B in1}.");
  delete note.labels.mentions[1].docTimeRel;
  expect(timelineFromLabels(note, note.labels, models.en).mentions[1].docTimeRel).toBe("AFTER");
});

test("a case report is told from a note of care by its text", () => {
  const story = "was admitted with a painful swelling of the left knee, which had grown over several weeks. ".concat(
    "The joint was aspirated and the fluid was sent for culture, which grew a staphylococcus within two days. ",
    "She was treated with antibiotics for six weeks and regained the full range of movement.",
  );
  const genres = [
    `A 54-year-old woman ${story}`,
    `A 54-year-old woman ${story} I will see her tomorrow.`,
    `She ${story}`,
  ];
  expect(genres.map((text) => genreOf(segment(text, "en")))).toEqual(["case-report", "care", "care"]);
});
