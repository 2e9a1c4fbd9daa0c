import { expect, test } from "vitest";
import { hospital } from "../../support/hospital.ts";
import { uploadRecord } from "./record.ts";

export function patientTests(db) {
  async function patientOf(notes, metadata) {
    const h = hospital(db);
    await uploadRecord(h, notes, metadata);
    return (await h.rows("patients"))[0];
  }

  test("metadata wins over the text", async () => {
    const metadata = { sex: "M", birth_date: "1950-02-03" };
    expect(await patientOf({ "2020-06-15": "A 58-year-old woman. DOB: 01/02/1962." }, metadata)).toMatchObject({
      sex: "male",
      birth_date: "1950-02-03",
      born_within: "[1950-02-03,1950-02-04)",
    });
  });

  test("two ages narrow the birth", async () => {
    const notes = {
      "2020-06-15": "A 58-year-old woman.",
      "2020-09-15": "She is a 59-year-old.",
      "2021-01-01": "Well.",
    };
    expect(await patientOf(notes)).toMatchObject({
      sex: "female",
      birth_date: null,
      born_within: "[1961-06-16,1961-09-16)",
      notes: 3,
      first_note: "2020-06-15",
      last_note: "2021-01-01",
    });
  });

  test("an age that was copied forward counts from its first note", async () => {
    const notes = { "2020-06-15": "Homme de 58 ans.", "2024-06-15": "Homme de 58 ans." };
    expect(await patientOf(notes, { language: "fr" })).toMatchObject({
      sex: "male",
      born_within: "[1961-06-16,1962-06-16)",
    });
  });
}
