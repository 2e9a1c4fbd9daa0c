import { expect, test } from "vitest";
import { sureTerms } from "./notes.ts";

test("the longest term is found, through shorthand, brands and spelling", () => {
  expect(sureTerms("Known htn, diabetes mellitus, type 2, and two DVTs. Takes Eliquis for her anaemia.")).toEqual([
    "htn: Hypertension",
    "diabetes mellitus, type 2: Type 2 diabetes mellitus",
    "DVTs: Deep vein thrombosis",
    "Eliquis: Apixaban",
    "anaemia: Anemia",
  ]);
});

test("French notes use their own terms, and borrow brands and English abbreviations", () => {
  expect(sureTerms("Angine sous Doliprane et Coumadin. Il mange du pain. SpO2 91 %.", "fr")).toEqual([
    "Angine: Tonsillitis",
    "Doliprane: Acetaminophen",
    "Coumadin: Warfarin",
    "SpO2: Oxygen saturation",
  ]);
});

test.each([
  ["Heparin for a saddle PE.", "PE", "Pulmonary embolism"],
  ["Assessment:\nMS: still relapsing.", "MS", "Multiple sclerosis"],
  ["PE: chest is clear.", "PE", undefined],
  ["On PE he looks well.", "PE", undefined],
  ["She has MS.", "MS", "Multiple sclerosis"],
  ["The valve shows severe MS.", "MS", "Mitral stenosis"],
  ["Give MS 10 mg at night.", "MS", "Morphine"],
  ["MS: alert.", "MS", undefined],
  ["Sats 97% on RA.", "RA", undefined],
  ["Her RA is quiet on methotrexate.", "RA", "Rheumatoid arthritis"],
  ["Potassium was 5.9.", "Potassium", "Potassium level"],
  ["Potassium 20 mEq daily.", "Potassium", "Potassium"],
  ["Vitals: RR18, BP131/77.", "RR", "Respiratory rate"],
  ["Vitals: RR18, BP131/77.", "BP", "Blood pressure"],
])("in %j, %s is %s", (note, term, name) => {
  const found = sureTerms(note).find((each) => each.startsWith(`${term}: `));
  expect(found?.slice(term.length + 2)).toBe(name);
});

test.each([
  "Seen by Dr. Parkinson with Ms. Okafor.",
  "HE HAS ALL HIS PAPERS AS BEFORE.",
  "It was a cold day, and all went as planned.",
  "This is the main disease of her family.",
])("%j names no fact for sure", (note) => expect(sureTerms(note)).toEqual([]));

test("a note's own definition of an abbreviation wins", () => {
  expect(sureTerms("A pleural effusion (PE) was seen. The PE has grown.").at(-1)).toBe("PE: Pleural effusion");
  expect(sureTerms("He has pemphigus foliaceus (PFOL). His PFOL is quiet.").at(-1)).toMatch(/^PFOL: Pemphigus/);
  expect(sureTerms("She attends the county health forum (CHF). The CHF meets weekly.")).toEqual([]);
});

test("an everyday word in small letters is no abbreviation, whatever speaks for one", () => {
  expect(sureTerms("Peripheral arterial disease. He has pads on his heels, and PAD.")).toEqual([
    "Peripheral arterial disease: Peripheral arterial disease",
    "PAD: Peripheral arterial disease",
  ]);
});
