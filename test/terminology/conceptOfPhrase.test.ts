import { expect, test } from "vitest";
import { coded } from "./notes.ts";

test.each([
  ["He has ^pain in the left knee.", "condition", "Knee pain"],
  ["A ^CT of her right shoulder was done.", "procedure", /^Computed tomography/],
  ["An ^adenocarcinoma of the distal colon.", "condition", "Colon adenocarcinoma"],
  ["A squamous cell ^carcinoma of the tongue.", "condition", "Tongue neoplasms"],
  ["A ^lipoma of the left breast.", "condition", "Lipoma"],
  ["A ^hematoma of the earlobe.", "condition", "Hematoma"],
  ["ABDOMEN: Soft. No ^masses.", "condition", "Abdominal mass"],
  ["Lungs clear, no ^edema.", "condition", "Edema"],
  ["Her memory was badly ^impaired.", "condition", "Memory impairment"],
  ["We follow the thyroglobulin ^levels.", "measurement", /^Thyroglobulin/],
  ["CSF: protein 80, ^glucose 41.", "measurement", "Cerebrospinal fluid glucose"],
  ["UA negative, ^creatinine 1.2.", "measurement", "Creatinine"],
  ["He takes ^potassium.", "drug", "Potassium"],
  ["His ^potassium is awaited.", "measurement", "Potassium level"],
  ["Allergic to ^amoxicillin.", "allergy", "Amoxicillin"],
  ["She had ^pnuemonia.", "condition", "Pneumonia"],
  ["He has ^dysphasia.", "condition", "Aphasia"],
])("%s as a %s is %s", (note, domain, name) => {
  expect(coded(note, domain)).toMatch(typeof name === "string" ? new RegExp(`^${name}$`) : name);
});

test("a French head takes its site, past a side", () => {
  expect(coded("Une ^douleur de son genou droit.", "condition", "fr")).toBe("Knee pain");
  expect(coded("Un ^cancer du sein droit.", "condition", "fr")).toBe("Breast neoplasms");
});

test("no concept is better than a wrong one", () => {
  expect(coded("^Malaria negative.", "measurement") ?? "").not.toBe("Malaria");
  expect(coded("There is a ^click in the left hip.", "condition")).toBeUndefined();
  expect(coded("He has ^florbulism.", "condition")).toBeUndefined();
});
