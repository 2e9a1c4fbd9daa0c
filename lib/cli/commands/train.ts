import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "../../errors.ts";
import { LANGUAGES, type Language } from "../../language/languages.ts";
import {
  CLOSURES,
  GLOBAL_FEATURES,
  NEGATIVES,
  PAPER_SETTINGS,
  type Settings,
} from "../../timelines/relations/settings.ts";
import { kindOption } from "../globalOptions.ts";
import { print, printable, warn } from "../terminal.ts";
import { constraintsOption, listOption } from "./decodingOptions.ts";

interface Flags extends Partial<Settings> {
  out: string;
  kind: "notes" | "guidelines";
  language?: Language;
  treeOut?: string;
  base?: string;
  paper?: boolean;
  disjoint?: boolean;
}

function numberOption(flags: string, description: string, least: number, most: number): Option {
  return new Option(flags, description).argParser((value) => {
    if (/^-?\d+$/.test(value) && least <= Number(value) && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  });
}

export function addTrainCommand(program: Command): void {
  program
    .command("train")
    .description("learn a model from folders of labelled documents")
    .argument("<corpus...>")
    .requiredOption("--out <file>", "where to write the model")
    .addOption(kindOption("what the documents are", ["notes", "guidelines"]).default("notes"))
    .addOption(new Option("--language <code>", "of the model (default: that of the corpus)").choices(LANGUAGES))
    .addOption(numberOption("--seed <n>", "of the order in which examples are seen", 0, 2 ** 31 - 1))
    .optionsGroup("For guidelines:")
    .option("--tree-out <file>", "also write the decision tree, as a file that can be edited")
    .optionsGroup("For notes (docs/method.md gives the defaults):")
    .addOption(new Option("--base <file>", "a model to go on from").conflicts("paper"))
    .option("--paper", "the paper's tokens, candidates, features and settings; the options below change them")
    .addOption(numberOption("--local-iterations <n>", "passes of the local perceptrons that come first", 0, 1000))
    .addOption(numberOption("--iterations <n>", "passes of the structured perceptron", 0, 1000))
    .addOption(numberOption("--runs <n>", "runs to average", 1, 100))
    .addOption(new Option("--negatives <how>", "which unlinked pairs to learn from").choices(NEGATIVES))
    .addOption(new Option("--closure <how>", "what to do with links that follow from the labels").choices(CLOSURES))
    .option("--disjoint", "learn DocTimeRel and links apart")
    .addOption(listOption("--global-features <list>", "features of several labels", GLOBAL_FEATURES))
    .addOption(constraintsOption("the paper's constraints to apply in prediction"))
    .option("--constrained-training", "apply them in training too")
    .addOption(numberOption("--margin <n>", "by how much a right label must win", 0, 10_000))
    .addOption(numberOption("--link-bias <n>", "more gives more links, and less precise ones", -10_000, 10_000))
    .action(train);
}

async function train(corpora: string[], flags: Flags): Promise<void> {
  const { out, kind, language, seed, treeOut, ...forNotes } = flags;
  // Before training, which can take minutes.
  for (const file of treeOut ? [out, treeOut] : [out]) {
    if (!existsSync(dirname(file))) throw new UsageError(`There is no folder ${dirname(file)} to write in.`);
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
      throw new UsageError(`${file} is a folder: name a file.`);
  }

  if (kind === "guidelines") {
    if (Object.keys(forNotes).length > 0)
      throw new UsageError("Guidelines take only --language, --seed and --tree-out.");
    const { trainGuidelines } = await import("../../pipeline/corpora/trainGuidelines.ts");
    print(await trainGuidelines(corpora, { out, language, seed, treeOut }));
    return;
  }

  if (treeOut) throw new UsageError("--tree-out is for --kind guidelines.");
  const { base, paper, disjoint, ...chosen } = forNotes;
  const settings = {
    ...(paper && PAPER_SETTINGS),
    ...chosen,
    ...(disjoint && { joint: false }),
    ...(seed !== undefined && { seed }),
  };
  const { trainNotes } = await import("../../pipeline/corpora/trainNotes.ts");
  const onPass = (done: number, total: number) => {
    if (done % 10 === 0 || done === total) warn(`pass ${done} of ${total}`);
  };
  print(printable(await trainNotes(corpora, { out, language, base, settings, onPass })));
}
