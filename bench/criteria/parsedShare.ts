import { join } from "node:path";
import { readGuidelineCorpus } from "../../lib/annotations/readCorpus.ts";
import { groupBy } from "../../lib/collections.ts";
import { isParsed, testsIn } from "../../lib/guidelines/criteria/criteria.ts";
import { withCriteria } from "../../lib/guidelines/criteria/withCriteria.ts";
import { scopeTreeFromLabels } from "../../lib/guidelines/scopeTreeFromLabels.ts";
import { LANGUAGES } from "../../lib/language/languages.ts";
import { analysersFor } from "../../lib/pipeline/registry/shippedModels.ts";
import { printTable, share } from "./figures.ts";

/** Of the labelled conditions, those with no `other` test, those with some test that is not, and why the rest have one. */
export async function countParsed(corpus: string): Promise<void> {
  const rows = [];
  for (const language of LANGUAGES) {
    const models = analysersFor(language);
    const conditions = (await readGuidelineCorpus(join(corpus, language, "dev"))).flatMap((guideline) => {
      const tree = withCriteria(guideline.text, scopeTreeFromLabels(guideline, guideline.labels, models), models);
      return tree.segments.flatMap(({ criteria }) => criteria ?? []);
    });
    const tests = conditions.map((criteria) => [...testsIn(criteria).keys()]);
    const partly = tests.filter((own) => own.length === 0 || own.some(({ kind }) => kind !== "other"));
    const reasons = tests.flatMap((own) => own.find((test) => test.kind === "other")?.reason ?? []);
    const commonest = [...groupBy(reasons, (reason) => reason)].sort(([, a], [, b]) => b.length - a.length);
    rows.push([
      language,
      share(conditions.filter(isParsed).length, conditions.length),
      share(partly.length, conditions.length),
      commonest.map(([reason, { length }]) => `${reason} ${length}`).join(", "),
    ]);
  }
  printTable(["Conditions of dev", "Wholly parsed", "At least in part", "First reason for `other`"], rows);
}
