import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { groupBy } from "../../lib/collections.ts";
import { type Criteria, type Test, testsIn } from "../../lib/guidelines/criteria/criteria.ts";
import { parseCondition } from "../../lib/guidelines/criteria/parsing/parseCondition.ts";
import { analysersFor } from "../../lib/pipeline/registry/shippedModels.ts";
import { printTable, share } from "./figures.ts";

interface Entity {
  type: string;
  start: number;
  words: string;
  /** What it has, by the relation's name: "Has_value". */
  has: Map<string, Entity>;
  /** The entities that it is an alternative to. */
  alternatives: Entity[];
}

const FACTS = new Set(["Condition", "Drug", "Procedure", "Device", "Observation", "Visit"]);
/** Chia's marks for lines that it leaves unlabelled. */
const UNLABELLED = /^(?:Non-|Post-|Parsing_|Pregnancy_|Informed_|Competing_|Not_a_|Context_|Grammar_)/;

function entitiesOf(ann: string): Entity[] {
  const lines = ann.split(/\r?\n/).map((line) => line.split("\t"));
  const byId = new Map<string, Entity>();
  for (const [id, label, words] of lines.filter(([id]) => id?.startsWith("T"))) {
    const [type, start] = label!.split(" ");
    byId.set(id!, { type: type!, start: Number(start), words: words!.toLowerCase(), has: new Map(), alternatives: [] });
  }
  for (const [id, label] of lines.filter(([id]) => /^[R*]/.test(id ?? ""))) {
    const [relation, ...ids] = label!.trim().split(" ");
    const [first, ...others] = ids.flatMap((each) => byId.get(each.replace(/^Arg\d:/, "")) ?? []);
    if (id === "*") first?.alternatives.push(...others);
    else if (others[0]) first?.has.set(relation!, others[0]);
  }
  return [...byId.values()];
}

/** Whether "or" joins two tests. Under a denial, a list of alternatives is still one. */
function areAlternatives(criteria: Criteria, a: Test, b: Test): boolean {
  if ("condition" in criteria) return false;
  const parts = "not" in criteria ? [criteria.not] : "or" in criteria ? criteria.or : criteria.and;
  const both = parts.find((part) => testsIn(part).has(a) && testsIn(part).has(b));
  return both ? areAlternatives(both, a, b) : "or" in criteria;
}

type Outcome = [measure: string, isRight: boolean];

const holds = (words: string, others: string) =>
  (others.toLowerCase().match(/[a-z]+|\d+/g) ?? []).every((word) => words.toLowerCase().includes(word));

/** A test matches an entity if either has all the words of the other. */
function outcomesOf(criteria: Criteria, entities: Entity[]): Outcome[] {
  const tests = testsIn(criteria);
  const parsed = [...tests.keys()].filter(({ kind }) => kind !== "other");
  const names = (test: Test, entity: Entity | undefined) =>
    !!entity && (holds(test.words, entity.words) || holds(entity.words, test.words));
  const isAge = ({ type, words }: Entity) => type === "Person" && /\b(?:age|old|year)/.test(words);
  const kinds: Record<string, [isTest: (test: Test) => boolean, gold: Entity[]]> = {
    Facts: [({ kind }) => kind === "fact", entities.filter(({ type }) => FACTS.has(type))],
    Values: [
      ({ kind }) => kind === "value",
      entities.flatMap(({ type, has }) => (type === "Measurement" && has.get("Has_value")) || []),
    ],
    "Ages in figures": [
      ({ kind, words }) => kind === "age" && /\d/.test(words),
      entities.flatMap((each) => (isAge(each) && each.has.get("Has_value")) || []),
    ],
    Sexes: [
      ({ kind }) => kind === "sex",
      entities.filter(
        ({ type, words }) => type === "Person" && /\b(?:(?:wo)?m[ae]n|(?:fe)?males?|girls?|boys?)\b/.test(words),
      ),
    ],
  };
  const found = Object.entries(kinds).flatMap(([name, [isTest, gold]]): Outcome[] => [
    ...parsed.filter(isTest).map((test): Outcome => [`${name}: precision`, gold.some((entity) => names(test, entity))]),
    ...gold.map((entity): Outcome => [`${name}: recall`, parsed.some((test) => isTest(test) && names(test, entity))]),
  ]);

  const factOf = (entity: Entity) =>
    parsed.find((test) => FACTS.has(entity.type) && test.kind === "fact" && names(test, entity));
  const isDenied = (entity: Entity) => entity.has.has("Has_negation");
  const details = entities.flatMap((entity): Outcome[] => {
    const test = factOf(entity);
    if (test?.kind !== "fact") return [];
    const [qualifier, time] = [entity.has.get("Has_qualifier"), entity.has.get("Has_temporal")];
    const isKept = (detail: Entity) => [...tests.keys()].some((each) => names(each, detail));
    const others = entity.alternatives.flatMap((other) => factOf(other) ?? []).filter((other) => other !== test);
    return [
      ...(isDenied(entity) ? [["Of facts found: a denial is read", tests.get(test)!] as Outcome] : []),
      ...(tests.get(test)
        ? [
            [
              "Of facts read as denied: the line has a denial",
              entities.some(({ type }) => type === "Negation"),
            ] as Outcome,
          ]
        : []),
      ...(qualifier ? [["Of facts found: a qualifier is kept", isKept(qualifier)] as Outcome] : []),
      ...(time && /\d/.test(time.words) ? [["Of facts found: a time is kept", isKept(time)] as Outcome] : []),
      ...others.map(
        (other): Outcome => ["Of facts found: alternatives are joined by or", areAlternatives(criteria, test, other)],
      ),
    ];
  });
  return [...found, ...details];
}

/** Each line of a trial is a condition. Errors were read only in trials with an even number. */
export function scoreChia(path: string, onError: (line: string) => void): void {
  const files = unzipSync(readFileSync(path));
  const models = analysersFor("en");
  const outcomes = Object.keys(files)
    .filter((name) => name.endsWith(".ann"))
    .flatMap((name) => {
      const entities = entitiesOf(strFromU8(files[name]!));
      const isTuned = /[02468]_\w+\.ann$/.test(name);
      return [...strFromU8(files[name.replace(/ann$/, "txt")]!).matchAll(/[^\r\n]+/g)].flatMap(({ 0: line, index }) => {
        const own = entities.filter(({ start }) => start >= index && start < index + line.length);
        if (own.length === 0 || own.some(({ type }) => UNLABELLED.test(type))) return [];
        return outcomesOf(parseCondition(line.trim(), models), own).map(([measure, isRight]) => {
          if (isTuned && !isRight) onError(`${measure}: ${line}`);
          return { measure, isRight, isTuned };
        });
      });
    });
  const right = (some: typeof outcomes) => share(some.filter(({ isRight }) => isRight).length, some.length);
  const rows = [...groupBy(outcomes, ({ measure }) => measure)].map(([measure, all]) => [
    measure,
    right(all.filter(({ isTuned }) => isTuned)),
    right(all.filter(({ isTuned }) => !isTuned)),
  ]);
  printTable(["Chia", "Tuned on", "Not seen"], rows.sort());
}
