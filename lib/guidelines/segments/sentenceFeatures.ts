/** The features by which a sentence is judged to give advice, to hold only conditions, or neither. */
import { isAdvising, isFiniteVerb, isInjunctive } from "../outline/force.ts";
import {
  above,
  firstSentences,
  itemsOf,
  leadOf,
  leadsIn,
  neighboursOf,
  type Outline,
  type Part,
  type Statement,
} from "../outline/outline.ts";
import { holds, is, TRIGGERS, type Word } from "../outline/words.ts";
import { type AddFeature, bucket, featureList } from "./featureList.ts";
import { topicOf } from "./gaps.ts";
import { gradeIn } from "./grades.ts";
import { gistOf, labelOf, layoutOf, promiseOf } from "./leadIns.ts";

const MOST_WORDS = 60;

const isTerm = ({ tag, connector }: Word) => !connector && (tag === "NOUN" || tag === "PROPN" || tag === "ADJ");
const coreOf = ({ words, coreEnd }: Statement) => words.slice(0, Math.min(coreEnd, MOST_WORDS));
const moodOf = (statement: Statement) =>
  isInjunctive(statement.force) ? "order" : coreOf(statement).some(isFiniteVerb) ? "clause" : "phrase";
const thirds = <T>(items: T[], test: (item: T) => boolean) =>
  items.length === 0 ? -1 : Math.ceil((3 * items.filter(test).length) / items.length);

/** The terms by which a sentence describes patients: those after "if", "in case of" or "people with". */
function statesIn({ words }: Statement): string[] {
  return words.flatMap((word, at) =>
    is(word, "inCase", "if", "when", "among", "person")
      ? words
          .slice(Math.max(0, at - 1), at + 8)
          .filter(isTerm)
          .map(({ stem }) => stem)
      : [],
  );
}

/** What a document as a whole tells about each of its sentences. */
function contextOf({ text, language, statements }: Outline) {
  const graded = statements.map(
    (one) => one.part.block.label !== undefined || gradeIn(text, one, language) !== undefined,
  );
  const states = statements.map(statesIn);
  const under = new Map<Part, Statement[]>();
  for (const statement of statements)
    for (const heading of above(statement.part, "heading")) {
      if (!under.has(heading)) under.set(heading, []);
      if (under.get(heading)!.length < MOST_WORDS) under.get(heading)!.push(statement);
    }
  const titleWords = statements
    .filter(({ part }) => part === statements[0]!.part)
    .flatMap(({ words }) => words.slice(0, MOST_WORDS));
  // "Chronic kidney disease" in the title is "CKD" in the headings.
  const initials = titleWords.map(({ lower }) => lower[0]).join("");
  const stems = new Set(titleWords.map(({ stem }) => stem));
  const isInTitle = ({ stem, text }: Word) =>
    stems.has(stem) || (/^\p{Lu}{2,}$/u.test(text) && initials.includes(text.toLowerCase()));
  const uses = new Map<string, number>();
  for (const { words } of statements)
    for (const stem of new Set(words.filter(isTerm).map(({ stem }) => stem))) uses.set(stem, (uses.get(stem) ?? 0) + 1);
  /** How common a word is outside a heading's own section. The guideline's subject is common everywhere. */
  function spreadOf({ stem }: Word, heading: Part): number {
    const own = [...heading.statements, ...(under.get(heading) ?? [])];
    const inside = own.filter(({ words }) => words.some((word) => word.stem === stem && isTerm(word))).length;
    return bucket(Math.round((40 * ((uses.get(stem) ?? 0) - inside)) / (statements.length - own.length + 10)));
  }
  return { statements, graded, states, allStates: new Set(states.flat()), under, isInTitle, spreadOf };
}
type Context = ReturnType<typeof contextOf>;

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

function addWords(statement: Statement, add: AddFeature, inFamily: AddFeature): void {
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

/** A heading is a condition when it names a kind of patient that is narrower than the guideline's own. */
function addHeading(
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

/** A lead-in is itself the advice when its items are conditions or details, and not when they are actions. */
function addList(
  lead: Statement,
  items: Statement[],
  add: (name: string, a?: string | number | boolean, b?: string | number | boolean) => void,
): void {
  const tail = lead.words.slice(Math.max(0, lead.coreEnd - 8), lead.coreEnd);
  const promise = promiseOf(lead);
  const opening = (item: Statement) => coreOf(item).slice(0, 8);
  add("promise", promise);
  add("promise and force", promise, isAdvising(lead));
  add("lead force", lead.force);
  add("lead last", tail.at(-1)?.stem);
  add("lead last two", tail.at(-2)?.stem, tail.at(-1)?.stem);
  add("lead last role", tail.at(-1)?.role, isAdvising(lead));
  add("lead last roles", tail.at(-2)?.role, tail.at(-1)?.role);
  add("lead first role", lead.words[0]!.role, moodOf(lead));
  add("lead verb", tail.findLast(({ tag }) => tag === "VERB")?.stem);
  add("lead noun", tail.findLast(({ tag }) => tag === "NOUN")?.stem);
  add(
    "lead after order",
    lead.forces.some(isInjunctive) ? bucket(lead.coreEnd - 1 - lead.forces.findLastIndex(isInjunctive)) : -1,
  );
  add("lead depth", above(lead.part, "opener").length, moodOf(lead));
  add("lead of lead", leadOf(lead.part) && promiseOf(leadOf(lead.part)!), moodOf(lead));
  for (const name of new Set(tail.flatMap(({ classes }) => classes))) add("lead has", name);
  add("lead gist", gistOf(coreOf(lead).slice(0, 6)), moodOf(lead));
  add(
    "items labelled",
    thirds(items, (item) => labelOf(item).length > 0),
  );
  add(
    "items name drugs",
    thirds(items, (item) => opening(item).some(({ group }) => group === "drug" || group === "procedure")),
  );
  add(
    "items are clauses",
    thirds(items, (item) => moodOf(item) === "clause"),
  );
  add(
    "items order",
    thirds(items, ({ force }) => isInjunctive(force)),
  );
  add(
    "items open with verb",
    thirds(items, ({ words }) => words[0]!.tag === "VERB" || is(words[0], "action")),
  );
  add(
    "items open with trigger",
    thirds(items, ({ words }) => is(words[0], ...TRIGGERS, "qualifier")),
  );
  add(
    "items name care",
    thirds(items, (item) => holds(opening(item), "care", "action")),
    isAdvising(lead),
  );
  add(
    "items name patients",
    thirds(items, (item) => holds(opening(item), "disease", "person", "state", "comparison")),
    isAdvising(lead),
  );
  add(
    "items length",
    bucket(Math.round(items.reduce((sum, { coreEnd }) => sum + coreEnd, 0) / Math.max(1, items.length))),
  );
}
