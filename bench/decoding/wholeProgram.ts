import { groupBy } from "../../lib/collections.ts";
import type { BinaryProgram, Row } from "../../lib/ilp/solve.ts";
import { docTimeDecisions, linkOf, type Problem } from "../../lib/timelines/decoding/problem.ts";
import { DOC_TIME_RELS, type DocTimeRel } from "../../lib/timelines/timeline.ts";

/** The paper's ILP as it is written: equations 6 to 8, and every row of Table 3. */
export function wholeProgram(problem: Problem): BinaryProgram {
  const objective: number[] = [];
  const variables = problem.decisions.map(({ scores }) => scores.map((score) => objective.push(score) - 1));
  const rows: Row[] = variables.map((labels) => ({ terms: labels.map((variable) => [variable, 1]), min: 1, max: 1 }));
  function implies(first: number | undefined, second: number | undefined, conclusion: number | undefined): void {
    if (first === undefined || second === undefined || conclusion === undefined) return;
    rows.push({
      terms: [
        [conclusion, 1],
        [first, -1],
        [second, -1],
      ],
      min: -1,
    });
  }

  const docTimeOf = docTimeDecisions(problem);
  const is = (mention: number, label: DocTimeRel) => variables[docTimeOf[mention]!]?.[DOC_TIME_RELS.indexOf(label)];
  const links = problem.decisions.flatMap((decision, index) =>
    variables[index]!.flatMap((variable, label) => {
      const link = linkOf(decision, label);
      return link ? [{ ...link, variable }] : [];
    }),
  );
  for (const type of ["CONTAINS", "BEFORE"]) {
    const from = groupBy(
      links.filter((link) => link.type === type),
      ({ source }) => source,
    );
    for (const { source: i, target: j, variable } of [...from.values()].flat()) {
      for (const second of from.get(j) ?? []) {
        implies(variable, second.variable, from.get(i)!.find(({ target }) => target === second.target)?.variable);
      }
      implies(variable, is(i, "AFTER"), is(j, "AFTER"));
      if (type === "CONTAINS") implies(variable, is(i, "BEFORE"), is(j, "BEFORE"));
      else implies(variable, is(j, "BEFORE"), is(i, "BEFORE"));
    }
  }
  return { objective, rows };
}
