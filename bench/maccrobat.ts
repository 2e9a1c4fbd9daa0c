// npm run bench:maccrobat -- FOLDER. The share of MACCROBAT's drugs, diseases, doses and results that the shipped model finds.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { printTable } from "../lib/cli/terminal.ts";
import type { Span } from "../lib/language/text/layout.ts";
import { shippedNoteModels } from "../lib/pipeline/registry/loadModel.ts";
import type { Domain } from "../lib/terminology/domains.ts";
import { extractTimeline } from "../lib/timelines/extractTimeline.ts";
import { gistOf } from "../lib/timelines/scoring/scoreFacts.ts";
import type { TimelineEvent } from "../lib/timelines/timeline.ts";

interface Entity extends Span {
  type: string;
  words: string;
  events: TimelineEvent[];
}

const overlap = (a: Span, b: Span) => a.start < b.end && b.start < a.end;

const isInPhrase = (domain: Domain) => (entity: Entity) =>
  entity.events.some((event) => event.domain === domain && overlap(event.phrase, entity));

const isAmount = (entity: Entity) =>
  entity.events.some(
    ({ amount, sentence }) => amount && overlap(sentence, entity) && gistOf(amount) === gistOf(entity.words),
  );

const hasFigure = ({ words }: Entity) => /\d/.test(words);

const MEASURES: [name: string, counts: (entity: Entity) => boolean, isFound: (entity: Entity) => boolean][] = [
  ["Drugs", ({ type }) => type === "Medication", isInPhrase("drug")],
  ["Diseases", ({ type }) => type === "Disease_disorder", isInPhrase("condition")],
  ["Doses", ({ type }) => type === "Dosage", isAmount],
  ["Results with a figure", (entity) => entity.type === "Lab_value" && hasFigure(entity), isAmount],
  ["Results in words", (entity) => entity.type === "Lab_value" && !hasFigure(entity), isAmount],
];

const folder = process.argv[2];
if (!folder) throw new Error("Give a folder of MACCROBAT's brat files.");
const models = shippedNoteModels("en");

const entities = readdirSync(folder)
  .filter((name) => name.endsWith(".txt"))
  .flatMap((name): Entity[] => {
    const text = readFileSync(join(folder, name), "utf8");
    const events = extractTimeline({ text, language: "en" }, models).mentions.filter((each) => each.kind === "event");
    const labels = readFileSync(join(folder, name.replace(/txt$/, "ann")), "utf8");
    return [...labels.matchAll(/^T\d+\t(\w+) (\d+) (?:[\d; ]+ )?(\d+)\t(.*)/gm)].map(([, type, start, end, words]) => ({
      type: type!,
      start: Number(start),
      end: Number(end),
      words: words!,
      events,
    }));
  });

printTable(
  ["Labelled", "Mentions", "Found"],
  MEASURES.map(([name, counts, isFound]) => {
    const mentions = entities.filter(counts);
    return [name, mentions.length, (mentions.filter(isFound).length / mentions.length).toFixed(3)];
  }),
);
