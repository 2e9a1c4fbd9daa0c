import { beforeAll, expect, test } from "vitest";
import { hospital } from "../../support/hospital.ts";
import { uploadRecord } from "./record.ts";

/** Twenty visits, 77 days apart, from February 2020 to February 2024. */
const DAYS = Array.from({ length: 20 }, (_, visit) =>
  new Date(Date.UTC(2020, 1, 20 + 77 * visit)).toISOString().slice(0, 10),
);

/** Each line is written at that visit, and copied into every note after it. Nobody corrects a tense. */
const HISTORY = [
  [0, "Left breast cancer was diagnosed on January 8, 2020."],
  [0, "She had a left mastectomy two weeks ago."],
  [1, "She has been on chemotherapy since March 2020."],
  [3, "She completed chemotherapy in August 2020."],
  [4, "She has been taking tamoxifen since October 2020."],
  [9, "She had a heart attack in December 2021."],
  [14, "She had a right mastectomy on January 5, 2023."],
];

/** What is new at a visit, and is not copied. */
const NEWS = {
  0: "She smokes.",
  5: "She quit smoking in January 2021.",
  9: "She had an NSTEMI on December 12, 2021.",
  12: "Warfarin was stopped on August 1, 2022.",
};

const hemoglobinAt = (visit) => (10 + visit / 10).toFixed(1);

const noteAt = (visit) => `ONCOLOGIC HISTORY
${HISTORY.flatMap(([since, line]) => (since <= visit ? line : [])).join(" ")}

INTERVAL HISTORY
${NEWS[visit] ?? ""} She denies fever.

PAST MEDICAL HISTORY
${visit % 2 ? "HTN" : "Hypertension"}.

MEDICATIONS
Lisinopril 10 mg daily.${visit >= 10 ? " Coumadin 5 mg daily." : ""}

RESULTS
Hemoglobin ${hemoglobinAt(visit)} g/dL today.
`;

export function copiedForwardTests(db) {
  const [h, shuffled] = [hospital(db), hospital(db)];
  const notesAt = (visits) => Object.fromEntries(visits.map((visit) => [DAYS[visit], noteAt(visit)]));
  beforeAll(() => uploadRecord(h, notesAt([...DAYS.keys()])));

  const line = `concat_ws(' ', side, lower(concept_name), to_char(best_date, 'YYYY-MM'), 'to ' || to_char(end_date, 'YYYY-MM'),
    case when conflicting then 'conflict' end, 'x' || mentions) as line`;
  const lines = async (of, rest) => (await of.rows("facts", line, rest)).map((row) => row.line).sort();

  test("has one row for each fact", async () => {
    expect(await lines(h, "where happened and domain <> 'measurement'")).toEqual([
      "chemotherapy 2020-03 to 2020-08 x36",
      "hypertension x20",
      "left breast neoplasms 2020-01 x20",
      "left mastectomy 2020-02 x20",
      "lisinopril x20",
      "non-st elevation myocardial infarction 2021-12 x12",
      "right mastectomy 2023-01 x6",
      "tamoxifen 2020-10 x16",
      "tobacco to 2021-01 x2",
      "warfarin to 2022-08 x11",
    ]);
    expect(await lines(h, "where not happened")).toEqual(["fever 2020-02 x20"]);
  });

  test("knows which drugs and habits go on", async () => {
    const rows = await h.rows(
      "facts",
      "phrase",
      "where ongoing and domain in ('drug', 'habit') order by lower(phrase)",
    );
    expect(rows.map((row) => row.phrase)).toEqual(["Lisinopril", "tamoxifen"]);
  });

  test("has one row for each measured value", async () => {
    expect(await h.rows("find_facts('Hgb')", "best_date, value", "order by 1")).toEqual(
      DAYS.map((best_date, visit) => ({ best_date, value: Number(hemoglobinAt(visit)) })),
    );
  });

  test("is as right by its words", async () => {
    expect(await h.rows("find_occurrences('chemotherapy')", "ends_within")).toEqual([
      { ends_within: "[2020-08-01,2020-09-01)" },
    ]);
    expect(await h.rows("patient_timeline", "phrase", "where conflicting or phrase = 'completed'")).toEqual([]);
  });

  test("gives the same facts in whatever order its notes arrive", async () => {
    for (const third of [2, 0, 1])
      await uploadRecord(shuffled, notesAt([...DAYS.keys()].filter((at) => at % 3 === third)));
    expect(await lines(shuffled)).toEqual(await lines(h));
  });
}
