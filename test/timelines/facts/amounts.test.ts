import fc from "fast-check";
import { expect, test } from "vitest";
import { segment } from "../../../lib/language/text/segment.ts";
import { withAmounts } from "../../../lib/timelines/facts/amounts/findAmounts.ts";
import { findTimes } from "../../../lib/timelines/times/findTimes.ts";

/** [Measurements] and {drugs} are marked. */
function amountsOf(marked, language = "en", label = {}) {
  const events = [];
  const text = marked.replace(/\[(.+?)\]|\{(.+?)\}/g, (_, measurement, drug, offset) => {
    const start = offset - 2 * events.length;
    const span = { start, end: start + (measurement ?? drug).length };
    events.push({ kind: "event", ...span, phrase: span, domain: drug ? "drug" : "measurement", ...label });
    return measurement ?? drug;
  });
  const analysed = segment(text, language);
  const times = findTimes(analysed, { text, language, createdAt: "2021-06-15" });
  return withAmounts(analysed, events, times).map(({ amount, quantity }) => ({ amount, ...quantity }));
}

test.each([
  ["[Hgb] 9.1 g/dL", { amount: "9.1 g/dL", value: 9.1, unit: "g/dL" }],
  ["[BP] 140/80 mmHg", { amount: "140/80 mmHg", value: 140, secondValue: 80, unit: "mm[Hg]" }],
  ["[Pressure] is 118 over 76.", { amount: "118 over 76", value: 118, secondValue: 76 }],
  ["[Platelets] were 84,000.", { amount: "84,000", value: 84000 }],
  ["[WBC] 11.2 x10^9/L", { amount: "11.2 x10^9/L", value: 11.2, unit: "10*9/L" }],
  ["[Temp] 38.4 °C", { amount: "38.4 °C", value: 38.4, unit: "Cel" }],
  ["[Pulse] 88 beats per minute", { amount: "88 beats per minute", value: 88, unit: "/min" }],
  ["[eGFR] 52 mL/min/1.73 m2", { amount: "52 mL/min/1.73 m2", value: 52, unit: "mL/min/{1.73_m2}" }],
  ["[Troponin] <0.01", { amount: "<0.01", value: 0.01 }],
  ["[Base excess] -4", { amount: "-4", value: -4 }],
  ["[Height] 5 feet 6 inches", { amount: "5 feet 6 inches", value: 5.5, unit: "[ft_i]" }],
  ["[INR] on 03/04/2021 was 2.6.", { amount: "2.6", value: 2.6 }],
  ["[Creatinine] rose from 1.1 to 2.3.", { amount: "2.3", value: 2.3 }],
  ["[Sugars] range from 90 to 130.", { amount: "90 to 130", value: 90, secondValue: 130 }],
  ["[ALT] is elevated at 120.", { amount: "120", value: 120 }],
  ["[NYHA] III today", { amount: "III", value: 3 }],
  ["Blood [group] O positive", { amount: "O positive" }],
  ["[Ferritin] | 12 | ng/mL | 15-150", { amount: "12 ng/mL", value: 12, unit: "ng/mL" }],
  ["Repeat [TSH] in 6 weeks.", {}],
  ["[Cultures] are pending, and he is 64.", {}],
  [
    "{Metoprolol} 25 mg p.o. b.i.d.",
    { amount: "25 mg", value: 25, unit: "mg", route: "oral", frequency: "twice daily" },
  ],
  ["She got 40 mg of IV {Lasix}.", { amount: "40 mg", value: 40, unit: "mg", route: "intravenous" }],
  [
    "{Tylenol} two tablets q4-6h prn",
    { amount: "two tablets", value: 2, unit: "{tablet}", frequency: "every 4-6 hours as needed" },
  ],
  ["{Amoxicillin} three times a day for 7 days", { frequency: "3 times daily" }],
])("%s", (marked, expected) => expect(amountsOf(marked)).toEqual([expected]));

test.each([
  ["[Hb] 7,9 g/dL le 09/05", { amount: "7,9 g/dL", value: 7.9, unit: "g/dL" }],
  ["[plaquettes] 562 G/L", { amount: "562 G/L", value: 562, unit: "10*9/L" }],
  ["[plaquettes] à 128 000", { amount: "128 000", value: 128000 }],
  ["[créat] 142 µmol/l", { amount: "142 µmol/l", value: 142, unit: "umol/L" }],
  ["[BU] négative", { amount: "négative" }],
  [
    "{Lovenox} 4000 UI SC x2/j",
    { amount: "4000 UI", value: 4000, unit: "[IU]", route: "subcutaneous", frequency: "twice daily" },
  ],
  ["{Kardégic} 75 1-0-0", { amount: "75", value: 75, frequency: "daily" }],
  ["{Torem} majoré à 20 mg/j", { amount: "20 mg", value: 20, unit: "mg", frequency: "daily" }],
])("%s", (marked, expected) => expect(amountsOf(marked, "fr")).toEqual([expected]));

test.each([
  ["[Na] 133 [K] 4.1 [B12] 280", ["133", "4.1", "280"]],
  ["[CBC] shows 60% [neutrophils], 8% [bands].", [undefined, "60%", "8%"]],
  ["[ESR], [CRP] and [TSH] were normal.", ["normal", "normal", "normal"]],
  ["Normal [lipase] and [amylase].", ["Normal", "Normal"]],
  ["[ER] positive, [PR] negative.", ["positive", "negative"]],
  ["[BUN] and [creatinine] were 32 and 1.3.", ["32", "1.3"]],
  ["[AST]/[ALT] 40/52", ["40", "52"]],
  ["[Na]\t[K]\t[Urea]\n138\t4.2\t7.5", ["138", "4.2", "7.5"]],
  ["{Aspirin}, {lisinopril} 10 mg and {insulin}.", [undefined, "10 mg", undefined]],
])("gives each name its own amount: %s", (marked, expected) =>
  expect(amountsOf(marked).map(({ amount }) => amount)).toEqual(expected),
);

test("a drug takes no neighbour's route or frequency", () => {
  expect(amountsOf("{Digoxin} daily, IV {heparin}, {senna} at night")).toEqual([
    { frequency: "daily" },
    { route: "intravenous" },
    { frequency: "at night" },
  ]);
});

test("a label's amount wins over the text", () => {
  expect(amountsOf("[Hgb] 9.1", "en", { amount: "91 g/L" })).toEqual([{ amount: "91 g/L", value: 91, unit: "g/L" }]);
});

test("any run of figures gives finite values and whole units", () => {
  const piece = fc.constantFrom(
    ..."[Hb] {aspirin} 1 2,5 1,000 .5 / - < mg per min % ' in from to and q h x , °".split(" "),
  );
  const line = fc
    .array(fc.tuple(piece, fc.constantFrom("", " ")), { maxLength: 14 })
    .map((parts) => parts.flat().join(""));
  const isSound = (marked, language) =>
    amountsOf(marked, language).every(
      ({ value = 0, secondValue = 0, unit = "g", frequency = "" }) =>
        Number.isFinite(value + secondValue) && !/^$|\/$|\/\//.test(unit) && !frequency.includes("NaN"),
    );
  fc.assert(fc.property(line, fc.constantFrom("en", "fr"), isSound), { seed: 1, numRuns: 1500 });
});

test.each([
  ["80 mg of {Depo-Medrol} with 2 cc of 1% {Xylocaine}", ["80 mg", "2 cc"]],
  ["{Clopidogrel} ({Plavix}) 75 mg", ["75 mg", "75 mg"]],
  ["The screen was positive for [morphine] and [methadone].", ["positive", "positive"]],
  ["[Estrogen receptor] - POSITIVE\t\t140", ["POSITIVE"]],
])("%j has the amounts %j", (marked, amounts) => {
  expect(amountsOf(marked).map(({ amount }) => amount)).toEqual(amounts);
});
