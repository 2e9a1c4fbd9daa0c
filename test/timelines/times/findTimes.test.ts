import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { segment } from "../../../lib/language/text/segment.ts";
import { findTimes } from "../../../lib/timelines/times/findTimes.ts";
import { readDay } from "../../../lib/timelines/times/readDay.ts";
import { analysed, mark, unmark } from "./marked.ts";

// A Tuesday.
const createdAt = "2021-06-15";

function timesOf(text, note = {}, given = undefined) {
  const whole = { text, language: "en", createdAt, ...note };
  return findTimes(analysed(text, whole.language), whole, given);
}

/** Each time is marked with its value, or with its class if it has none. */
function check(marked, note) {
  const { text } = unmark(marked);
  const found = timesOf(text, note).map((time) => ({ ...time, label: time.value ?? time.class }));
  expect(mark(text, found)).toBe(marked);
}

const ENGLISH = {
  "whole dates": [
    "Seen [02/11/21](2021-02-11), [2-11-2021](2021-02-11), [2021-02-11](2021-02-11) and [2021/2/11](2021-02-11).",
    "Hernia repair [8/4/69](1969-08-04). DOB: [3/4/25](1925-03-04). The licence is due on [3/4/29](2029-03-04).",
    "MRI [12-Nov-18](2018-11-12), CT [12NOV2018](2018-11-12), PET [Nov. 12th, 2018](2018-11-12).",
    "SEEN ON [THURSDAY, THE 4TH OF MARCH 2021](2021-03-04).",
    "Echo on [17\r\n   October 2019](2019-10-17) was normal.",
    "Admitted [25/03/2021](2021-03-25).",
    "Clinic of [May 3](2021-05-03)\n\n[2019](2019): stroke.",
  ],
  "partial dates": [
    "In [August 2017](2017-08) frank bleeding began, again in [9/2018](2018-09) and in [Jan '19](2019-01).",
    "CABG [1998](1998), stent ([2004](2004)), smoked [1970](1970)-[1995](1995), in [the 1980s](198).",
    "Well until [4/97](1997-04). Worse since [mid-March](2021-03), as in [late 2019](2019).",
    "He was ill [last March](2021-03), [last June](2020-06) and in [July of last year](2020-07).",
    "It began [last winter](2021-WI), as in [the fall of 2018](2018-FA), before [Christmas](2020-12-25).",
    "She was seen on [5/10](2021-05-10) and will return on [7/12](2021-07-12).",
    "The booster is due in [August](2021-08). Second dose booked for [10/15](2021-10-15).",
    "She was discharged on [the 9th](2021-06-09).",
    "He fell on [November 2](2020-11-02).",
    "The scan is scheduled for [February 2](2022-02-02).",
    "She was admitted on [March 3, 2016](2016-03-03). On [March 9](2016-03-09) she went home.",
    "Seen in [May](2021-05).",
    "MI '[09](2009), stroke in [Sept. of 2016](2016-09). Vancomycin d/c'd [6/13](2021-06-13). Day 6/14 of 2/2 drugs.",
  ],
  "written years": [
    "Fusion in [June of 88](1988-06), revised [Oct. 3 , 2004](2004-10-03) and [May 9, 06](2006-05-09).",
    "[2013 November](2013-11): relapse. MRI [2014-Feb-07](2014-02-07). In [2016](2016), on [March 3](2016-03-03), she fell.",
    "Ablation in [03/15](2015-03), again in [11/12](2012-11).\n\nA check on [03/15](2021-03-15).",
    "In [March](2021-03) [45 minutes](PT45M) of walking tired her.",
  ],
  "compound dates": [
    "Clinic is on [the second Tuesday of next month](2021-07-13), and surgery will be [two weeks from Monday](2021-07-05).",
    "He was seen [Thursday, 3/4/21](2021-03-04) and [a week ago Friday](2021-06-04).",
  ],
  "one order of day and month": [
    "Scan [07/05/2021](2021-05-07), clinic [18/05/2021](2021-05-18), biopsy on [01/06](2021-06-01).",
    "Scan [18/05/2021](2021-05-18), clinic [05/19/2021](2021-05-19), biopsy [06/01/2021](2021-06-01).",
  ],
  shorthand: [
    "[2/12](P2M) hx of low mood, worse over [the past 3/7](P3D). Trimethoprim [BD](P1D), [3/7](P3D) course.",
    "Caesarean [x2](QUANTIFIER), oriented x3, mass 2 x 3 cm. Morphine [q.4h.](PT4H) for [2-1/2 days](P2.5D).",
  ],
  ranges: [
    "Radiation [3 April](2021-04-03) – [12 May](2021-05-12).",
    "Admitted [March 3](2019-03-03)-[7, 2019](2019-03-07) and [2](2020-05-02)-[6 May 2020](2020-05-06).",
    "Treated from [November](2018-11) to [February 2019](2019-02).",
    "Stay: [12/28/2019](2019-12-28) - [1/3](2020-01-03).",
    "Stay [03/01/2021](2021-03-01)-[03/05/2021](2021-03-05).",
    "Cefazolin ([6/2](2021-06-02)-[6/9](2021-06-09)).",
  ],
  "times of day": [
    "Arrived [04/02/2021 7:05 PM](2021-04-02T19:05). Intubated at [23:10](2021-04-02T23:10), died at [2 a.m.](2021-04-03T02:00)",
    "Drawn [2021-04-02T08:30:00Z](2021-04-02T08:30), then [4/3/21 at 0600](2021-04-03T06:00).",
    "It began [yesterday at noon](2021-06-14T12:00), eased [last night](2021-06-14TNI) and [this morning](2021-06-15TMO).",
    "It began at [12:15 am on June 3](2021-06-03T00:15).",
    "Take it [daily](P1D) at [8 pm](T20:00).",
  ],
  "weekdays and near times": [
    "She fell on [Friday](2021-06-11).",
    "She will return on [Friday](2021-06-18).",
    "Follow up [Thursday](2021-06-17).",
    "Seen [last Tuesday](2021-06-08), [last week](2021-W23), [last month](2021-05). Due [next year](2022).",
    "It started [three weeks ago](2021-05-25), or [about 18 months ago](2019-12), not [2 yrs ago](2019).",
    "RTC [6 wks](2021-07-27). Repeat it [in 3 months](2021-09).",
    "The rash cleared in [4 days](P4D).",
    "It began [several years ago](DATE), maybe [5-6 years ago](DATE).",
  ],
  "durations and frequencies": [
    "Cough for [ten days](P10D), fever [x3d](P3D), a [two-week](P2W) history of pain over [the past year](P1Y).",
    "It lasted [an hour and a half](PT1.5H), then [2 years and 3 months](P27M), then [3-4 days](DURATION).",
    "Take it [twice daily](P1D), [b.i.d.](P1D), [q6h](PT6H), [every other day](P2D) or [3 times a week](P1W).",
    "Wheeze for [3/7](P3D), a fall [2/12 ago](2021-04). Review [in 6/52](2021-07-27).",
    "It happened [twice](QUANTIFIER). The [postoperative](PREPOSTEXP) course was calm.",
  ],
  ages: [
    "A 45-year-old man, 45 years old, 45 y/o, aged 45 years, had a stroke at [age 40](DATE).",
    "Born at [34 weeks](DATE) gestation.",
  ],
  "what is not a time": [
    "MRN 20190412, BP 118/76, pain 7/10, 3/6 murmur, strength 4/5, 2/12 nodes, vision 20/40, Apgars 8/9/10.",
    "Pain went from 8/10 to 3/10. He is on 1/2 tablet of Percocet 5/325 and Vytorin 10/40.",
    "ANA 1:160, titer 1/2000, CK 1998, WBC 2010, vitamin D 2000 IU, heparin 1950 units, call 555-2019.",
    "He may march on. In the 80s, sat 92%. This may help. Risk of a fall. L4-5, T2 N1, version 1.2.10.",
    "PREOPERATIVE DIAGNOSIS: Hernia. Pulse 88 per minute, PTT 29 sec.",
    "She lives at 1987 North Oak Avenue, Apt 2004, and drives a 2009 Corolla. See www.example.org/2020-05-04/diet.",
    "Taper 40-30-20. Insulin 70/30. Na 138, K 4.1. I:E 1:20. A second opinion. Dose 2 may be late.",
  ],
  "impossible dates": ["Given [31 June 2020](DATE), [2/29/2021](DATE), [February 30](DATE) and [14/14/2020](DATE)."],
};

const FRENCH = {
  dates: [
    "Vu le [05/02/2019](2019-02-05), le [05.02.19](2019-02-05), le [1er FÉVRIER 2019](2019-02-01) et le [7 sept. 2020](2020-09-07).",
    "Opérée le [3 aou\u0302t\n2017](2017-08-03), revue [fin mars](2021-03), puis [l’été dernier](2020-SU).",
    "Toux depuis le [22.04](2021-04-22), température à 38.12.",
    "Séjour du [28](2021-04-28) au [2 mai 2021](2021-05-02), puis du [3](2021-06-03) au [5/06](2021-06-05).",
    "Traité d'[octobre](2019-10) à [mars 2020](2020-03). PTH [2012](2012).",
    "PTG en [98](1998). Scanner prévu [jeudi 24](2021-06-24), RDV le [12 juillet 21 à 10h](2021-07-12T10:00).",
    "Vue le [07 11 2018](2018-11-07), en [janvier 19](2019-01) et en [avril de l'an dernier](2020-04).",
    "Revoir [vendredi en quinze](2021-07-02), puis [le dernier mardi de juillet](2021-07-27).",
    "Chute dans [la nuit du 3 au 4 mai](2021-05-03TNI).",
  ],
  "near times": [
    "Il est tombé [samedi](2021-06-12) et sera revu [lundi](2021-06-21).",
    "Fièvre [avant-hier](2021-06-13), [hier soir à 22h30](2021-06-14T22:30) et [ce matin](2021-06-15TMO).",
    "IDM [il y a une dizaine d'années](2011), contrôle [dans dix-huit mois](2022-12) ou [la semaine prochaine](2021-W25).",
    "Entrée le [12/06 à 9h](2021-06-12T09:00), bloc à [14h15](2021-06-12T14:15), pendant [1h30](PT90M).",
  ],
  "durations and frequencies": [
    "Homme de 61 ans, diabétique depuis [vingt et un ans](P21Y), fébrile depuis [48 h](PT48H), AVC à [55 ans](DATE).",
    "Nourrisson de 4 mois, né à [35 SA](DATE), traité [sept jours](P7D).",
    "1 g [x3/j](P1D), [deux fois par semaine](P1W), [toutes les 8 heures](PT8H), [un jour sur deux](P2D).",
  ],
  "what is not a time": [
    "TA 12/7, EVA à 6/10, souffle 2/6, AV 8/10, fracture du 1/3 inférieur, 1/2 cp, CPK à 1998, AAN 1/1280.",
    "Domicile : 12 rue du 8 Mai 1945, puis 2010 route de Lyon. Appeler le 15.",
    "Il a été opéré. Hernie L5-S1, pT2 N0 M1, 38°5, dossier n° 2019, 2000 UI, sept ganglions.",
  ],
  "impossible dates": ["Vu le [31 septembre 2020](DATE) et le [30/02/2021](DATE)."],
};

for (const [language, kinds] of Object.entries({ en: ENGLISH, fr: FRENCH })) {
  for (const [kind, sentences] of Object.entries(kinds)) {
    describe(`${language}: ${kind}`, () => it.each(sentences)("%s", (marked) => check(marked, { language })));
  }
}

it("follows date_order", () => check("Seen [03/04/2019](2019-04-03).", { dateOrder: "dmy" }));

it("reads shifted years and the marks of de-identification", () => {
  const text = "Dr. [**Last Name 2140**] saw her [**2143-2-9**], on [**2-11**] and in [**7-/2139**]. MI [**2131**].";
  const times = timesOf(text, { createdAt: "2143-02-20" });
  expect(times.map(({ start, end, value }) => [text.slice(start, end), value])).toEqual([
    ["2143-2-9", "2143-02-09"],
    ["2-11", "2143-02-11"],
    ["7-/2139", "2139-07"],
    ["2131", "2131"],
  ]);
});

it("invents nothing without a note date", () => {
  const marked =
    "Seen [yesterday](DATE), [2 years ago](DATE), on [March 3](XXXX-03-03).\n\nAnd on [5/6/99](1999-05-06).";
  check(marked, { createdAt: undefined });
  expect(timesOf(unmark(marked).text, { createdAt: undefined }).filter((time) => time.period)).toHaveLength(1);
});

it.each([
  ["in February 2020", "2020-02-01", "2020-02-29"],
  ["in the first week of March", "2021-03-01", "2021-03-07"],
  ["in the latter half of 2019", "2019-07-02", "2019-12-31"],
  ["last week", "2021-06-07", "2021-06-13"],
  ["three weeks ago", "2021-05-25", "2021-05-25"],
  ["about three weeks ago", "2021-05-22", "2021-05-28"],
  ["2 to 3 weeks ago", "2021-05-25", "2021-06-01"],
  ["more than two years ago", null, "2019-12-31"],
  ["over the last 4 days", "2021-06-11", "2021-06-15"],
])("gives the period of %s", (words, first, last) => {
  expect(timesOf(`It changed ${words}.`)[0].period).toEqual({ first, last });
});

it("reads given spans, and keeps what their labels say", () => {
  const { text, marks } = unmark("Pain [5/10](), [two days]() ago, [back then]() and [Monday]().");
  const given = marks.map(({ start, end }) => ({ kind: "time", start, end }));
  given[3].value = "2020-01-06";
  expect(timesOf(text, {}, given)).toMatchObject([
    { ...given[0], value: "2021-05-10" },
    { ...given[1], value: "2021-06-13" },
    { ...given[2], class: "DATE" },
    { ...given[3], period: { first: "2020-01-06", last: "2020-01-06" } },
  ]);
});

it.each([
  ["Tuesday, March 2, 2021 10:15", "en", "2021-03-02"],
  ["le 2 mars 2021", "en", "2021-03-02"],
  ["02/03/21", "fr", "2021-03-02"],
  ["31/04/2021", "fr", undefined],
  ["March 2021", "en", undefined],
  ["not known, but before 02/03/2021", "en", undefined],
])("reads the field %s", (text, language, day) => expect(readDay(text, language)).toBe(day));

it("gives ordered spans and real periods for any text", () => {
  const words = [ENGLISH, FRENCH]
    .flatMap((kinds) => Object.values(kinds).flat())
    .flatMap((marked) => unmark(marked).text.split(" "));
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...words), weight: 6 },
    fc.nat(2100).map(String),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  const texts = fc.array(fc.tuple(piece, fc.constantFrom(" ", " ", " ", "", "/", "-", "\n")), {
    maxLength: 40,
    size: "max",
  });
  fc.assert(
    fc.property(texts, fc.constantFrom("en", "fr"), fc.constantFrom(createdAt, undefined), (pieces, language, day) => {
      const text = pieces.flat().join("");
      let reached = 0;
      for (const { start, end, period, value } of findTimes(segment(text, language), {
        text,
        language,
        createdAt: day,
      })) {
        expect(start >= reached && end > start && end <= text.length).toBe(true);
        expect(text.slice(start, end)).toBe(text.slice(start, end).trim());
        expect(value ?? "").not.toMatch(/NaN|undefined|Infinity/);
        const days = [period?.first, period?.last].filter(Boolean);
        expect(days.map((bound) => new Date(bound).toISOString().slice(0, 10)).sort()).toEqual(days);
        reached = end;
      }
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 600) },
  );
});
