/** The features by which a sentence is judged to give advice, to hold only conditions, or neither. */
import { isAdvising, isInjunctive } from "../../outline/force.ts";
import {
  firstSentences,
  itemsOf,
  leadOf,
  leadsIn,
  neighboursOf,
  type Outline,
  type Statement,
} from "../../outline/outline.ts";
import { holds } from "../../outline/words.ts";
import { type AddFeature, bucket, featureList } from "../featureList.ts";
import { layoutOf } from "../leadIns.ts";
import { type Context, contextOf, coreOf, moodOf, thirds } from "./context.ts";
import { addHeading } from "./headingFeatures.ts";
import { addList } from "./listFeatures.ts";
import { addWords } from "./wordFeatures.ts";

export function sentenceFeatures(outline: Outline): (statement: Statement) => Int32Array {
  const context = contextOf(outline);
  return (statement) =>
    featureList((add) => {
      const kind = layoutOf(statement);
      const mood = moodOf(statement);
      const family =
        kind === "heading"
          ? kind
          : leadsIn(statement)
            ? "lead-in"
            : kind === "listed" && mood !== "order"
              ? kind
              : mood;
      const inFamily: AddFeature = (name, a, b, c) => add(name, family, a, b, c);
      inFamily("layout", kind, mood);
      inFamily("language", outline.language, statement.force);
      add("matter", statement.part.matter);
      inFamily("matter in family", statement.part.matter);
      addWords(statement, add, inFamily);
      addNeighbourhood(statement, context, inFamily);
      if (kind === "heading" || family === "lead-in" || family === "phrase") addHeading(statement, context, inFamily);
      if (kind === "listed")
        addList(leadOf(statement.part)!, neighboursOf(statement), (name, a, b) =>
          add(name, "item", mood === "order", a, b),
        );
      if (leadsIn(statement))
        addList(statement, firstSentences(itemsOf(statement).slice(0, 12)), (name, a, b) =>
          add(name, "lead-in", isAdvising(statement), a, b),
        );
    });
}

function addNeighbourhood({ part, index }: Statement, { statements, graded }: Context, add: AddFeature): void {
  const around = (reach: number) =>
    statements.slice(Math.max(0, index - reach), index + reach + 1).filter((one) => one.index !== index);
  const [previous, next] = [statements[index - 1], statements[index + 1]];
  const isMarked = (one: Statement) => one.part.numbered || graded[one.index]!;
  add("graded", graded[index]);
  add("graded next", graded[index + 1], next?.part === part, next && moodOf(next));
  add("numbered", part.numbered, previous?.part === part);
  add(
    "marked among marked",
    isMarked(statements[index]!),
    thirds(
      around(12).filter(({ force }) => isInjunctive(force)),
      isMarked,
    ),
  );
  add("previous", previous && moodOf(previous), previous?.part === part, previous?.part.block.kind);
  add("next", next && moodOf(next), next?.part === part);
  add(
    "orders near",
    thirds(around(4), ({ force }) => isInjunctive(force)),
  );
  add(
    "evidence near",
    thirds(around(4), (one) => holds(coreOf(one), "evidence")),
  );
  add("paragraph", bucket(part.statements.length), part.block.kind);
  add("emphasis", part.block.emphasis.find(({ start }) => start <= statements[index]!.start + 2)?.style);
  const heading = part.heading?.statements[0];
  for (const role of new Set(heading?.words.slice(0, 8).map(({ role }) => role))) add("under heading", role);
  add("under word", heading?.words[0]?.stem);
  add("under last word", heading?.words[heading.coreEnd - 1]?.stem);
  add(
    "among orders",
    thirds(neighboursOf(statements[index]!), ({ force }) => isInjunctive(force)),
  );
  add(
    "among graded",
    thirds(neighboursOf(statements[index]!), (one) => graded[one.index]!),
  );
}
