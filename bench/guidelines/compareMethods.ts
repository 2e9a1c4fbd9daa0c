import { scopeTreeOf } from "../../lib/guidelines/extractScopeTree.ts";
import { type GuidelinesModel, withEditedTree } from "../../lib/guidelines/guidelinesModel.ts";
import type { GuidelineLabels } from "../../lib/guidelines/scopeTree.ts";
import { countScopes, type ScopeCounts, scopeFigures } from "../../lib/guidelines/scoreScopes.ts";
import type { LabelledOutline } from "../../lib/guidelines/trainGuidelinesModel.ts";
import { LANGUAGES } from "../../lib/language/languages.ts";
import { sameSentenceEdges, trainPaperMethod } from "./baselines.ts";

const FROM_TEXT = "The tree, from text";

type Run = { language: string; method: string; counts: ScopeCounts[] }[];

export function scoreMethods(model: GuidelinesModel, training: LabelledOutline[], heldOut: LabelledOutline[]): Run {
  const rule = withEditedTree(model, "in_frame = yes: governs\nin_frame = no: does not govern", "The rule");
  return LANGUAGES.flatMap((language) => {
    const isOwn = ({ outline }: LabelledOutline) => outline.language === language;
    const paperEdges = trainPaperMethod(training.filter(isOwn));
    const methods: Record<string, (document: LabelledOutline) => GuidelineLabels> = {
      "Same sentence": (document) => ({ ...document.labels, edges: sameSentenceEdges(document) }),
      "The paper's method": (document) => ({ ...document.labels, edges: paperEdges(document) }),
      "The rule alone": ({ outline, labels }) => scopeTreeOf(outline, rule, labels.segments),
      "The tree": ({ outline, labels }) => scopeTreeOf(outline, model, labels.segments),
      [FROM_TEXT]: ({ outline }) => scopeTreeOf(outline, model),
    };
    return Object.entries(methods).map(([method, predict]) => ({
      language,
      method,
      counts: heldOut.filter(isOwn).map((document) => countScopes(document.labels, predict(document))),
    }));
  });
}

export function printComparison(title: string, runs: Run[]): void {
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
