import { expect, test } from "vitest";
import { analyse } from "../../../lib/language/analyse.ts";
import { languageModel } from "../../../lib/pipeline/registry/shippedModels.ts";
import { decodeEventModel, encodeEventModel } from "../../../lib/timelines/events/eventModel.ts";
import { findEvents } from "../../../lib/timelines/events/findEvents.ts";
import {
  decodeEventTraining,
  EVENT_EPOCHS,
  encodeEventTraining,
  eventExamples,
  finishEventTraining,
  startEventTraining,
  trainEventEpoch,
} from "../../../lib/timelines/events/trainEvents.ts";
import { unmark } from "./unmark.ts";

const noteOf = (marked) => {
  const { text, labels } = unmark(marked);
  return { analysed: analyse(text, languageModel("en")), labels };
};
const notes = [
  "The [glorp] sat on a table.",
  "We saw no [snarf-] near the window.",
  "A [wibble] and a chair were there.",
].map(noteOf);
const sections = (model) =>
  Object.entries(encodeEventModel(model)).map(([name, bytes]) => [name, Buffer.from(bytes).toString("hex")]);

function trainEvents(labelled, options) {
  const training = startEventTraining(options);
  const examples = eventExamples(labelled, training);
  while (training.epoch < EVENT_EPOCHS) trainEventEpoch(training, examples);
  return finishEventTraining(training);
}

test("overfits a few notes, and predicts the same after saving and loading", () => {
  const loaded = decodeEventModel(encodeEventModel(trainEvents(notes, { seed: 1 })));
  for (const { analysed, labels } of notes) expect(findEvents(analysed, loaded)).toMatchObject(labels.mentions);
});

test("a run that is checkpointed after every epoch ends in the same bytes", () => {
  let training = startEventTraining({ seed: 1 });
  while (training.epoch < EVENT_EPOCHS) {
    trainEventEpoch(training, eventExamples(notes, training));
    training = decodeEventTraining(encodeEventTraining(training));
  }
  expect(sections(finishEventTraining(training))).toEqual(sections(trainEvents(notes, { seed: 1 })));
});

test("only the layers that the notes label change from the base", () => {
  const base = trainEvents(notes, { seed: 1 });
  const { analysed } = noteOf("No frob today.");
  const labels = { mentions: [{ kind: "event", start: 3, end: 7, polarity: "POS" }], links: [] };
  const before = Object.fromEntries(sections(base));
  const changed = sections(trainEvents([{ analysed, labels }], { base, seed: 1 })).filter(
    ([name, hex]) => hex !== before[name],
  );
  expect(changed.map(([name]) => name)).toEqual(["events.detection", "events.polarity"]);
});
