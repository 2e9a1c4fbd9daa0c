import { isFiniteVerb } from "../../outline/force.ts";
import type { Statement } from "../../outline/outline.ts";
import { is, TRIGGERS } from "../../outline/words.ts";
import { type AddFeature, bucket } from "../featureList.ts";
import { topicOf } from "../gaps.ts";
import { gistOf, labelOf } from "../leadIns.ts";
import { coreOf, isTerm } from "./context.ts";

export function addWords(statement: Statement, add: AddFeature, inFamily: AddFeature): void {
  const { words, forces, force } = statement;
  const core = coreOf(statement);
  const key = forces.indexOf(force);
  const root = core.find(({ relation }) => relation === "root");
  const subject = core.find(({ relation }) => relation === "nsubj");
  add("force", force);
  inFamily("force in family", force);
  for (const one of new Set(forces)) inFamily("any force", one);
  if (force !== "none") {
    add("key", words[key]!.lower);
    add("key and next", force, words[key + 1]?.lower, words[key + 2]?.lower);
    add("key and previous", force, words[key - 1]?.lower);
    const verb = words.slice(key + 1, key + 6).find(({ tag }) => tag === "VERB");
    add("key verb", force, verb?.stem);
    add("key verb role", force, verb?.role, subject?.role);
  }
  inFamily("first word", core[0]?.lower);
  inFamily("first role", core[0]?.role);
  inFamily("first roles", core[0]?.role, core[1]?.role);
  inFamily("first tag", core[0]?.tag, core[0]?.form, /^\p{Lu}/u.test(words[0]!.text));
  inFamily("first term", core.find(isTerm)?.role);
  inFamily("first group", core.find(({ group }) => group)?.group);
  inFamily("first cluster", core.find(isTerm)?.cluster);
  inFamily("topic", topicOf(words.slice(0, 10)));
  inFamily("root", root?.stem);
  inFamily("root role", root?.role, root?.form);
  inFamily("root cluster", root?.cluster);
  inFamily("subject", subject?.stem);
  inFamily("subject role", subject?.role);
  const label = labelOf(statement);
  const rest = core.slice(label.length + 1);
  if (label.length > 0) {
    add("label", gistOf(label), gistOf(rest.slice(0, 4)), rest.some(isFiniteVerb));
    add("label word", label[0]!.stem);
    add("after label", rest[0]?.role, gistOf(label));
  }
  const main = is(core[0], ...TRIGGERS)
    ? core.slice(core.findIndex(({ lower }) => lower === "," || lower === ":") + 1)
    : label.length > 0
      ? rest
      : core;
  inFamily("main opens", main[0]?.role, main[0]?.form, main === core);
  inFamily("main ending", main[0]?.lower.slice(-3));
  inFamily("main gist", gistOf(main.slice(0, 4)), main === core);
  inFamily(
    "dose",
    core.some((word, at) => word.tag === "NUM" && is(core[at + 1], "measure", "care")),
    core.some(({ group }) => group === "drug"),
  );
  inFamily(
    "passive",
    core.some(
      (word, at) =>
        word.form === "participle" &&
        core.slice(Math.max(0, at - 3), at).some((other) => is(other, "auxiliary") && other.form === "present"),
    ),
    root?.role,
  );
  inFamily("length", bucket(core.length));
  inFamily("last", words.at(-1)!.tag === "PUNCT" ? words.at(-1)!.lower : "");
  inFamily(
    "past",
    core.some(({ form }) => form === "past"),
  );
  inFamily("cites", statement.coreEnd < words.length - 1);
  inFamily(
    "fronted",
    is(core[0], ...TRIGGERS),
    core.some(({ lower }) => lower === ":"),
    core.some(({ lower }) => lower === ","),
  );
  for (const name of new Set(core.flatMap(({ classes }) => classes))) inFamily("has class", name);
  for (const role of new Set(core.slice(0, 5).map(({ role }) => role))) inFamily("opens with", role);
  for (const stem of new Set(
    core
      .filter((word) => isTerm(word) || word.tag === "VERB" || word.tag === "ADV")
      .slice(0, 16)
      .map(({ stem }) => stem),
  ))
    add("stem", stem);
}
