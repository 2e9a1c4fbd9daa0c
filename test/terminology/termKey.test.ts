import fc from "fast-check";
import { expect, test } from "vitest";
import { hashOfKey, hashOfStems, stemsOf, termKey } from "../../lib/terminology/termKey.ts";

test.each([
  ["Tumours of the Oesophagus", "esophagus tumor"],
  ["ischaemic strokes", "stroke, ischemic"],
  ["ferrous sulphate", "ferrous sulfate"],
  ["Crohn’s disease", "crohn disease"],
  ["biopsies", "biopsy"],
  ["kidneys", "kidney"],
  ["pulmonary emboli", "pulmonary embolus"],
  ["metastases", "metastasis"],
  ["diverticula", "diverticulum"],
  ["HER-2", "HER2"],
  ["type II diabetes", "diabetes type 2"],
  ["non-smoker", "nonsmoker"],
  ["β-blocker", "beta blocker"],
  ["Œdèmes de l'avant-bras", "oedeme avant bras"],
  ["calculs rénaux", "calcul renal"],
  ["thrombose veineuse", "thromboses veineux"],
])("%s is %s", (a, b) => expect(termKey(a)).toBe(termKey(b)));

test.each([
  ["left to right shunt", "right to left shunt"],
  ["hepatitis A", "hepatitis"],
  ["vitamine D", "vitamine"],
  ["angina", "angine"],
  ["ileum", "ilium"],
  ["CRP", "CRPS"],
  ["SEP", "sepsis"],
  ["toux", "tous"],
  ["bite", "bit"],
  ["pH", "F"],
  ["pain and chest", "chest pain"],
])("%s is not %s", (a, b) => expect(termKey(a)).not.toBe(termKey(b)));

test("an abbreviation that looks like a function word keeps a key, and marks have none", () => {
  expect([termKey("AT"), termKey("?!")]).toEqual(["at", ""]);
});

test("words give the same hash one by one, in any order, as their term's key does", () => {
  const word = fc.stringMatching(/^[a-zé]{4,9}$/);
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 5 }), (words) => {
      expect(hashOfStems(words.toReversed().flatMap(stemsOf))).toBe(hashOfKey(termKey(words.join(" "))));
    }),
    { seed: 12 },
  );
});
