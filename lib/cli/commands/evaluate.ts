import { type Command, Option } from "commander";
import { UsageError } from "../../errors.ts";
import { FACT_MEASURES, type FactScores } from "../../timelines/scoring/scoreFacts.ts";
import { MEASURES } from "../../timelines/scoring/scoreNote.ts";
import { kindOption } from "../globalOptions.ts";
import { plural, print, printTable, warn } from "../terminal.ts";

interface Flags {
  kind: "notes" | "guidelines";
  format: "table" | "json";
  questions?: string;
}

const MOST_NAMED = 5;

export function addEvaluateCommand(program: Command): void {
  program
    .command("evaluate")
    .description("score the output of predict against gold labels; for notes, as Clinical TempEval does")
    .argument("<gold>")
    .argument("[predicted]", "without it, the facts that the shipped models find in the gold texts are scored")
    .option("--questions <file>", "cohort questions to score, for notes whose facts are labelled")
    .addOption(kindOption("what the documents are", ["notes", "guidelines"]).default("notes"))
    .addOption(new Option("--format <format>", "of the figures").choices(["table", "json"]).default("table"))
    .action(evaluate);
}

async function evaluate(gold: string, predicted: string | undefined, flags: Flags): Promise<void> {
  const { kind, format } = flags;
  if (kind === "guidelines") {
    if (!predicted) throw new UsageError("Give the folder that predict wrote, after the gold one.");
    const { evaluateGuidelines } = await import("../../pipeline/corpora/evaluateGuidelines.ts");
    const { figures, report } = await evaluateGuidelines(gold, predicted);
    print(format === "json" ? JSON.stringify(figures, null, 2) : report);
    return;
  }

  const factScoring = () => import("../../pipeline/corpora/evaluateFacts.ts");
  const questions = flags.questions ? await (await factScoring()).readQuestions(flags.questions) : [];
  if (!predicted) {
    const facts = await (await factScoring()).evaluateFacts(gold, undefined, questions);
    if (format === "json") print(JSON.stringify({ facts }, null, 2));
    else printFacts(facts);
    return;
  }

  const { evaluateNotes } = await import("../../pipeline/corpora/evaluateNotes.ts");
  const { figures, missing, extra } = await evaluateNotes(gold, predicted, questions);
  warnOf(missing, "with no prediction, scored as empty");
  warnOf(extra, "with no gold labels, left out");
  if (format === "json") {
    print(JSON.stringify(figures, null, 2));
    return;
  }
  const rows = MEASURES.filter(
    (measure) => figures[measure].gold > 0 || (measure.includes(":") && figures[measure].predicted > 0),
  ).map((measure) => {
    const { gold, predicted, correct, found, precision, recall, f1 } = figures[measure];
    return [measure, gold, predicted, correct, found, ...[precision, recall, f1].map((share) => share.toFixed(3))];
  });
  printTable(["measure", "gold", "predicted", "correct", "found", "precision", "recall", "f1"], rows);
  print(`\n${plural(figures.notes, "note")}. DocTimeRel macro-F1: ${figures.docTimeRelMacroF1.toFixed(3)}.`);
  if (!figures.facts) return;
  print("");
  printFacts(figures.facts);
}

function printFacts(facts: FactScores): void {
  const rows = FACT_MEASURES.flatMap((measure) => {
    const score = facts[measure];
    return score ? [[measure, score.count, score.of, score.share.toFixed(3)]] : [];
  });
  printTable(["measure", "count", "of", "share"], rows);
}

function warnOf(names: string[], what: string): void {
  if (names.length === 0) return;
  const more = names.length > MOST_NAMED ? " and more" : "";
  warn(`warning: ${plural(names.length, "note")} ${what}: ${names.slice(0, MOST_NAMED).join(", ")}${more}`);
}
