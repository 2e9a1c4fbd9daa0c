import fc from "fast-check";
import { expect, test } from "vitest";
import { hashText } from "../../../lib/learning/hash.ts";
import { mergeFacts } from "../../../lib/timelines/occurrences/mergeFacts.ts";
import { mergeOccurrences } from "../../../lib/timelines/occurrences/mergeOccurrences.ts";
import { sideOf } from "../../../lib/timelines/occurrences/wording.ts";
import { formatDays } from "../../../lib/timelines/times/calendar.ts";
import { daysOfValue } from "../../../lib/timelines/times/timeValues.ts";
import { told } from "./told.ts";

const ABOVE = {
  NSTEMI: ["MI"],
  appendectomy: ["surgery"],
  "chest pain": ["pain"],
  paclitaxel: ["chemotherapy"],
  carboplatin: ["chemotherapy"],
  Percocet: ["acetaminophen"],
};
const hierarchy = {
  ancestorsOf: (id) => ABOVE[id] ?? [],
  isGeneral: (id) => ["surgery", "pain", "chemotherapy"].includes(id),
};

const inDomain =
  (domain) =>
  (conceptId, noteDate, when, { sentence, passage, ...rest } = {}) => ({
    ...told(noteDate, when, rest),
    ...{ side: null, site: null, amount: null, value: null, ...rest },
    ...{ domain, conceptId, conceptName: conceptId, phrase: conceptId, phraseKey: conceptId },
    wording: sentence ? [sentence, passage].filter(Boolean).map((words) => hashText(words)) : null,
  });
const [condition, drug, procedure, measurement, habit] = "condition drug procedure measurement habit"
  .split(" ")
  .map(inDomain);

const stop = (when) => ({
  stopped: true,
  ...(when && { endDate: formatDays(daysOfValue(when)).first, endsWithin: formatDays(daysOfValue(when)) }),
});
const [going, denied] = [{ docTimeRel: "BEFORE/OVERLAP" }, { polarity: "NEG", happened: false }];
const numbered = (mentions) => mentions.map((each, at) => ({ ...each, eventId: `e${at}`, startOffset: at }));

const outline = (mentions) =>
  mergeFacts(numbered(mentions), hierarchy).map((fact) =>
    [fact.side, fact.conceptName, fact.amount, fact.bestDate, fact.endDate && `to ${fact.endDate}`]
      .concat(fact.ongoing && "ongoing", fact.conflicting && "conflict", `x${fact.eventIds.length}`)
      .filter(Boolean)
      .join(" "),
  );

// biome-ignore format: a table
test.each([
  ["a broader mention joins the narrowest", [condition("MI", "2021-01-05", "2020"), condition("NSTEMI", "2020-04-01", "2020-03-03"), condition("MI", "2022-01-05", "undated")], ["NSTEMI 2020-03-03 x3"]],
  ["but not across dates", [condition("MI", "2021-01-05", "2015"), condition("NSTEMI", "2021-01-05", "2020")], ["MI 2015-07-02 x1", "NSTEMI 2020-07-01 x1"]],
  ["a whole class lends no date", [procedure("appendectomy", "2021-01-05", "undated"), procedure("surgery", "2021-01-05", "2020-03-03")], ["appendectomy x1", "surgery 2020-03-03 x1"]],
  ["today's pain is not that of years ago", [condition("chest pain", "2015-06-01", "2015-03-03"), condition("pain", "2021-01-05", "ongoing")], ["chest pain 2015-03-03 x1", "pain ongoing x1"]],
  ["an ingredient is not its combination", [drug("acetaminophen", "2021-01-05", "ongoing"), drug("Percocet", "2021-01-05", "ongoing")], ["acetaminophen ongoing x1", "Percocet ongoing x1"]],
  ["a site that the concept leaves out keeps two apart", [condition("pain", "2021-01-05", "ongoing", { site: "toe" }), condition("pain", "2021-01-05", "ongoing", { site: "ear" }), condition("chest pain", "2021-01-05", "ongoing")], ["pain ongoing x1", "pain ongoing x1", "chest pain ongoing x1"]],
  ["left never merges with right", [procedure("mastectomy", "2021-01-05", "2020", { side: "left" }), procedure("mastectomy", "2021-01-05", "2020", { side: "right" }), procedure("mastectomy", "2021-02-05", "undated")], ["left mastectomy 2020-07-01 x1", "right mastectomy 2020-07-01 x2"]],
  ["one date is one fact, though one note has it over", [condition("AF", "2024-01-09", "2024-01-09", going), condition("AF", "2024-02-15", "2024-01-09"), condition("AF", "2024-03-15", "2024-01-09", going)], ["AF 2024-01-09 ongoing x3"]],
  ["a fever is another a year later", [condition("fever", "2020-01-05", "seen"), condition("fever", "2020-01-09", "seen"), condition("fever", "2021-01-05", "seen")], ["fever 2020-01-05 ongoing x2", "fever 2021-01-05 ongoing x1"]],
  ["a cancer is the same", [condition("cancer", "2020-01-05", "2020-01-02", { chronic: true }), condition("cancer", "2020-03-09", "2020-03-01", { chronic: true }), condition("cancer", "2023-01-05", "seen", { chronic: true })], ["cancer 2020-01-02 ongoing x3"]],
  ["a known disease is not dated to the visit", [condition("HTN", "2020-01-05", "ongoing"), condition("HTN", "2020-01-05", "seen")], ["HTN ongoing x2"]],
  ["a drug stays one as its dose changes", [drug("warfarin", "2020-01-05", "ongoing", { amount: "5 mg" }), drug("warfarin", "2020-06-05", "ongoing", { amount: "7 mg" })], ["warfarin 7 mg ongoing x2"]],
  ["a stop in a later note ends it", [drug("warfarin", "2020-01-05", "2019", going), drug("warfarin", "2020-06-05", "undated", stop("2020-05-01"))], ["warfarin 2019-07-02 to 2020-05-01 x2"]],
  ["so does one with no date", [drug("warfarin", "2020-01-05", "ongoing"), drug("warfarin", "2020-06-05", "ongoing", stop())], ["warfarin x2"]],
  ["an end that is still to come does not", [drug("cefalexin", "2020-01-05", "ongoing", { ...stop("2020-01-12"), stopped: false })], ["cefalexin to 2020-01-12 ongoing x1"]],
  ["a copied sentence does not reopen it", [drug("warfarin", "2020-01-05", "ongoing", { sentence: "a" }), drug("warfarin", "2020-06-05", "undated", stop("2020-05-01")), drug("warfarin", "2024-01-05", "ongoing", { sentence: "a" })], ["warfarin to 2020-05-01 x3"]],
  ["nor does a history, or its old start", [drug("warfarin", "2020-06-05", "2019", { ...going, ...stop("2020-05-01") }), drug("warfarin", "2023-01-05", "ongoing", { history: true }), drug("warfarin", "2024-01-05", "2019", going)], ["warfarin 2019-07-02 to 2020-05-01 x3"]],
  ["news does, whatever stop is copied after it", [drug("warfarin", "2020-06-05", "undated", { ...stop(), sentence: "held" }), drug("warfarin", "2021-01-05", "ongoing", { sentence: "back on" }), drug("warfarin", "2022-01-05", "undated", { ...stop(), sentence: "held" })], ["warfarin x2", "warfarin ongoing x1"]],
  ["the stop of a class ends each of its drugs", [drug("paclitaxel", "2020-01-05", "ongoing"), drug("carboplatin", "2020-01-05", "ongoing"), drug("chemotherapy", "2020-06-05", "undated", stop("2020-05-01"))], ["paclitaxel to 2020-05-01 x1", "carboplatin to 2020-05-01 x2"]],
  ["but not one that its own note has current", [drug("chemotherapy", "2020-06-05", "undated", stop("2020-05-01")), drug("paclitaxel", "2020-06-05", "ongoing")], ["chemotherapy to 2020-05-01 x1", "paclitaxel ongoing x1"]],
  ["a later denial ends a habit", [habit("tobacco", "2020-01-05", "ongoing"), habit("tobacco", "2022-01-05", "seen", denied)], ["tobacco x1", "tobacco 2022-01-05 x1"]],
  ["a copied 'two weeks ago' keeps its first date", [procedure("biopsy", "2020-01-15", "2020-01-01", { sentence: "a", passage: "ab" }), procedure("biopsy", "2020-06-15", "2020-06-01", { sentence: "a", passage: "ab" })], ["biopsy 2020-01-01 x2"]],
  ["one sentence alone may be true twice", [condition("cough", "2020-01-15", "2020-01-12", { sentence: "a", passage: "ab" }), condition("cough", "2021-06-15", "2021-06-12", { sentence: "a", passage: "ac" })], ["cough 2020-01-12 x1", "cough 2021-06-12 x1"]],
  ["what is denied at every visit is one row", ["2020-01-05", "2021-01-05", "2022-01-05"].map((day) => condition("fever", day, "seen", denied)), ["fever 2020-01-05 x3"]],
  ["to deny pain is not to deny chest pain", [condition("pain", "2020-01-05", "seen", denied), condition("chest pain", "2020-01-05", "seen", denied)], ["pain 2020-01-05 x1", "chest pain 2020-01-05 x1"]],
  ["each measured value is a row", [["2020-01-05", 9], ["2020-01-05", 9], ["2020-01-05", 8], ["2020-01-06", 9]].map(([day, value]) => measurement("Hgb", day, "seen", { value, amount: `${value}` })), ["Hgb 9 2020-01-05 x2", "Hgb 8 2020-01-05 x1", "Hgb 9 2020-01-06 x1"]],
])("%s", (_, mentions, expected) => expect(outline(mentions)).toEqual(expected));

test("a stop bounds the end of an occurrence too, whatever is copied later", () => {
  const copied = (day) => drug("chemotherapy", day, "2020-03", { ...going, sentence: "on since March" });
  const mentions = [
    copied("2020-04-01"),
    drug("chemotherapy", "2020-09-01", "undated", stop("2020-08")),
    copied("2024-01-05"),
  ];
  expect(mergeOccurrences(numbered(mentions))).toMatchObject([
    { endsWithin: { first: "2020-08-01", last: "2020-08-31" } },
  ]);
});

test.each([
  ["left to right shunt", "right to left shunt"],
  ["shunt gauche-droite", "shunt droite-gauche"],
  ["sit to stand transfer", "stand to sit transfer"],
])("%s is not %s", (...phrases) => {
  const mentions = numbered(phrases.map((phrase) => ({ ...condition("shunt", "2020-01-05", "ongoing"), phrase })));
  expect(mergeOccurrences(mentions)).toHaveLength(2);
  expect(mergeFacts(mentions, hierarchy)).toHaveLength(2);
});

test.each([
  ["en", "[left mastectomy] and right biopsy", "left"],
  ["en", "s/p R [mastectomy]", "right"],
  ["en", "[mastectomy] on the left", "left"],
  ["en", "[edema] of both legs", "both"],
  ["en", "[biopsy], right mastectomy and radiotherapy", null],
  ["en", "[biopsy], right mastectomy.", null],
  ["en", "[pain] right after eating", null],
  ["en", "[left to right shunt]", null],
  ["fr", "[mastectomie] droite", "right"],
  ["fr", "[cancer] du sein gauche", "left"],
  ["fr", "[vitamine D]", null],
])("in %s, the side of %s is %s", (language, marked, side) => {
  const phrase = { start: marked.indexOf("["), end: marked.indexOf("]") - 1 };
  expect(sideOf(marked.replace(/[[\]]/g, ""), phrase, language)).toBe(side);
});

test("each mention is in one possible fact, in whatever order they come", () => {
  const mention = fc
    .tuple(
      fc.constantFrom(condition, drug, procedure),
      fc.constantFrom("MI", "NSTEMI", "chemotherapy", "paclitaxel"),
      fc.constantFrom("2021-01-05", "2021-01-20", "2022-06-01", null),
      fc.constantFrom("2019", "2020", "2020-03", "2020-03-03", "undated", "ongoing"),
      fc.constantFrom(
        {},
        going,
        denied,
        stop(),
        stop("2020-12"),
        { side: "left" },
        { side: "right" },
        { chronic: true },
      ),
      fc.constantFrom({}, { sentence: "a" }, { sentence: "a", passage: "ab" }),
    )
    .map(([make, concept, day, when, rest, words]) => make(concept, day, when, { ...rest, ...words }));
  fc.assert(
    fc.property(fc.array(mention, { maxLength: 14, size: "max" }), (drawn) => {
      const mentions = numbered(drawn);
      const facts = mergeFacts(mentions, hierarchy);
      expect(mergeFacts(mentions.toReversed(), hierarchy)).toEqual(facts);
      expect(facts.flatMap((fact) => fact.eventIds).sort()).toEqual(mentions.map((each) => each.eventId).sort());
      for (const { eventIds, startsWithin, endsWithin, bestDate } of facts) {
        const sides = mentions.filter((each) => eventIds.includes(each.eventId)).flatMap((each) => each.side ?? []);
        expect(new Set(sides).size).toBeLessThan(2);
        for (const days of [
          [startsWithin.first, bestDate, startsWithin.last, endsWithin.last],
          [startsWithin.first, endsWithin.first, endsWithin.last],
        ].map((each) => each.filter(Boolean))) {
          expect(days.toSorted()).toEqual(days);
        }
      }
    }),
    { seed: 7, numRuns: 300 },
  );
});

test("what is told in between of other things changes no fact, so a family can be merged again alone", () => {
  const seen = (concept) => drug(concept, "2021-01-01", "seen", going);
  const drugs = numbered(["paclitaxel", "Percocet", "Percocet", "chemotherapy", "carboplatin"].map(seen));
  const isAkin = ({ conceptId }) => conceptId !== "Percocet";
  const alone = mergeFacts(drugs.filter(isAkin), hierarchy);
  expect(alone).toHaveLength(2);
  expect(mergeFacts(drugs, hierarchy).filter(isAkin)).toEqual(alone);
});
