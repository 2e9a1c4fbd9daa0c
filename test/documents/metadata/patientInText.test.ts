import { expect, test } from "vitest";
import { patientInText } from "../../../lib/documents/metadata/patientInText.ts";

const read = (text, language = "en") => patientInText({ text, language, createdAt: "2020-06-15" });

test("an age gives a year of birthdays", () => {
  expect(read("A 58-year-old woman.").bornWithin).toEqual({ first: "1961-06-16", last: "1962-06-15" });
  expect(read("A 3-week-old boy.").bornWithin).toEqual({ first: "2020-05-19", last: "2020-05-25" });
  expect(patientInText({ text: "A 58-year-old woman.", language: "en" }).bornWithin).toBeNull();
});

test.each([
  ["en", "58 y/o M with chest pain.", "male", "1962-06-15"],
  ["en", "58F presents with cough.", "female", "1962-06-15"],
  ["en", "Name: X | Age: 40 | Sex: F\nHis partner came too.", "female", "1980-06-15"],
  ["en", "This 5-year, 8-month-old boy was brought in by his mother.", "male", "2015-06-15"],
  ["en", "Her 30-year-old son came along. She is a 60-year-old teacher.", "female", "1960-06-15"],
  ["en", "Family history: father, a 70-year-old man, has gout.", null, undefined],
  ["en", "He had measles at 6 years of age, and has a 2-day-old wound.", "male", undefined],
  ["en", "Cough for 3 years.", null, undefined],
  ["fr", "M. Dubois, 68 ans, a eu une colectomie.", "male", "1952-06-15"],
  ["fr", "Patiente âgée de 41 ans, accompagnée de son mari.", "female", "1979-06-15"],
  ["fr", "Box 4   H, 78 ans", "male", "1942-06-15"],
  ["fr", "Nourrisson de 4 mois.", null, "2020-02-15"],
  ["fr", "Diabète depuis 12 ans, opéré à l'âge de 20 ans. Sa sœur, âgée de 50 ans, va bien.", null, undefined],
])("%s: %s", (language, text, sex, bornBy) => {
  const { writtenSex, bornWithin } = read(text, language);
  expect([writtenSex, bornWithin?.last]).toEqual([sex, bornBy]);
});

test.each([
  ["en", "DOB: 04/01/1960", "1960-04-01"],
  ["en", "**Date of birth:** March 3, 1931", "1931-03-03"],
  ["en", "DOB 4/1/24", "1924-04-01"],
  ["en", "Her son was born on May 3, 2001.", null],
  ["fr", "Mme B., née le 04/01/1960", "1960-01-04"],
])("%s: %s is a birth date", (language, text, day) => expect(read(text, language).writtenBirthDate).toBe(day));
