// Scope and segment figures on dev and by cross-validation, beside two baselines, and the cost of the largest original.
// Usage: node dist/bench/guidelines.js DATA
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readDocument } from "../lib/documents/readDocument.ts";
import { writeGem } from "../lib/exports/writeGem.ts";
import { extractScopeTree, scopeTreeOf } from "../lib/guidelines/extractScopeTree.ts";
import { decodeGuidelinesModel, type GuidelinesModel } from "../lib/guidelines/guidelinesModel.ts";
import { outlineOf } from "../lib/guidelines/outline/outline.ts";
import type { GuidelineLabels, LabelledGuideline } from "../lib/guidelines/scopeTree.ts";
import { countScopes, type ScopeCounts, scopeFigures } from "../lib/guidelines/scoreScopes.ts";
import { type LabelledOutline, trainOnOutlines } from "../lib/guidelines/trainGuidelinesModel.ts";
import { LANGUAGES } from "../lib/language/languages.ts";
import { languageModel, shippedModelBytes } from "../lib/pipeline/registry/shippedModels.ts";
import { readFictitiousGuidelines, readGuidelines } from "../models/rebuildGuidelines.ts";
import { sameSentenceEdges, trainPaperMethod } from "./guidelines/baselines.ts";

const FOLDS = 5;
const FROM_TEXT = "Chronoscope, from text";

const data = process.argv[2];
if (!data) throw new Error("Name the data folder: npm run bench:guidelines -- DATA");

async function timeLargestOriginal(path: string): Promise<void> {
  const before = process.cpuUsage();
  const document = await readDocument({ format: "pdf", bytes: readFileSync(path) });
  const models = {
    language: languageModel("en"),
    guidelines: decodeGuidelinesModel(shippedModelBytes("guidelines", "en"), "en"),
  };
  writeGem(path, document.text, extractScopeTree({ ...document, language: "en" }, models));
  const { user, system } = process.cpuUsage(before);
  const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
  console.log(
    `The largest original, from PDF to GEM: ${((user + system) / 1e6).toFixed(1)} s of CPU, ${megabytes} MB at the peak`,
  );
}

const outlined = (guidelines: LabelledGuideline[]): LabelledOutline[] =>
  guidelines.map((one) => ({ outline: outlineOf(one, languageModel(one.language)), labels: one.labels }));

function score(training: LabelledOutline[], heldOut: LabelledOutline[], fictitious: LabelledOutline[]) {
  const { model } = trainOnOutlines([...training, ...fictitious], { language: "en" }) as { model: GuidelinesModel };
  return LANGUAGES.flatMap((language) => {
    const isOwn = ({ outline }: LabelledOutline) => outline.language === language;
    const paperEdges = trainPaperMethod(training.filter(isOwn));
    const methods: Record<string, (document: LabelledOutline) => GuidelineLabels> = {
      "Same sentence": (document) => ({ ...document.labels, edges: sameSentenceEdges(document) }),
      "The paper's method": (document) => ({ ...document.labels, edges: paperEdges(document) }),
      "Chronoscope, segments given": ({ outline, labels }) => scopeTreeOf(outline, model, labels.segments),
      [FROM_TEXT]: ({ outline }) => scopeTreeOf(outline, model),
    };
    return Object.entries(methods).map(([method, predict]) => ({
      language,
      method,
      counts: heldOut.filter(isOwn).map((document) => countScopes(document.labels, predict(document))),
    }));
  });
}

function print(title: string, runs: { language: string; method: string; counts: ScopeCounts[] }[][]): void {
  const rounded = (figure: number) => Number(figure.toFixed(3));
  const rows = runs[0]!.map(({ language, method }, row) => {
    const { conditions, recommendations, links, exact } = scopeFigures(runs.flatMap((run) => run[row]!.counts));
    const segments = method === FROM_TEXT && {
      conditions: rounded(conditions.f1),
      recommendations: rounded(recommendations.f1),
    };
    return {
      language,
      method,
      links: rounded(links.f1),
      exact: rounded(exact),
      recognised: rounded(links.recall),
      ...segments,
    };
  });
  console.log(title);
  console.table(rows);
}

await timeLargestOriginal(join(data, "guidelines", "originals", "nih_1998_obesity.pdf"));
const train = outlined(await readGuidelines(data, "train"));
const dev = outlined(await readGuidelines(data, "dev"));
const fictitious = outlined(await readFictitiousGuidelines());
print("On dev, trained on train", [score(train, dev, fictitious)]);

const all = [...train, ...dev];
const inFold = (fold: number, wanted: boolean) => all.filter((_, at) => (at % FOLDS === fold) === wanted);
const folds = Array.from({ length: FOLDS }, (_, fold) => score(inFold(fold, false), inFold(fold, true), fictitious));
print(`${FOLDS}-fold cross-validation by document, on train and dev`, folds);
