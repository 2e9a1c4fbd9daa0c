import { writeFile } from "node:fs/promises";
import { readGuidelineCorpus } from "../../annotations/readCorpus.ts";
import { UsageError } from "../../errors.ts";
import { encodeGuidelinesModel, type GuidelinesModel, printScopeRules } from "../../guidelines/guidelinesModel.ts";
import { CUES, IN_FRAME } from "../../guidelines/scope/cues.ts";
import { unpackCases } from "../../guidelines/scope/cueTable.ts";
import type { LabelledGuideline } from "../../guidelines/scopeTree.ts";
import { trainGuidelinesModel } from "../../guidelines/trainGuidelinesModel.ts";
import type { Language } from "../../language/languages.ts";
import { informationGain } from "../../learning/c45.ts";
import { analysersFor } from "../registry/shippedModels.ts";

export interface TrainGuidelinesOptions {
  out: string;
  /** By default, that of the first corpus. */
  language?: Language;
  seed?: number;
  /** Where to write the tree as a file that can be edited. */
  treeOut?: string;
}

/** Writes the model, and returns each cue's information gain and the tree. */
export async function trainGuidelines(corpora: string[], options: TrainGuidelinesOptions): Promise<string> {
  const guidelines: LabelledGuideline[] = [];
  for (const corpus of corpora) {
    const found = await readGuidelineCorpus(corpus);
    if (found.length === 0) throw new UsageError(`${corpus} holds no guideline with a brat file beside it`);
    guidelines.push(...found);
  }
  if (guidelines.every(({ labels }) => labels.edges.length === 0)) {
    throw new UsageError("The guidelines have no Governs link, so there are no scopes to learn");
  }
  const { language = guidelines[0]!.language, seed } = options;
  const { model } = trainGuidelinesModel(guidelines, analysersFor, { language, seed }) as { model: GuidelinesModel };
  await writeFile(options.out, encodeGuidelinesModel(model));
  const rules = printScopeRules(model);
  if (options.treeOut) await writeFile(options.treeOut, rules);
  return `${printGains(model)}\n\n${rules}`;
}

function printGains({ cueTable }: GuidelinesModel): string {
  const cases = unpackCases(cueTable);
  const gains = CUES.map(({ name }, cue) => ({ name, gain: informationGain(cases, CUES, cue) })).filter(
    ({ name }) => name !== IN_FRAME.name,
  );
  const lines = gains.sort((a, b) => b.gain - a.gain).map(({ name, gain }) => `  ${gain.toFixed(4)}  ${name}`);
  return [`Information gain of each cue, in bits, over ${cases.length} pairs:`, ...lines].join("\n");
}
