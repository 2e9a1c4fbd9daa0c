import { html } from "hono/html";
import { type Assertion, type Standing, standingOf } from "../../timelines/assertions/standing.ts";
import type { Html } from "../page.ts";

const WORDS: Record<Standing, string> = {
  happened: "happened",
  suspected: "suspected",
  planned: "planned",
  denied: "denied",
  others: "someone else’s",
  supposed: "conditional",
};

const TAGS = Object.fromEntries(
  Object.entries(WORDS).map(([standing, words]) => [standing, html` <span class="tag ${standing}">${words}</span>`]),
) as Record<Standing, Html>;

/** Every way in which it falls short of having happened, so that a row is not misread when its heading is out of view. */
export function standingTags(assertion: Assertion): Html[] {
  const standings = new Set([standingOf(assertion)]);
  if (assertion.polarity === "NEG") standings.add("denied");
  if (assertion.modality === "HEDGED") standings.add("suspected");
  const tags = [...standings].filter((standing) => standing !== "happened").map((standing) => TAGS[standing]);
  return assertion.planned && standingOf(assertion) === "denied" ? [...tags, FUTURE] : tags;
}

const FUTURE = html` <span class="tag planned">future</span>`;
export const CONFLICT = html` <span class="tag failed">dates conflict</span>`;
