import { describe, expect, it } from "vitest";
import { combinedMetadata } from "../../../lib/documents/metadata/combinedMetadata.ts";
import { headerDate } from "../../../lib/documents/metadata/headerDate.ts";
import { parseMetadata } from "../../../lib/documents/metadata/metadata.ts";

describe("parseMetadata", () => {
  it("reads flags and object metadata under any spelling, and ignores the rest", () => {
    const record = {
      "patient-id": " 007 ",
      Date: "4/3/19",
      language: "FRE",
      dateOrder: "DD/MM/YYYY",
      encoding: "latin-1",
      note_id: "NULL",
      owner: "x",
    };
    expect(parseMetadata(record)).toEqual({
      patientId: "007",
      createdAt: "2019-03-04",
      language: "fr",
      dateOrder: "dmy",
      encoding: "windows-1252",
    });
  });

  it.each([
    "2019-03-14",
    "2019/3/14",
    "2019-03-14T23:59:59.123-11:00",
    "2019-03-14 00:00:00 UTC",
    "2019-03-14+01:00",
    "20190314",
    "20190314103000+0100",
    "3/14/2019 10:30 PM",
    "14.03.19",
    "14/03/2019 à 10h30",
    "14-MAR-19",
    "14MAR2019:10:30:00",
    "March 14, 2019",
    "Thursday, March 14th, 2019",
    "Thu, 14 Mar 2019 10:30:00 GMT",
    "Thu Mar 14 10:30:00 CET 2019",
    "2019-Mar-14",
    "14 mars 2019",
    "43538",
    "1552521600000",
  ])("reads the date %s", (date) => expect(parseMetadata({ date }).createdAt).toBe("2019-03-14"));

  it.each(["2019-02-29", "2019-03", "2019", "March 2019", "9999-12-31", "2019-03-145", "today", "21612"])(
    "refuses the date %s",
    (date) => expect(() => parseMetadata({ date })).toThrow(/YYYY-MM-DD/),
  );

  it.each([
    ["language", "a whole sentence"],
    ["date_order", "ymd"],
    ["encoding", "ebcdic"],
    ["note_id", "a\nb"],
    ["time_zone", "Mars/Olympus"],
  ])("names a bad %s", (name, value) => expect(() => parseMetadata({ [name]: value })).toThrow(`\`${name}\``));
});

describe("a patient", () => {
  it.each([
    [
      { patient_id: "12345.0", note_id: "7.00" },
      { patientId: "12345", noteId: "7" },
    ],
    [
      { patient_id: "1.2.0", note_id: "7.01" },
      { patientId: "1.2.0", noteId: "7.01" },
    ],
    [
      { Gender: "F", DOB: "1950-02-01T00:00:00Z" },
      { sex: "female", birthDate: "1950-02-01" },
    ],
    [
      { Sexe: "Féminin", "Date de naissance": "25/02/1950" },
      { sex: "female", birthDate: "1950-02-25" },
    ],
    [
      { sex: "H", dob: "-628473600000" },
      { sex: "male", birthDate: "1950-02-01" },
    ],
    [
      { dob: "25-FEB-38", date: "2021-06-15" },
      { birthDate: "1938-02-25", createdAt: "2021-06-15" },
    ],
    [{ sex: "1", dob: "1950" }, {}],
    [{ sex: "unknown", dob: "03/04/1950" }, { warnings: [expect.stringMatching(/birth_date/)] }],
  ])("is read from %j", (record, metadata) => expect(parseMetadata(record)).toEqual(metadata));
});

describe("time_zone", () => {
  const dayOf = (own, source) =>
    combinedMetadata({ path: "a", file: "a", ownMetadata: parseMetadata(own), sourceMetadata: parseMetadata(source) })
      .metadata.createdAt;

  it.each([
    ["2021-06-16T02:30:00Z", "2021-06-15"],
    ["2021-06-16 02:30:00.123+00", "2021-06-15"],
    ["2021-06-16 02:30 UTC", "2021-06-15"],
    ["20210616043000+0200", "2021-06-15"],
    ["6/16/2021 2:30 AM GMT", "2021-06-15"],
    ["Wed Jun 16 02:30:00 UTC 2021", "2021-06-15"],
    ["1623810600000", "2021-06-15"],
    ["2021-01-16T05:30:00Z", "2021-01-15"],
    ["2021-06-16T05:30:00Z", "2021-06-16"],
    ["2021-06-16T23:30:00-05:00", "2021-06-16"],
    ["2021-06-16 02:30:00", "2021-06-16"],
    ["2021-06-16+01:00", "2021-06-16"],
    ["2021-06-16T00:00:00Z", "2021-06-16"],
  ])("dates %s in Chicago on %s", (date, day) => expect(dayOf({ date }, { time_zone: "America/Chicago" })).toBe(day));

  it("moves only the date that it came with", () => {
    expect(dayOf({ date: "2020-01-01" }, { date: "2021-06-16T02:30:00Z", time_zone: "America/Chicago" })).toBe(
      "2020-01-01",
    );
  });
});

describe("headerDate", () => {
  it.each([
    ["DOB: 01/02/1950\nDate of Service: 03/04/2019", "en", "2019-03-04"],
    ["Birth Date: 01/02/1950    DOS: 3/4/19", "en", "2019-03-04"],
    ["Name: A Patient DOB: 01/02/1950 Date of service: 03/04/2019", "en", "2019-03-04"],
    ["**Visit date:** March 4, 2019", "en", "2019-03-04"],
    ["| Date | 2019-03-04 |", "en", "2019-03-04"],
    ["DATE:\r\n03/04/2019", "en", "2019-03-04"],
    ["Admission Date: 02/01/2019\nDischarge Date: 03/04/2019", "en", "2019-03-04"],
    ["Date of surgery: 02/01/2019\nNote date: 03/04/2019", "en", "2019-03-04"],
    ["Date de naissance : 01/02/1950\nDate de l’examen\u00a0: 04/03/2019", "fr", "2019-03-04"],
    ["Né le 1 février 1950\nSaint-Étienne, le 4 mars 2019", "fr", "2019-03-04"],
    ["Date of birth: 01/02/1950\nDue date: 03/04/2019\nSeen on 03/04/2019.", "en", undefined],
    ["Opéré le 4 mars 2019\nDate : inconnue", "fr", undefined],
    ["Date of service: 02/30/2019", "en", undefined],
    [`${"Line.\n".repeat(40)}Date: 03/04/2019`, "en", undefined],
  ])("reads %j", (text, language, day) => expect(headerDate(text, language)).toBe(day));

  it("follows date_order", () => expect(headerDate("Date: 03/04/2019", "en", "dmy")).toBe("2019-04-03"));
});
