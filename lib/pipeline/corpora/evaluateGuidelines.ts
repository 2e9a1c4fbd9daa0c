import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { labelStem, readLabelFile } from "../../annotations/labelFiles.ts";
import { readGuidelineCorpus } from "../../annotations/readCorpus.ts";
import { InputError, UsageError } from "../../errors.ts";
import type { GuidelineLabels } from "../../guidelines/scopeTree.ts";
import { countScopes, type GuidelineFigures, type ScopeCounts, scopeFigures } from "../../guidelines/scoreScopes.ts";

/** Scores the brat files in `predicted` against the corpus `gold`. A guideline with no prediction counts as missed. */
export async function evaluateGuidelines(
  gold: string,
  predicted: string,
): Promise<{ figures: GuidelineFigures; report: string }> {
  const guidelines = await readGuidelineCorpus(gold);
  if (guidelines.length === 0) throw new UsageError(`${gold} holds no guideline with a brat file beside it`);
  const files = await readdir(predicted, { recursive: true }).catch(() => {
    throw new UsageError(`There is no folder of predictions at ${predicted}`);
  });
  const paths = new Map(
    files.filter((file) => /\.ann$/i.test(file)).map((file) => [basename(labelStem(file)), join(predicted, file)]),
  );
  const counts: ScopeCounts[] = [];
  for (const { name, text, labels } of guidelines) {
    const path = paths.get(name);
    counts.push(countScopes(labels, path ? await readPrediction(path, text) : { segments: [], edges: [] }));
  }
  const figures = scopeFigures(counts);
  const missing = guidelines.filter(({ name }) => !paths.has(name)).map(({ name }) => `No prediction for ${name}`);
  return { figures, report: [...tableOf(figures), ...missing].join("\n") };
}

async function readPrediction(path: string, text: string): Promise<GuidelineLabels> {
  try {
    return readLabelFile({ path, bytes: await readFile(path) }, text, "guidelines").labels as GuidelineLabels;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

function tableOf({ exact, ...layers }: GuidelineFigures): string[] {
  const row = (name: string, cells: string[]) => name.padEnd(16) + cells.map((cell) => cell.padStart(10)).join("");
  return [
    row("", ["precision", "recall", "F1"]),
    ...Object.entries(layers).map(([name, { precision, recall, f1 }]) =>
      row(
        name,
        [precision, recall, f1].map((score) => score.toFixed(3)),
      ),
    ),
    row("exact", ["", "", exact.toFixed(3)]),
  ];
}
