import { expect, test } from "vitest";
import { outlineOf } from "../../lib/guidelines/outline/outlineOf.ts";
import { mendSpans } from "../../lib/guidelines/segments/spans/mendSpans.ts";
import { marked, modelsFor } from "./guidelineFixtures.ts";

/** The marks are what a tagger might have said. Gives the conditions, then the recommendations. */
function mended(source) {
  const { guideline, segments } = marked(source);
  const [statement] = outlineOf(guideline, modelsFor("en")).statements;
  return mendSpans(statement, segments).map(({ start, end }) => guideline.text.slice(start, end));
}

test.each([
  ["[Offer a splint] {to people who are} in pain.", ["to people who are in pain", "Offer a splint"]],
  [
    "{If a child} [is to have surgery, check the clotting time].",
    ["If a child is to have surgery", "check the clotting time"],
  ],
  [
    "[We recommend that {patients with gout receive a scan} every year].",
    ["patients with gout", "We recommend that patients with gout receive a scan every year"],
  ],
  [
    "[The panel recommends] {if the wound is deep} [a suture be placed].",
    ["if the wound is deep", "The panel recommends if the wound is deep a suture be placed"],
  ],
  ["{In particular}, [avoid codeine].", ["avoid codeine"]],
  ["[Record the weight] {for all patients}.", ["Record the weight"]],
  ["{While there are many scales}, [use the shortest].", ["use the shortest"]],
  ["## Screening for {diabetic retinopathy}", []],
  ["## {Choice of drug based on depression subtypes}", []],
  ["## Screening {in pregnant women}", ["in pregnant women"]],
  ["## Treatment of {diabetic retinopathy}", ["diabetic retinopathy"]],
])("%s", (source, expected) => {
  expect(mended(source)).toEqual(expected);
});
