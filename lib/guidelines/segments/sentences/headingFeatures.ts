import { isAdvising } from "../../outline/force.ts";
import { neighboursOf, type Statement } from "../../outline/outline.ts";
import { holds, is, TRIGGERS } from "../../outline/words.ts";
import { type AddFeature, bucket } from "../featureList.ts";
import { type Context, coreOf, isTerm, thirds } from "./context.ts";

/** A heading is a condition when it names a kind of patient that is narrower than the guideline's own. */
export function addHeading(
  statement: Statement,
  { under, states, allStates, isInTitle, spreadOf }: Context,
  add: AddFeature,
): void {
  const { part } = statement;
  const core = coreOf(statement);
  const terms = core.filter(isTerm);
  const fresh = terms.filter((word) => !isInTitle(word));
  const below = under.get(part) ?? [];
  const statesBelow = new Set(below.flatMap(({ index }) => states[index]!));
  const hasOrders = below.some(isAdvising) || part.items.length > 0;
  const namesPatient = (one: Statement) => holds(coreOf(one), "person", "disease", "state", "comparison");
  const namesCare = (one: Statement) => holds(coreOf(one), "topic", "care", "action");
  const others = neighboursOf(statement).filter((other) => other !== statement);
  add("title", part.isTitle);
  add("asks", statement.words.at(-1)!.lower === "?");
  add(
    "only the subject",
    fresh.every((word) => is(word, "topic", "care", "action")),
  );
  add("orders below", hasOrders, namesPatient(statement));
  add("extent", bucket(below.length));
  add("names", namesPatient(statement), namesCare(statement), holds(core, ...TRIGGERS));
  add("names anew", holds(fresh, "person", "disease", "state"), namesCare(statement), hasOrders);
  add(
    "states below",
    thirds(fresh, ({ stem }) => statesBelow.has(stem)),
    namesCare(statement),
  );
  add(
    "states anywhere",
    thirds(fresh, ({ stem }) => allStates.has(stem)),
  );
  add("repeats title", thirds(terms, isInTitle));
  add("among patients", thirds(others, namesPatient), namesPatient(statement));
  add("among cares", thirds(others, namesCare), namesCare(statement));
  const patients = terms.filter((word) => is(word, "person", "disease", "state") || word.group === "condition");
  const spread = patients.length > 0 ? Math.min(...patients.map((word) => spreadOf(word, part))) : -1;
  add("spread", spread);
  add("spread and care", Math.min(spread, 2), namesCare(statement));
  add("last word", core.at(-1)?.stem);
  add(
    "share of patients",
    thirds(terms, (word) => patients.includes(word)),
  );
  add("joins", holds(core, "and"), namesCare(statement));
  add("before patients", core[core.indexOf(patients[0]!) - 1]?.role, namesCare(statement));
  add("last term", terms.at(-1)?.role, terms[0]?.role);
  for (const { role } of fresh.slice(0, 6)) add("new term", role);
  for (const group of new Set(fresh.map(({ group }) => group))) add("new group", group);
  for (const { cluster } of fresh.slice(0, 6)) add("new cluster", cluster);
}
