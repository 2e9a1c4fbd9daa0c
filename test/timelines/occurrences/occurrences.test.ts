import fc from "fast-check";
import { expect, it } from "vitest";
import { mergeOccurrences } from "../../../lib/timelines/occurrences/mergeOccurrences.ts";
import { phraseKey, searchTerms } from "../../../lib/timelines/occurrences/searchTerms.ts";
import { formatDay, parseDay } from "../../../lib/timelines/times/calendar.ts";
import { told } from "./told.ts";

it.each(
  `fever=FEVERS, biopsy=biopsies, rash=rashes, headache=headaches, abscess=abscesses, sinus=sinuses, virus=viruses,
  metastasis=metastases, embolus=emboli, vertebra=vertebrae, diverticulum=diverticula, varix=varices, eye=eyes,
  phalanx=phalanges, stoma=stomata, foot=feet, calf=calves, x-ray=X-rays, reflex=reflexes, valve=valves,
  lesion=lesions, leg=legs, knee=knees, chest pain=pains in the chest, Crohn's disease=Crohn disease,
  œdème=oedemes, fièvre=FIEVRES, calcul rénal=calculs rénaux, genou=genoux, douleur de l'épaule=douleurs aux épaules`
    .split(/,\s+/)
    .map((pair) => pair.split("=")),
)("finds %s by %s", (one, other) => expect(phraseKey(other)).toBe(phraseKey(one)));

it.each([
  ["hepatitis A", "hepatitis B"],
  ["ileus", "ileum"],
  ["MS", "MI"],
  ["left knee pain", "right knee pain"],
  ["colitis", "colic"],
  ["gastritis", "gastric"],
  ["type 1 diabetes", "type 2 diabetes"],
])("keeps %s apart from %s", (one, other) => expect(phraseKey(other)).not.toBe(phraseKey(one)));

it("has a key for a phrase without terms", () => expect([searchTerms("AT"), phraseKey("AT")]).toEqual([[], "at"]));

const ongoing = { docTimeRel: "BEFORE/OVERLAP" };
const outline = (mentions) =>
  mergeOccurrences(mentions).map(
    ({ bestDate, eventIds, conflicting }) => `${bestDate} x${eventIds.length}${conflicting ? " conflict" : ""}`,
  );

it("merges compatible mentions, with the tightest bounds", () => {
  const mentions = [told("2021-05-01", "2020"), told("2020-03-05", "2020-03-03"), told("2020-09-01", "undated")];
  expect(mergeOccurrences(mentions)).toMatchObject([
    {
      startsWithin: { first: "2020-03-03", last: "2020-03-03" },
      bestDate: "2020-03-03",
      datePrecision: "day",
      eventIds: ["2020-03-05 2020-03-03", "2020-09-01 undated", "2021-05-01 2020"],
      firstMentioned: "2020-03-05",
      lastMentioned: "2021-05-01",
      conflicting: false,
    },
  ]);
});

// biome-ignore format: a table
it.each([
  ["different years stay two", [told("2021-01-05", "2015"), told("2021-02-05", "2019")], ["2015-07-02 x1", "2019-07-02 x1"]],
  ["a vague date bridges nothing", [told("2021-01-05", "2020-02-03"), told("2021-01-05", "2020-08-03"), told("2021-02-05", "2020")], ["2020-02-03 x1", "2020-08-03 x2"]],
  ["an undated mention of one of two stays alone", [told("2021-01-05", "2015"), told("2021-01-05", "2019"), told("2021-02-05", "undated")], ["2015-07-02 x1", "2019-07-02 x1", "null x1"]],
  ["near dates in two notes conflict", [told("2021-01-05", "2020-03-03"), told("2021-02-05", "2020-03-05")], ["2020-03-03 x1 conflict", "2020-03-05 x1 conflict"]],
  ["near dates in one note are two events", [told("2021-01-05", "2020-03-03"), told("2021-01-05", "2020-03-05")], ["2020-03-03 x1", "2020-03-05 x1"]],
  ["a repeat after the first note is no conflict", [told("2020-03-04", "2020-03-03"), told("2020-03-06", "2020-03-05")], ["2020-03-03 x1", "2020-03-05 x1"]],
  ["two starts of one illness conflict", [told("2021-01-05", "2010", ongoing), told("2021-02-05", "2014", ongoing)], ["2010-07-02 x1 conflict", "2014-07-02 x1 conflict"]],
  ["a count of weeks is no exact day", [told("2020-03-15", "2020-03-01", { datePrecision: "week" }), told("2021-01-05", "2020-03-03")], ["2020-03-03 x2"]],
  ["an illness seen at many visits is one", [told("2019-01-05", "2010", ongoing), told("2020-01-05", "seen"), told("2021-01-05", "ongoing")], ["2010-07-02 x3"]],
  ["an examination at each visit is its own", [told("2019-01-05", "seen"), told("2020-01-05", "seen")], ["2019-01-05 x1", "2020-01-05 x1"]],
  ["a later note's date finds the visit", [told("2019-01-05", "seen"), told("2020-01-05", "2019-01")], ["2019-01-05 x2"]],
  ["denied, planned and others' events stay apart", [
    told("2021-01-05", "2020"),
    told("2021-01-06", "2020", { polarity: "NEG", happened: false }),
    told("2021-01-07", "2020", { subject: "OTHER", happened: false }),
    told("2019-01-08", "2020", { docTimeRel: "AFTER", happened: false }),
  ], Array(4).fill("2020-07-01 x1")],
])("%s", (_, mentions, expected) => expect(outline(mentions)).toEqual(expected));

it("gives each mention one sound occurrence, in whatever order they come", () => {
  const whens = "2019 2020 2020-03 2020-04 2020-03-03 2020-03-05 2020-W10 undated seen ongoing".split(" ");
  const drawn = fc.array(
    fc.tuple(
      fc.nat(5),
      fc.constantFrom(...whens),
      fc.constantFrom({}, {}, ongoing, { polarity: "NEG", happened: false }),
      fc.nat(),
    ),
    { maxLength: 14, size: "max" },
  );
  fc.assert(
    fc.property(drawn, (rows) => {
      const mentions = rows.map(([note, when, rest], offset) =>
        told(formatDay(parseDay("2021-01-01") + 40 * note), when, {
          ...rest,
          startOffset: offset,
          eventId: String(offset),
        }),
      );
      const occurrences = mergeOccurrences(mentions);
      expect(mergeOccurrences(mentions.toSorted((a, b) => rows[a.startOffset][3] - rows[b.startOffset][3]))).toEqual(
        occurrences,
      );
      expect(occurrences.flatMap(({ eventIds }) => eventIds).sort()).toEqual(
        mentions.map(({ eventId }) => eventId).sort(),
      );
      for (const { eventIds, startsWithin, bestDate, happened } of occurrences) {
        for (const member of eventIds.map((id) => mentions[id])) {
          const days = [
            member.startsWithin.first,
            startsWithin.first,
            bestDate,
            startsWithin.last,
            member.startsWithin.last,
          ].filter(Boolean);
          expect(days.toSorted()).toEqual(days);
          expect(member.happened).toBe(happened);
        }
      }
    }),
    { seed: 4, numRuns: 400 },
  );
});
