import { deniersOf, lapseOf, sexNeededFor } from "../../guidelines/criteria/courses.ts";
import { type Action, allOf, expandFormula, type Test, testsIn } from "../../guidelines/criteria/criteria.ts";
import { resultPatterns } from "../../guidelines/criteria/results.ts";
import { ANALYTES, BLOOD_PRESSURE, DIASTOLIC } from "../../guidelines/criteria/units/analytes.ts";
import { readingsOf } from "../../guidelines/criteria/units/conversions.ts";
import type { ScopeNode, ScopeTree } from "../../guidelines/scopeTree.ts";
import { partIdOf } from "../../hashes.ts";
import { inAnyLanguage, LANGUAGES, type Language, PACKS } from "../../language/languages.ts";
import type { ContentRows } from "../../store/results/results.ts";
import type { Terminology } from "../../terminology/terminology.ts";
import { searchTerms } from "../../timelines/occurrences/searchTerms.ts";
import { ruleColumns, toInterval, toNumrange } from "./ruleColumns.ts";

type Row = ContentRows["criteria"][number];
type Owner = { documentId: string; institution: string; language: Language };

const NEVER = `(?:^| )${inAnyLanguage(({ criteria }) => criteria.never)}`;
const NARROWING = searchTerms(LANGUAGES.map((language) => PACKS[language].criteria.narrowing).join(" "));

/** The rows of a guideline's tests and actions, and the columns by which each of its nodes refers to them. */
export function criteriaRows({ documentId, institution, language }: Owner, tree: ScopeTree, terminology: Terminology) {
  const rows: Row[] = [];
  const ids = new Map<Test | Action, string>();
  function add(part: Test | Action, nodeId: string | null, negated: boolean): void {
    const criterionId = partIdOf(documentId, rows.length);
    const columns = "kind" in part ? testColumns(part, language, terminology) : actionColumns(part);
    ids.set(part, criterionId);
    rows.push({ criterionId, documentId, institution, nodeId, words: part.words, negated, ...columns });
  }
  const population = tree.population?.criteria;
  for (const [test, negated] of population ? testsIn(population) : []) add(test, null, negated);
  for (const [at, { criteria, actions = [] }] of tree.segments.entries()) {
    for (const [test, negated] of criteria ? testsIn(criteria) : []) add(test, partIdOf(documentId, at), negated);
    for (const action of actions) add(action, partIdOf(documentId, at), false);
  }

  // With nothing parsed, not even whom the guideline is for, none of it can be said to apply.
  const isRead = rows.some(({ kind }) => kind !== "other" && kind !== "action");
  function nodeColumns({ criteria, formula, actions = [] }: ScopeNode) {
    const own = formula && expandFormula(formula, (condition) => tree.segments[condition]!.criteria!);
    const whole = criteria ?? allOf([population, own].filter((part) => !!part));
    const { rule, criterionIds, testWords } = ruleColumns(whole, (test) => ids.get(test)!);
    return {
      criteria: criteria ?? population ?? null,
      rule: isRead ? rule : null,
      criterionIds: [...criterionIds, ...actions.map((action) => ids.get(action)!)],
      testWords,
    };
  }
  // Rows that are inserted together must have the same keys.
  const blank = Object.fromEntries(rows.flatMap(Object.keys).map((key) => [key, null]));
  return { rows: rows.map((row): Row => ({ ...blank, ...row })), nodeColumns };
}

type Columns = Omit<Row, "criterionId" | "documentId" | "institution" | "words" | "negated">;

const conceptColumns = ({ concept }: Pick<Action, "concept">) => ({ conceptId: concept.id, conceptName: concept.name });

function actionColumns(action: Action): Columns {
  return {
    kind: "action",
    ...conceptColumns(action),
    domain: action.domain,
    standing: action.stops ? "stopped" : "ever",
  };
}

function testColumns(test: Test, language: Language, terminology: Terminology): Columns {
  const { kind } = test;
  if (kind === "other") return { kind, reason: test.reason };
  if (kind === "sex") return { kind, sex: test.sex };
  if (kind === "age") return { kind, ageFrom: toInterval(test.from), ageBelow: toInterval(test.below) };
  const { id } = test.concept;
  const shared = { kind, ...conceptColumns(test), within: toInterval(test.within) };
  if (kind === "value") {
    return {
      ...shared,
      domain: "measurement",
      otherIds: [id, ...(ANALYTES[id]?.alsoFrom ?? [])],
      bounds: toNumrange(test.bounds),
      unit: test.unit,
      readings: test.bounds && readingsOf(id, test.unit, language),
      secondOf: id === DIASTOLIC ? BLOOD_PRESSURE : null,
      result: test.result,
      resultPatterns: test.result && resultPatterns(test.result),
    };
  }
  const own = searchTerms(`${test.words} ${test.concept.name}`);
  return {
    ...shared,
    domain: test.domain,
    otherIds: deniersOf(terminology, test),
    standing: test.standing,
    qualifiers: test.qualifiers,
    requiredTerms: searchTerms(test.qualifiers ?? ""),
    narrowingTerms: NARROWING.filter((term) => !own.includes(term)),
    resultPatterns: test.standing === "ever" ? [NEVER] : null,
    before: toInterval(test.before),
    lastingDays: toNumrange(test.lasting),
    lapsesAfterDays: lapseOf(terminology, test),
    sex: sexNeededFor(terminology, test),
  };
}
