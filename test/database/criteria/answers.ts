import { beforeAll, expect, test } from "vitest";
import { hospital } from "../../support/hospital.ts";
import { labelled, uploadLabelled } from "../../support/labelled.ts";
import { uploadNotes } from "./fixtures.ts";

const two = (first, second) => ({ "2019-01-10": first, "2021-06-15": second });

/** For each condition: the notes, the answer, and the day on which it is asked. */
const ENGLISH = {
  "with heart failure": [
    ["PMH: CHF.", "yes"],
    ["No heart failure.", "no"],
    ["She feels well.", "unknown"],
    ["Her father had heart failure.", "unknown"],
    ["Possible heart failure.", "unknown"],
    [two("She has heart failure.", "She has a cough."), "yes"],
    [two("She has a cough.", "She has heart failure."), "unknown", "2020-01-01"],
  ],
  "with severe asthma": [
    ["She has severe asthma.", "yes"],
    ["She has asthma.", "unknown"],
    ["No asthma.", "no"],
  ],
  "with asthma": [["She denies severe asthma.", "unknown"]],
  "with chest pain": [["She denies pain.", "no"]],
  "with pain": [["She denies chest pain.", "unknown"]],
  "with a fever": [
    ["He has a fever today.", "yes"],
    ["He had a fever in 2015.", "unknown"],
    [two("He has a fever today.", "He has a rash."), "unknown"],
    [two("No fever.", "He has a rash."), "unknown"],
    [{ "2021-06-10": "He has a fever today.", "2021-06-15": "No fever today." }, "no"],
    [{ "2021-06-10": "He has a fever today.", "2021-06-15": "No fever today." }, "yes", "2021-06-12"],
  ],
  "taking a beta blocker": [
    ["She takes Lopressor 25 mg daily.", "yes"],
    ["Metoprolol was stopped in 2018.", "no"],
    ["Metoprolol was stopped in 2018. She takes atenolol 50 mg daily.", "yes"],
    ["She is not taking metoprolol.", "unknown"],
    ["She is allergic to metoprolol.", "unknown"],
    [two("She takes metoprolol 25 mg daily.", "She is not taking metoprolol."), "no"],
    [two("She takes metoprolol 25 mg daily.", "Metoprolol was stopped in March 2019."), "no"],
    [two("She takes metoprolol 25 mg daily.", "Metoprolol was stopped in March 2019."), "yes", "2020-01-01"],
  ],
  "if allergic to penicillin": [
    ["Allergies: amoxicillin.", "yes"],
    ["No known drug allergies.", "no"],
    ["He takes penicillin 500 mg daily.", "unknown"],
  ],
  "in smokers": [
    ["He smokes a pack a day.", "yes"],
    ["He quit smoking in 2010.", "no"],
  ],
  "in patients who have never smoked": [
    ["He quit smoking in 2010.", "no"],
    ["He has never smoked.", "yes"],
    ["Never smoker.", "yes"],
    ["She does not smoke.", "unknown"],
  ],
  "with a family history of breast cancer": [
    ["Her mother had breast cancer.", "yes"],
    ["She has breast cancer.", "unknown"],
  ],
  "in pregnancy": [["A 40-year-old man with a cough.", "no"]],
  "if haemoglobin is below 7 g/dL": [
    ["Hemoglobin 94 g/L today.", "no"],
    ["Hemoglobin 64 g/L today.", "yes"],
    ["Hemoglobin 70 g/L today.", "no"],
    ["Hgb 64.", "yes"],
    ["Hemoglobin 4.1 mmol/L today.", "yes"],
    ["Hemoglobin A1c 6.5%.", "unknown"],
    ["Hemoglobin was 6.1 g/dL in March 2020. Hemoglobin is 11.2 g/dL today.", "no"],
    [two("Hemoglobin 6.1 g/dL today.", "Hemoglobin 11.2 g/dL today."), "no"],
    [two("Hemoglobin 6.1 g/dL today.", "Hemoglobin 11.2 g/dL today."), "yes", "2019-01-10"],
  ],
  "if creatinine is above 150 µmol/L": [
    ["Creatinine 2.1 mg/dL.", "yes"],
    ["Creatinine 1.1.", "no"],
  ],
  "if HbA1c is above 58 mmol/mol": [["HbA1c 8.1%.", "yes"]],
  "if the temperature is 38 °C or more": [["Temperature 100.4 F.", "yes"]],
  "if CRP is above 50 mg/L": [
    ["CRP 120.", "yes"],
    ["CRP 12.", "unknown"],
  ],
  "if the eGFR is below 90": [["eGFR >60.", "unknown"]],
  "if the eGFR is below 30": [["eGFR >60.", "no"]],
  "if blood pressure is 140/90 mmHg or higher": [
    ["BP 132/96.", "yes"],
    ["BP 132/80.", "no"],
  ],
  "if the pregnancy test is positive": [
    ["Pregnancy test is positive.", "yes"],
    ["Pregnancy test is negative.", "no"],
  ],
  "in men aged 65 or over": [
    ["A 65-year-old man with a cough.", "yes"],
    ["A 64-year-old man with a cough.", "no"],
    ["A 80-year-old woman with a cough.", "no"],
    ["He has a cough.", "unknown"],
    ["A 60-year-old man with a cough.", "yes", "2030-01-01"],
    [two("Seen for a cough.", "A 80-year-old man with a cough."), "unknown", "2020-01-01"],
  ],
  "in children under 2": [["A 6-month-old boy with a cough.", "yes"]],
  "with a stroke in the past 6 months": [
    ["He had a stroke on March 3, 2021.", "yes"],
    ["He had a stroke two months ago.", "yes"],
    ["He had a stroke in 2012.", "unknown"],
    ["History of stroke.", "unknown"],
    ["No history of stroke.", "no"],
    ["He had a stroke on March 3, 2021.", "unknown", "2022-06-01"],
    [two("No history of stroke.", "He has a cough."), "unknown"],
  ],
  "with a cough for more than 3 weeks": [
    ["He has had a cough for 2 months.", "yes"],
    ["He has had a cough for 3 days.", "no"],
    ["He has a cough.", "unknown"],
  ],
  "if the fever lasts more than 48 hours": [["He has had a fever for 3 days.", "yes"]],
  "after a premature birth": [["A 6-month-old boy with a cough.", "unknown"]],
  "if the patient wishes": [["The patient wishes to go home.", "unknown"]],
};

const FRENCH = {
  "chez les patients sous anticoagulant": [
    ["Patient traité par Eliquis 5 mg matin et soir.", "yes"],
    ["Il ne prend pas d'anticoagulant.", "no"],
  ],
  "en l'absence de fièvre": [["Pas de fièvre.", "yes"]],
  "si la glycémie dépasse 11 mmol/L": [
    ["Glycémie à 2,5 g/L.", "yes"],
    ["Glycémie à 2,5.", "unknown"],
  ],
  "si la pression artérielle est supérieure à 140/90 mmHg": [["TA 16/9.", "yes"]],
  "chez la femme de plus de 50 ans": [["Patiente de 67 ans, vue pour une toux.", "yes"]],
  "en cas d'AVC dans les 3 derniers mois": [["Il a fait un AVC le 20 avril 2021.", "yes"]],
};

export function answerTests(db) {
  for (const [language, table] of Object.entries({ en: ENGLISH, fr: FRENCH })) {
    const h = hospital(db);
    const cases = Object.entries(table)
      .flatMap(([condition, rows]) =>
        rows.map(([notes, expected, asOf = null]) => ({ condition, notes, expected, asOf })),
      )
      .map((each, at) => ({ ...each, patient: `p${at}` }));
    beforeAll(async () => {
      const marked = Object.keys(table).map((condition) => `[${condition}](Condition)`);
      await uploadLabelled(h, "conditions", labelled(marked.join("\n\n")), { language });
      await uploadNotes(h, Object.fromEntries(cases.map(({ patient, notes }) => [patient, notes])), language);
    });

    test.each(cases.map((each) => [each.condition, each.notes, each.asOf, each]))(
      "%s: %j, as of %s",
      async (condition, _, asOf, { patient, expected }) => {
        const asked = `condition_holds(node_id, '${patient}', ${asOf && `'${asOf}'`}) as answer`;
        expect(await h.rows("scope_nodes", asked, `where text = $$${condition}$$`)).toEqual([{ answer: expected }]);
      },
    );
  }
}
