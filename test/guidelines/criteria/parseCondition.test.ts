import fc from "fast-check";
import { expect, test } from "vitest";
import { abbreviationsIn } from "../../../lib/guidelines/criteria/abbreviations.ts";
import { testsIn } from "../../../lib/guidelines/criteria/criteria.ts";
import { describeTest } from "../../../lib/guidelines/criteria/describeTest.ts";
import { parseCondition } from "../../../lib/guidelines/criteria/parsing/parseCondition.ts";
import { readActions } from "../../../lib/guidelines/criteria/readActions.ts";
import { PLAIN_NOTATION, writeFormula } from "../../../lib/guidelines/logic/formula.ts";
import { analysersFor } from "../../../lib/pipeline/registry/shippedModels.ts";

const written = (criteria) =>
  writeFormula(criteria, {
    ...PLAIN_NOTATION,
    condition: (each) => (each.kind === "other" ? "?" : describeTest(each)),
  });
const parsed = (words, language = "en", leadIn = null) =>
  written(parseCondition(words, analysersFor(language), leadIn));
const rows = (table) =>
  table
    .trim()
    .split("\n")
    .map((line) => line.split("=>").map((cell) => cell.trim()));

test.each(
  rows(`
  for people with gout or psoriasis => Gout: present OR Psoriasis: present
  in patients with renal or hepatic failure => Renal failure: present OR Liver failure: present
  in people with gout, asthma and epilepsy => Gout: present AND Asthma: present AND Epilepsy: present
  in patients with diabetes who are not taking insulin => Diabetes mellitus: present AND NOT (Insulin: present)
  with no history of stroke or TIA => NOT (Stroke: ever OR Transient ischemic attack: ever)
  if the patient has neither fever nor cough => NOT (Fever: present OR Cough: present)
  if there is no fever and a cough => NOT (Fever: present) AND Cough: present
  if fever is absent => NOT (Fever: present)
  unless the patient has gout => NOT (Gout: present)
  in people with a penicillin or sulfonamide allergy => Penicillin: allergy, present OR Sulfonamide: allergy, present
  with a family history of stroke => Stroke: family
  with known or suspected pneumonia => Pneumonia: present OR Pneumonia: suspected
  in current or former smokers => Tobacco: present OR Tobacco: stopped
  in non-smokers => NOT (Tobacco: present)
  in patients who have never smoked => NOT (Tobacco: ever)
  if the haemoglobin falls below 70 g/L => Hemoglobin: < 70 g/L
  if the eGFR is 45 or less => Glomerular filtration rate: <= 45 mL/min
  BMI ≥ 30 kg/m2 => Body mass index: >= 30 kg/m2
  if potassium is below 3.5 or above 5.5 mmol/L => Potassium level: < 3.5 mmol/L OR Potassium level: > 5.5 mmol/L
  if AST or ALT is above 100 U/L => Aspartate aminotransferase: > 100 U/L OR Alanine aminotransferase: > 100 U/L
  if the INR is between 2 and 3 => International normalized ratio: >= 2 and <= 3
  if blood pressure is below 130/80 => Systolic blood pressure: < 130 mm[Hg] AND Diastolic blood pressure: < 80 mm[Hg]
  with a fever above 38.5 => Temperature: > 38.5 Cel
  with severe renal impairment (eGFR < 30) => Glomerular filtration rate: < 30 mL/min
  if the pregnancy test is positive => Pregnancy test: positive
  in men aged 50 to 69 years => Sex: male AND Age: >= 50 years and < 70 years
  in infants younger than 3 months => Age: < 3 months
  in children over 5 => Age: < 18 years AND Age: >= 6 years
  if the patient has gout and is 75 or older => Gout: present AND Age: >= 75 years
  in women over 65 and men over 70 with gout => ((Sex: female AND Age: >= 66 years) OR (Sex: male AND Age: >= 71 years)) AND Gout: present
  in adults and children with asthma => Asthma: present
  with a stroke or TIA within the last 3 months => Stroke: ever, within 3 months OR Transient ischemic attack: ever, within 3 months
  if the patient had a seizure in the past year => Seizure: ever, within 1 year
  with a stroke more than 6 months ago => Stroke: ever, at least 6 months ago
  if the cough lasts more than three weeks => Cough: present, for > 21 days
  in patients with severe asthma => Asthma: present, severe
  in patients with CKD stage 4 => Chronic kidney disease: present, stage 4
  in patients with stage 4 CKD => Chronic kidney disease: present, stage 4
  with chest pain despite nitrates => Chest pain: present AND ?
  in people with diabetes older than 40 years => Diabetes mellitus: present AND Age: >= 41 years
  in people with diabetes for more than 20 years => Diabetes mellitus: present, for > 7300 days
  when caring for people who have developed dementia => Dementia: present
  in women who are pregnant or breastfeeding => Sex: female AND (Pregnancy: present OR Breastfeeding: present)
  in patients with a prosthetic heart valve => Valve replacement: ever
  in children one month to less than 13 years of age => Age: >= 1 month and < 13 years
  aged ≥ 18 and ≤ 60 years at the time of enrolment => Age: >= 18 years and < 61 years
  with a stroke within 3 months before screening => Stroke: ever, within 3 months
  if the eGFR is above 30 and below 45 => Glomerular filtration rate: > 30 mL/min and < 45 mL/min
  for children or carers planning to move => (Age: < 18 years AND ?) OR ?
  in all patients =>
  if any of the following apply =>`),
)("%s", (words, expected) => expect(parsed(words)).toBe(expected));

test.each(
  rows(`
  en cas de diabète, d'HTA ou d'obésité => Diabetes mellitus: present OR Hypertension: present OR Obesity: present
  en l’absence de fièvre ou de vomissements => NOT (Fever: present OR Vomiting: present)
  si le patient ne prend pas de statine => NOT (Statin: present)
  sauf en cas d'insuffisance cardiaque => NOT (Heart failure: present)
  chez les patients sous anticoagulant => Anticoagulant: present
  en cas d'allergie à la pénicilline => Penicillin: allergy, present
  en cas d'asthme sévère => Asthma: present, sévère
  si l'HbA1c est supérieure à 7,5 % => Hemoglobin A1c: > 7.5 %
  si les plaquettes sont inférieures à 50 G/L => Platelet count: < 50 10*9/L
  chez la femme enceinte => Sex: female AND Pregnancy: present
  chez l’adulte de 40 à 75 ans => Age: >= 40 years and < 76 years
  chez les sujets âgés (> 60 ans) => Age: >= 61 years
  les enfants de moins de 10 kg => Age: < 18 years AND Weight: < 10 kg
  en cas d'AVC au cours des 12 derniers mois => Stroke: ever, within 12 months
  en cas d'AVC datant de moins de 6 mois => Stroke: ever, within 6 months
  si la fièvre persiste plus de 48 heures => Fever: present, for > 2 days
  si le patient a fait un AVC il y a moins d'un an => Stroke: ever, within 1 year
  chez les patients diabétiques de plus de 40 ans => Diabetes mellitus: present AND Age: >= 41 years
  chez la femme de 65 ans ou plus => Sex: female AND Age: >= 65 years
  dénutrition de la personne âgée => Malnutrition: present AND Age: >= 65 years
  si la pression artérielle dépasse 140/90 => Systolic blood pressure: > 140 mm[Hg] OR Diastolic blood pressure: > 90 mm[Hg]
  en cas de risque d'AVC ou d'infarctus => ?
  si le patient le souhaite => ?`),
)("%s", (words, expected) => expect(parsed(words, "fr")).toBe(expected));

test.each([
  "if the patient wishes",
  "in people at risk of stroke or myocardial infarction",
  "if aspirin is contraindicated",
  "with a contraindication to aspirin or clopidogrel",
  "if the patient's mother has diabetes",
  "in carers of children",
  "if haemoglobin falls by more than 2 g/dL",
  "if AST or ALT is more than 3 times the upper limit",
  "if the bilirubin is above 5",
  "if not",
  "with a gestational age below 23 weeks",
  `with ${"gout or ".repeat(200)}asthma`,
])("what a record cannot settle stays unknown: %#", (words) => expect(parsed(words)).toBe("?"));

test.each([
  ["Do not offer it to people allergic to:", "Warfarin: allergy, present"],
  ["Refer people who have stopped taking:", "Warfarin: stopped"],
  ["Refer people with a contraindication to:", "?"],
  ["Refer people who take two or more of the following:", "Warfarin: present AND ?"],
  ["Offer it unless the patient takes:", "Warfarin: present"],
])("an item is read under its lead-in: %s", (leadIn, expected) =>
  expect(parsed("warfarin", "en", leadIn)).toBe(expected),
);

test("the advice of a lead-in is no part of its items", () => {
  expect(parsed("cirrhose", "fr", "Prescrire du naproxène sauf en cas de :")).toBe("Cirrhosis: present");
  expect(parsed("cirrhosis", "en", "Offer naproxen except in cases of:")).toBe("Cirrhosis: present");
  expect(parsed("cirrhosis", "en", "Offer people naproxen in the absence of:")).toBe("Cirrhosis: present");
});

test("a guideline's own abbreviations win, even for what is not known", () => {
  const meaning = (text) => {
    const models = analysersFor("en");
    return written(parseCondition("in patients with PE", { ...models, abbreviations: abbreviationsIn(text, models) }));
  };
  expect(meaning("No definition.")).toBe("Pulmonary embolism: present");
  expect(meaning("A pleural effusion (PE) is common.")).toBe("Pleural effusion: present");
  expect(meaning("Purple ears (PE) are rare.")).toBe("?");
});

test("any jumble of words is parsed, and an unknown word is never dropped", () => {
  const WORDS =
    "if no or and , with gout fever eGFR below 30 over years women in the past taking aspirin ( ) unless is not who : such as";
  const jumble = fc.array(fc.constantFrom(...WORDS.split(" ")), { maxLength: 6 });
  const keeps = (before, after) => {
    const tests = [
      ...testsIn(parseCondition(`${before.join(" ")} zorbic ${after.join(" ")}`, analysersFor("en"))).keys(),
    ];
    const isAlways = tests.length === 0;
    expect(isAlways || tests.some((each) => each.kind === "other" || each.qualifiers?.includes("zorbic"))).toBe(true);
  };
  fc.assert(fc.property(jumble, jumble, keeps), { seed: 1, numRuns: 400 });
});

test.each([
  ["en", "Start a statin and check the creatinine", ["Statin", "Creatinine"]],
  ["en", "A chest x-ray should be obtained to exclude pneumonia", ["X-ray of chest"]],
  ["en", "Offer apixaban rather than warfarin", ["Apixaban"]],
  ["en", "Stop metformin and start insulin", ["stop Metformin", "Insulin"]],
  ["en", "Do not offer: ibuprofen", []],
  ["en", "Antibiotics are not recommended", []],
  ["fr", "Il est recommandé d'arrêter la metformine", ["stop Metformin"]],
  ["fr", "Il ne faut pas prescrire d'aspirine", []],
])("%s: what carries out “%s”", (language, advice, expected) => {
  const actions = readActions(advice, analysersFor(language));
  expect(actions.map(({ stops, concept }) => (stops ? `stop ${concept.name}` : concept.name))).toEqual(expected);
});
