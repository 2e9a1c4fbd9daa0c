import { readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../lib/packagePath.ts";
import { shippedTerminology } from "../../lib/pipeline/registry/shippedModels.ts";
import { conceptNamed } from "../../lib/terminology/conceptNamed.ts";
import { isA, keysOf, lookUp } from "../../lib/terminology/terminology.ts";
import { decodeTerminology } from "../../lib/terminology/terminologyFile.ts";
import { termKey } from "../../lib/terminology/termKey.ts";

const terminology = shippedTerminology();
const idOf = (term) => lookUp(terminology, term).id;

test.each([
  ["heart attack", "MESH:D009203"],
  ["infarctus du myocarde", "MESH:D009203"],
  ["d009203", "MESH:D009203"],
  ["Coumadin", "MESH:D014859"],
  ["warfarin sodium", "MESH:D014859"],
  ["Tahor", "MESH:D000069059"],
  ["CS:tenderness", "CS:tenderness"],
  ["severe recurrent hypoglycemia", "MESH:D007003"],
  ["atrial fibrilation", "MESH:D001281"],
  ["purple monkey disease", undefined],
  ["", undefined],
])("%j names %s", (term, id) => expect(conceptNamed(terminology, term)?.id).toBe(id));

test.each([
  ["NSTEMI", "myocardial infarction"],
  ["DCIS", "breast cancer"],
  ["Xarelto", "anticoagulant"],
  ["Percocet", "acetaminophen"],
  ["Percocet", "opioid"],
  ["FOLFOX", "oxaliplatin"],
  ["co-amoxiclav", "penicillin"],
  ["Solu-Medrol", "methylprednisolone"],
])("%s is a kind of %s", (narrow, broad) => expect(isA(terminology, idOf(narrow), idOf(broad))).toBe(true));

test.each([
  ["pulmonary hypertension", "hypertension"],
  ["portal hypertension", "hypertension"],
  ["prediabetes", "diabetes"],
  ["diabetic retinopathy", "diabetes"],
  ["ovarian cyst", "cancer"],
  ["allergic rhinitis", "infection"],
  ["citric acid", "anticoagulant"],
  ["oxycodone", "codeine"],
  ["olanzapine", "benzodiazepine"],
  ["tacrolimus", "macrolide"],
  ["Vicodin", "NSAID"],
])("%s is no kind of %s", (narrow, broad) => expect(isA(terminology, idOf(narrow), idOf(broad))).toBe(false));

test("a word finds its sense in each domain, and an abbreviation only its usual one", () => {
  expect(keysOf(terminology, "CS:potassium-level")).toContain(termKey("potassium"));
  expect(keysOf(terminology, "MESH:D011188")).toContain(termKey("potassium"));
  expect(keysOf(terminology, idOf("multiple sclerosis"))).toContain("ms");
  expect(keysOf(terminology, idOf("mitral stenosis"))).not.toContain("ms");
});

test("a class of drugs is told from an ingredient and a combination", () => {
  const isClass = (term) => lookUp(terminology, term).isDrugClass;
  expect(["statin", "DOAC", "aspirin", "Percocet"].map(isClass)).toEqual([true, true, false, false]);
});

test("the file is under 10 MB, and a damaged one is refused by name", () => {
  const path = packagePath("models", "terminology.model");
  expect(statSync(path).size).toBeLessThan(10e6);
  expect(() => decodeTerminology(readFileSync(path).subarray(0, 9999), "t.model")).toThrow(/t\.model is corrupt/);
});
