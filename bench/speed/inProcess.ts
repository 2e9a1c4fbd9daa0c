import model from "wink-eng-lite-web-model";
import winkNLP from "wink-nlp";
import { slices } from "../../lib/collections.ts";
import { plainTextBlocks } from "../../lib/documents/formats/plainText.ts";
import { shippedNoteModels } from "../../lib/pipeline/registry/loadModel.ts";
import { extractTimeline } from "../../lib/timelines/extractTimeline.ts";
import { compareDecoding } from "../decoding/compareDecoding.ts";
import { countWords, NOTE_DATE } from "./corpus.ts";
import type { Row } from "./rows.ts";

const models = shippedNoteModels("en");
const wink = winkNLP(model, ["sbd", "pos"]);

const timeline = (text: string) =>
  extractTimeline({ text, blocks: plainTextBlocks(text), language: "en", createdAt: NOTE_DATE }, models);

function splitAndTag(text: string): void {
  const document = wink.readDoc(text);
  document.sentences().length();
  document.tokens().out(wink.its.pos);
}

/** Processor time, helper threads included, so that a second core does not flatter it. */
function seconds(work: () => void): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

export function againstYardstick(texts: string[]): Row[] {
  for (const text of texts.slice(0, 1000)) {
    timeline(text);
    splitAndTag(text);
  }
  let [ours, theirs, optimal] = [0, 0, 0];
  // In turns, so that a change in the machine's load falls on both.
  for (const slice of slices(texts, 50)) {
    theirs += seconds(() => slice.forEach(splitAndTag));
    ours += seconds(() => {
      for (const text of slice) optimal += Number(timeline(text).optimal);
    });
  }
  const words = texts.reduce((sum, text) => sum + countWords(text), 0);
  const rate = (time: number) => Math.round(words / time).toLocaleString("en");
  return [
    [
      "Raw text to dated facts, against wink-nlp",
      ours / theirs,
      "<= 12",
      `${rate(ours)} and ${rate(theirs)} words/s; ${((400_000 * ours) / words).toFixed(1)} ms for 400 words`,
    ],
    ["Notes proved optimal, %", (100 * optimal) / texts.length, ">= 99.5", `${optimal} of ${texts.length}`],
  ];
}

/** The whole ILP is slow, so it gets a sample of about this size. */
const DECODED_WORDS = 25_000;

export function againstWholeIlp(texts: string[]): Row[] {
  const distinct = [...new Set(texts)];
  const step = Math.ceil(distinct.reduce((sum, text) => sum + countWords(text), 0) / DECODED_WORDS);
  const { notes, ratio, sameObjective, unfinished } = compareDecoding(
    distinct.filter((_, index) => index % step === 0),
  );
  const detail = `${notes} notes, ${sameObjective ? "same" : "ANOTHER"} objective, ${unfinished} whole ILPs unfinished`;
  return [["The whole ILP's time against the decoder's", ratio, ">= 20", detail]];
}

const SHORT_NOTE_WORDS = 2000;

/** The long note is the ten short ones joined, so both sides hold the same words. */
export function longerNotes(texts: string[]): Row[] {
  const parts: string[][] = [[]];
  for (const text of texts) {
    if (countWords(parts.at(-1)!.join(" ")) >= SHORT_NOTE_WORDS && parts.push([]) > 10) break;
    parts.at(-1)!.push(text);
  }
  const shapes = { "A note ten times as long": "\n\n", "The same with no paragraph breaks": " " };
  return Object.entries(shapes).map(([name, separator]) => {
    const shape = (text: string) => (separator === " " ? text.replace(/\s+/g, " ") : text);
    const short = parts.slice(0, 10).map((part) => shape(part.join(separator)));
    const long = short.join(separator);
    const best = (work: () => void) => Math.min(seconds(work), seconds(work), seconds(work));
    const ratio = best(() => timeline(long)) / (best(() => short.forEach(timeline)) / 10);
    return [name, ratio, "<= 12", `${countWords(long).toLocaleString("en")} words`];
  });
}
