import { expect, test } from "vitest";
import { analysersFor } from "../../../lib/pipeline/registry/shippedModels.ts";
import { extractTimeline } from "../../../lib/timelines/extractTimeline.ts";
import { decodeNotesModel, encodeNotesModel } from "../../../lib/timelines/notesModel.ts";
import { trainNotesModel } from "../../../lib/timelines/trainNotesModel.ts";

const analysers = analysersFor("en");
const createdAt = "2021-06-15";

/** A dated biopsy, a drainage that the sentence after tells of, and an old illness. */
function noteOf(day, drainageIsDated) {
  const text = `She had a biopsy on May ${day}. She then had a drainage.\n\nPAST MEDICAL HISTORY:\nMeasles.`;
  const at = (words) => ({ start: text.indexOf(words), end: text.indexOf(words) + words.length });
  const fact = (word, domain, starts) => ({ kind: "event", ...at(word), docTimeRel: "BEFORE", domain, starts });
  const starts = `2021-05-${day}`;
  const mentions = [
    fact("biopsy", "procedure", starts),
    { kind: "time", ...at(`May ${day}`), class: "DATE" },
    fact("drainage", "procedure", drainageIsDated ? starts : undefined),
    fact("Measles", "condition"),
  ];
  const labels = { mentions, links: [{ source: 1, type: "CONTAINS", target: 0 }] };
  return { name: `note ${day}`, text, language: "en", createdAt, labels };
}

const corpus = (drainageIsDated) => Array.from({ length: 18 }, (_, n) => noteOf(10 + n, drainageIsDated));
const train = (notes, options) => trainNotesModel(notes, analysers, options).model;
const following = train(corpus(true));

function datesBy(model) {
  const note = noteOf(30, false);
  const given = { mentions: note.labels.mentions.map(({ starts, ...mention }) => mention), links: [] };
  const { mentions } = extractTimeline(note, { ...analysers, notes: model }, { given });
  return mentions.filter(({ kind }) => kind === "event").map(({ bestDate }) => bestDate);
}

test("labels teach whether a sentence with no time goes on from the one before", () => {
  expect(datesBy(following)).toEqual(["2021-05-30", "2021-05-30", null]);
  expect(datesBy(train(corpus(false)))).toEqual(["2021-05-30", null, null]);
});

test("the chooser is saved with its model", () => {
  expect(datesBy(decodeNotesModel(encodeNotesModel(following), "saved"))).toEqual(datesBy(following));
});

test("labels without starts leave the base's chooser as it is, or take the shipped one", () => {
  const undated = corpus(true).slice(0, 2);
  for (const { labels } of undated) for (const mention of labels.mentions) delete mention.starts;
  expect(train(undated, { base: following }).dates).toBe(following.dates);
  const saved = encodeNotesModel(train(undated));
  expect(decodeNotesModel(saved, "saved", () => following).dates).toBe(following.dates);
});
