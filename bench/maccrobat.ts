// npm run bench:maccrobat -- FOLDER. The share of MACCROBAT's drugs and diseases that the shipped model gives their domain.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { printTable } from "../lib/cli/terminal.ts";
import { shippedNoteModels } from "../lib/pipeline/registry/loadModel.ts";
import { extractTimeline } from "../lib/timelines/extractTimeline.ts";

const DOMAINS = { Medication: "drug", Disease_disorder: "condition" };

const folder = process.argv[2];
if (!folder) throw new Error("Give a folder of MACCROBAT's brat files.");
const models = shippedNoteModels("en");

const entities = readdirSync(folder)
  .filter((name) => name.endsWith(".txt"))
  .flatMap((name) => {
    const text = readFileSync(join(folder, name), "utf8");
    const events = extractTimeline({ text, language: "en" }, models).mentions.filter((each) => each.kind === "event");
    const labels = readFileSync(join(folder, name.replace(/txt$/, "ann")), "utf8");
    return [...labels.matchAll(/^T\d+\t(\w+) (\d+) (?:[\d; ]+ )?(\d+)\t/gm)].map(([, type, start, end]) => ({
      type,
      domains: events
        .filter(({ phrase }) => phrase.start < Number(end) && Number(start) < phrase.end)
        .map(({ domain }) => domain),
    }));
  });

printTable(
  ["Label", "Mentions", "In a phrase of that domain"],
  Object.entries(DOMAINS).map(([label, domain]) => {
    const mentions = entities.filter(({ type }) => type === label);
    const found = mentions.filter(({ domains }) => domains.some((each) => each === domain));
    return [label, mentions.length, (found.length / mentions.length).toFixed(3)];
  }),
);
