// Scope and segment figures on dev and by cross-validation, beside three baselines, and the cost of the largest original.
// Usage: node dist/bench/guidelines.js DATA
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readDocument } from "../lib/documents/readDocument.ts";
import { writeGem } from "../lib/exports/writeGem.ts";
import { extractScopeTree } from "../lib/guidelines/extractScopeTree.ts";
import type { GuidelinesModel } from "../lib/guidelines/guidelinesModel.ts";
import { outlineOf } from "../lib/guidelines/outline/outlineOf.ts";
import type { LabelledGuideline } from "../lib/guidelines/scopeTree.ts";
import { trainOnOutlines } from "../lib/guidelines/trainGuidelinesModel.ts";
import { shippedModel } from "../lib/pipeline/registry/loadModel.ts";
import { analysersFor } from "../lib/pipeline/registry/shippedModels.ts";
import { readGuidelines, readTrainingGuidelines } from "../models/rebuildGuidelines.ts";
import { printComparison, scoreMethods } from "./guidelines/compareMethods.ts";

const FOLDS = 3;

const data = process.argv[2];
if (!data) throw new Error("Name the data folder: npm run bench:guidelines -- DATA");

async function timeLargestOriginal(path: string): Promise<void> {
  const before = process.cpuUsage();
  const document = await readDocument({ format: "pdf", bytes: readFileSync(path) });
  const models = { ...analysersFor("en"), guidelines: shippedModel("guidelines", "en") };
  writeGem(path, document.text, extractScopeTree({ ...document, language: "en" }, models));
  const { user, system } = process.cpuUsage(before);
  const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
  console.log(
    `The largest original, from PDF to GEM: ${((user + system) / 1e6).toFixed(1)} s of CPU, ${megabytes} MB at the peak`,
  );
}

/** For each guideline of guidelines-2 `train`, its fold. A publisher stays in one fold, but for the only French one. */
function foldsOf(guidelines: LabelledGuideline[], sources: string): Map<string, number> {
  const publishers = new Map(sources.split("\n").map((line) => line.split("\t") as [string, string]));
  const groupOf = ({ name, language }: LabelledGuideline) =>
    language === "en" ? publishers.get(name)! : name.slice(0, 14);
  const groups = [...new Set(guidelines.map(groupOf))].sort();
  const folds = new Map(guidelines.map((one) => [one.name, groups.indexOf(groupOf(one)) % FOLDS]));
  for (const [name, publisher] of publishers)
    if (groups.includes(publisher)) folds.set(name, groups.indexOf(publisher) % FOLDS);
  return folds;
}

const outlined = (guidelines: LabelledGuideline[]) =>
  guidelines.map((one) => ({
    name: one.name,
    outline: outlineOf(one, analysersFor(one.language)),
    labels: one.labels,
  }));

await timeLargestOriginal(join(data, "guidelines", "originals", "nih_1998_obesity.pdf"));
const all = outlined(await readTrainingGuidelines(data));
const dev = outlined(await readGuidelines(data, "guidelines-2", "dev"));
printComparison("The shipped model, on dev of guidelines-2", [
  scoreMethods(shippedModel("guidelines", "en"), all, dev),
]);

const train = await readGuidelines(data, "guidelines-2", "train");
const folds = foldsOf(train, readFileSync(join(data, "guidelines-2", "sources.tsv"), "utf8"));
const runs = Array.from({ length: FOLDS }, (_, fold) => {
  // Further excerpts of an original are named NAME.N.
  const training = all.filter(({ name }) => folds.get(name.replace(/\.\d+$/, "")) !== fold);
  const heldOut = all.filter(({ name }) => folds.get(name) === fold);
  const { model } = trainOnOutlines(training, { language: "en" }) as { model: GuidelinesModel };
  return scoreMethods(model, training, heldOut);
});
printComparison(`${FOLDS}-fold cross-validation by publisher, on train of guidelines-2`, runs);
