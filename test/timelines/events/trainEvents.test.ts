import { expect, test } from "vitest";
import { encodeWeights } from "../../../lib/learning/weightsFile.ts";
import { shippedNoteModels } from "../../../lib/pipeline/registry/loadModel.ts";
import { analyseNote } from "../../../lib/timelines/analyseNote.ts";
import { findEvents } from "../../../lib/timelines/events/findEvents.ts";
import {
  decodeEventTraining,
  EVENT_EPOCHS,
  encodeEventTraining,
  eventExamples,
  finishEventTraining,
  startEventTraining,
  trainEventEpoch,
  untrainedEvents,
} from "../../../lib/timelines/events/trainEvents.ts";
import { unmark } from "./unmark.ts";

const models = shippedNoteModels("en");
const shipped = models.notes.events;
const untrained = untrainedEvents(models.language.clusters);

const noteOf = (marked) => {
  const { text, labels } = unmark(marked);
  return { analysed: analyseNote({ text, language: "en" }, models, { features: "wide" }), labels };
};
const notes = [
  "The [glorp] sat on a table.",
  "We saw no [snarf-] near the window.",
  "A [wibble] and a chair were there.",
].map(noteOf);
const bytesOf = (model) =>
  Object.entries(model).map(([layer, { weights }]) => [layer, Buffer.from(encodeWeights(weights)).toString("hex")]);

function trainEvents(labelled, base = untrained) {
  const training = startEventTraining(base, 1);
  const examples = eventExamples(labelled, base);
  while (training.epoch < EVENT_EPOCHS) trainEventEpoch(training, examples);
  return finishEventTraining(training, base);
}

test("overfits a few notes", () => {
  const model = trainEvents(notes);
  for (const { analysed, labels } of notes) expect(findEvents(analysed, model)).toMatchObject(labels.mentions);
});

test("a run that is checkpointed after every epoch ends in the same bytes", () => {
  let training = startEventTraining(untrained, 1);
  while (training.epoch < EVENT_EPOCHS) {
    trainEventEpoch(training, eventExamples(notes, untrained));
    training = decodeEventTraining(encodeEventTraining(training));
  }
  expect(bytesOf(finishEventTraining(training, untrained))).toEqual(bytesOf(trainEvents(notes)));
});

test("only the layers that the notes label change from the base", () => {
  const base = trainEvents(notes);
  const { analysed } = noteOf("No frob today.");
  const labels = { mentions: [{ kind: "event", start: 3, end: 7, polarity: "POS" }], links: [] };
  const model = trainEvents([{ analysed, labels }], base);
  expect(Object.keys(model).filter((layer) => model[layer] !== base[layer])).toEqual(["detection", "polarity"]);
});

const SEEN = ["fever", "cough", "rash", "nausea", "headache", "dizziness", "asthma", "edema", "gout", "anemia"];

test.for([
  ["polarity", "NEG", "Nix", (word) => `Nix [${word}-] on waking.`],
  ["polarity", "NEG", "zilch", (word) => `She has [${word}-] zilch.`],
  ["modality", "HEDGED", "mayhap", (word) => `He has mayhap a [${word}?].`],
  ["subject", "OTHER", "bubbe", (word) => `Her bubbe has [${word}@].`],
])("labels teach the shipped model a new cue: %s %s from %j", ([property, value, cue, marked]) => {
  const plain = (word) => `She has a [${word}]. Mild [${word}] on waking.`;
  const taught = trainEvents(SEEN.flatMap((word) => [marked(word), plain(word)]).map(noteOf), shipped);
  const read = (text, model) => {
    const { analysed, labels } = noteOf(text);
    const [event] = findEvents(analysed, model, [{ ...labels.mentions[0], [property]: undefined }]);
    return { value: event[property], cue: event.cue && analysed.text.slice(event.cue.start, event.cue.end) };
  };
  expect(read(marked("jaundice"), shipped).value).not.toBe(value);
  expect(read(marked("jaundice"), taught)).toEqual({ value, cue });
  expect(read(plain("jaundice"), taught)).toEqual({ value: read(plain("jaundice"), shipped).value, cue: undefined });
});

test("labels overrule a rule, and leave the other rules standing", () => {
  const taught = trainEvents(
    SEEN.flatMap((word) => [`Risk of [${word}] reviewed.`, `Call if [${word}^] occurs.`]).map(noteOf),
    shipped,
  );
  const modalityIn = (text, model) =>
    findEvents(noteOf(text).analysed, model).find(({ domain }) => domain === "condition").modality;
  expect(modalityIn("Risk of stroke reviewed.", shipped)).toBe("HYPOTHETICAL");
  expect(modalityIn("Risk of stroke reviewed.", taught)).toBe("ACTUAL");
  expect(modalityIn("Possible stroke.", taught)).toBe("HEDGED");
});

test("labels teach a domain, and a missing one means no fact only in a note that has some", () => {
  const withDomains = (text, ...domains) => {
    const note = noteOf(text);
    for (const [n, domain] of domains.entries()) if (domain) note.labels.mentions[n].domain = domain;
    return note;
  };
  const text = (word) => `She had a [zorbing] for her [${word}]. The [biopsy] followed.`;
  const domainsIn = (model) => {
    const { analysed, labels } = noteOf(text("jaundice"));
    return findEvents(analysed, model, labels.mentions).map(({ domain }) => domain);
  };
  const labelled = SEEN.map((word) => withDomains(text(word), "habit", "condition", undefined));
  expect(domainsIn(trainEvents(labelled, shipped))).toEqual(["habit", "condition", undefined]);
  const unlabelled = SEEN.map((word) => noteOf(text(word)));
  expect(domainsIn(trainEvents(unlabelled, shipped)).slice(1)).toEqual(["condition", "procedure"]);
});
