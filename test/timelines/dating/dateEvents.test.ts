import fc from "fast-check";
import { expect, it } from "vitest";
import { segment } from "../../../lib/language/text/segment.ts";
import { dateEvents } from "../../../lib/timelines/dating/dateEvents.ts";
import { formatDay, parseDay } from "../../../lib/timelines/times/calendar.ts";
import { findTimes } from "../../../lib/timelines/times/findTimes.ts";
import { unmark } from "../times/marked.ts";
import { createdAt, DOC_TIME, date, eventAt, LINKS, range, summary } from "./markedEvents.ts";

// biome-ignore format: a table
it.each([
  ["A [stroke](past in 0) in 2016.", "2016-01-01..2016-12-31 2016-07-01 year stated"],
  ["A [stroke](past in 0) in 2021.", "2021-01-01..2021-06-15 2021-03-24 year stated"],
  ["[Angina](ongoing from 0) since April.", "2021-04-01..2021-04-30 2021-04-15 month stated"],
  ["A [stroke](past in 0) about two weeks ago.", "2021-05-29..2021-06-04 2021-06-01 week stated"],
  ["A [scan](planned in 0) today.", "2021-06-15..2021-06-15 2021-06-15 day stated"],
  ["A [stroke](past before 0) before 2016.", "..2016-01-01"],
  ["A [stroke](past).", "..2021-06-15"],
  ["A [murmur](now).", "..2021-06-15 2021-06-15 day document"],
  ["She currently takes [aspirin](ongoing in 0).", "..2021-06-15"],
  ["She takes [aspirin](ongoing in 0) daily.", "..2021-06-15"],
  ["She has had a [rash](ongoing in 0) for 5 days.", "2021-06-09..2021-06-11 2021-06-10 day inferred"],
  ["A [rash](ongoing over 0) for the past two weeks.", "2021-05-29..2021-06-04 2021-06-01 week inferred"],
  ["She will take [prednisone](planned in 0) for 5 days.", "2021-06-15.."],
  ["She took [prednisone](past in 0) for 5 days.", "..2021-06-15"],
  ["On May 10 she was [admitted](past in 0) with a 4-day history of [fever](past in 1).", "2021-05-05..2021-05-07 2021-05-06 day inferred"],
  ["[Biopsy](past in 0) on May 3. She was [seen](past in 1) on May 5. Ten days after the [biopsy](past) she [bled](past in 2).", "2021-05-13..2021-05-13 2021-05-13 day inferred"],
  ["[Nephrectomy](past in 0) on May 3. Two weeks after [surgery](past) she [bled](past in 1).", "2021-05-17..2021-05-17 2021-05-17 week inferred"],
  ["She was [diagnosed](past in 0) in May 2019. Two months before [diagnosis](past) she [fell](past in 1).", "2019-03-01..2019-03-31 2019-03-16 month inferred"],
  ["Date of surgery: 05/03/2021\n\nOn postoperative day two she [bled](past in 1).", "2021-05-05..2021-05-05 2021-05-05 day inferred"],
  ["[Admitted](past in 0) on May 3. On hospital day 3 she [bled](past in 1).", "2021-05-05..2021-05-05 2021-05-05 day inferred"],
  ["She [fell](past in 0) on May 3. The next day she [bled](past in 1). Two days later she [died](past in 2).", "2021-05-06..2021-05-06 2021-05-06 day inferred"],
  ["[Appendectomy](past in 0) on 5/3/1990. She underwent a [colectomy](past). On POD 2 she [bled](past in 1).", "..2021-06-15"],
  ["She is POD 4 after [colectomy](past).", "2021-06-11..2021-06-11 2021-06-11 day inferred"],
  ["She is 6 weeks status post [arthroplasty](past).", "2021-05-01..2021-05-07 2021-05-04 week inferred"],
  ["[Amoxicillin](ongoing in 1) 500 mg BID x 10 days.", "..2021-06-15"],
  ["Admission date: 6/2/21\n\nHe [presented](past in 1) with 4 days of [pain](ongoing).", "2021-05-28..2021-05-30 2021-05-29 day inferred"],
  ["On May 3 she [developed](past in 0) a [fever](past) and [chills](past).", "2021-05-03..2021-05-03 2021-05-03 day inferred"],
  ["A [scan](past in 0) on May 3 for [pain](past).", "..2021-06-15 2021-05-03 day inferred"],
  ["A [scan](past in 0) on May 3 after a [fall](past).", "..2021-06-15"],
  ["A [stent](past in 0) in 2012, [gout](past).", "..2021-06-15"],
  ["Continue [iron](ongoing over 0) for the next 12 weeks.", "..2021-06-15"],
  ["On May 3 she [started](past in 0) [metformin](ongoing) for [diabetes](ongoing).", "..2021-06-15"],
  ["He [quit](past in 0) in 2015. Two days earlier he [bled](past in 1).", "..2021-06-15"],
  ["Hospital Day: 4\nPOD 2 s/p laparoscopic [appendectomy](past in 1).", "2021-06-13..2021-06-13 2021-06-13 day inferred"],
  ["Two days PTA he [fell](past in 0).", "2021-06-13..2021-06-13 2021-06-13 day inferred"],
  ["Hospital day 4. Two days PTA he [fell](past in 1).", "..2021-06-15"],
  ["[Ablation](past in 0) on May 10. It was [stopped](past in 1) the day before the [ablation](past).", "2021-05-10..2021-05-10 2021-05-10 day inferred"],
  ["[Chemotherapy](past in 0) on May 3. [Scan](past in 1) on May 4. On day 5 of [chemotherapy](past) she [bled](past in 2).", "2021-05-07..2021-05-07 2021-05-07 day inferred"],
  ["Date of surgery: 5/3/21\n\nPAST SURGICAL HISTORY:\n[Appendectomy](past in 1) in 1990.\n\nHOSPITAL COURSE:\nOn POD 2 she [bled](past in 2).", "2021-05-05..2021-05-05 2021-05-05 day inferred"],
  ["HISTORY:\nKidney [transplant](past in 0) on 3/2/2009.\n\nHOSPITAL COURSE:\nOn POD 2 she [bled](past in 1).", "..2021-06-15"],
  ["A [bypass](past in 0) on 3/2/2009. She was [admitted](past). On POD 2 she [bled](past in 1).", "..2021-06-15"],
  ["The drain was [removed](now in 0) on POD 2.", "..2021-06-15"],
  ["A [bypass](past in 0) in 2009. On POD 2 she [bled](past in 1).", "..2021-06-15"],
  ["DISCHARGE SUMMARY\n\nOn POD 4 she was [discharged](now). On POD 1 she had [bled](past in 1).", "2021-06-12..2021-06-12 2021-06-12 day inferred"],
  ["Clinic visit. She went home on POD 4. On POD 1 she had [bled](past in 1).", "..2021-06-15"],
  ["She has a history of gout and [shingles](now).", "..2021-06-15"],
  ["ALLERGIES:\nLatex ([hives](now))", "..2021-06-15"],
  ["Jo Poe, DOB 4/5/1950, [attends](now in 0) with a cough.", "..2021-06-15 2021-06-15 day document"],
  ["Date of birth: 4/5/1950 [Asthma](ongoing)", "..2021-06-15"],
  ["He was [born](past in 0) on 4/5/1950.", "1950-04-05..1950-04-05 1950-04-05 day stated"],
  ["Labs of May 3: [sodium](now measurement) 131. [Potassium](now measurement) 4.1.", "..2021-06-15 2021-05-03 day inferred"],
  ["Labs of May 3: [sodium](now measurement) 131. She feels well. [Pulse](now measurement) 70.", "..2021-06-15 2021-06-15 day document"],
  // The offset would put a past event after the note.
  ["[Colectomy](past in 0) on June 14. On POD 9 she [bled](past in 1).", "..2021-06-15"],
])("%s", (marked, last) => expect(summary(date(marked).events.at(-1))).toBe(last));

// biome-ignore format: a table
it.each([
  ["[Opéré](past in 0) le 03/05. [Scanner](past in 1) le 05/05. À J4, [fièvre](past in 2).", "2021-05-07"],
  ["[Admise](past in 0) le 10 mai. La [toux](past in 1) avait débuté trois jours avant l'admission.", "2021-05-07"],
  ["[Coloscopie](planned in 0) le 2 juillet. [Régime](planned in 1) la veille.", "2021-07-01"],
  ["Séjour du 10/05 au 14/05.\n\n[Rhinite](past in 2) le 02/05, puis [toux](past in 3) la veille de l'entrée.", "2021-05-09"],
  ["Il décrit depuis trois semaines une [toux](ongoing over 0).", "2021-05-25"],
])("%s", (marked, best) => expect(date(marked, { language: "fr" }).events.at(-1).bestDate).toBe(best));

// biome-ignore format: a table
it.each([
  ["[Mumps](past in 1) as a teenager and [gout](past in 1) in 2011.", [null, "2011-07-02"]],
  ["[Splenectomy](past in 1) years ago, [hernioplasty](past in 1) in 2011.", [null, "2011-07-02"]],
  ["Status post [stenting](past in 0), [admitted](past in 0) on May 3.", [null, "2021-05-03"]],
  ["[AC](past drug) ([doxorubicin](past drug), [Cytoxan](past in 0 drug)) on May 3.", ["2021-05-03", "2021-05-03", "2021-05-03"]],
  ["Takes [aspirin](ongoing drug), [warfarin](ongoing from 0 drug) since May 3.", [null, "2021-05-03"]],
])("%s", (marked, best) => expect(date(marked).events.map((event) => event.bestDate)).toEqual(best));

it("gives an offset its value, and an event named again its date", () => {
  const { times, events } = date(
    "[Biopsy](past in 0) on May 3. Ten days after the [biopsy](past) she [bled](past in 1).",
  );
  expect(times[1]).toMatchObject({ value: "2021-05-13", period: { first: "2021-05-13", last: "2021-05-13" } });
  expect(events[1].bestDate).toBe("2021-05-03");
});

it("drops a link that a count of days contradicts", () => {
  const { events, links } = date(
    "[Biopsy](past in 0) on May 3. Ten days after the [biopsy](past in 1) she [bled](past in 1).",
  );
  expect(events.map((event) => event.bestDate)).toEqual(["2021-05-03", "2021-05-03", "2021-05-13"]);
  expect(links).toHaveLength(2);
});

it("ends an event from its start and its length", () => {
  const [event] = date("On May 3 she began [cefalexin](past from 0 over 1) for 7 days.").events;
  expect(range(event.endsWithin)).toBe("2021-05-09..2021-05-11");
});

it("warns without a note date, and still uses whole dates", () => {
  const { events, warnings } = date(
    "A [fall](past in 0) yesterday. A [stroke](past in 1) on 5/3/2016. A [murmur](now).",
    { createdAt: undefined },
  );
  expect(events.map((event) => event.bestDate)).toEqual([null, "2016-05-03", null]);
  expect(warnings).toEqual([expect.stringContaining("no date")]);
});

it("warns of impossible and swapped dates by their place", () => {
  expect(date("Seen 31 June 2020 and 25/03/2021.").warnings).toEqual([
    expect.stringContaining("line 1, column 6 has no value"),
    expect.stringContaining("date_order"),
  ]);
});

const HOLDS = {
  BEFORE: (a, b) => a.end < b.start,
  AFTER: (a, b) => b.end < a.start,
  CONTAINS: (a, b) => a.start < b.start && b.end < a.end,
  "BEFORE/OVERLAP": (a, b) => a.start < b.start && b.start < a.end,
  OVERLAP: (a, b) => a.start < b.end && b.start < a.end,
  "BEGINS-ON": (a, b) => b.start < a.start && a.start < b.end,
  "ENDS-ON": (a, b) => b.start < a.end && a.end < b.end,
};

function expectSound({ startsWithin, endsWithin, bestDate, datePrecision, dateBasis }) {
  const inOrder = (...days) => expect(days.filter(Boolean).sort()).toEqual(days.filter(Boolean));
  inOrder(startsWithin.first, bestDate, startsWithin.last, endsWithin.last);
  inOrder(startsWithin.first, endsWithin.first, endsWithin.last);
  expect([datePrecision === null, dateBasis === null]).toEqual([bestDate === null, bestDate === null]);
}

const pairs = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(...Object.values(LINKS))), {
  maxLength: 40,
  size: "max",
});

it("holds the true days within its bounds, whichever true links it is told", () => {
  const today = parseDay(createdAt);
  const intervals = fc.array(fc.tuple(fc.boolean(), fc.integer({ min: -20, max: 8 }), fc.nat(12)), { minLength: 1 });
  fc.assert(
    fc.property(intervals, pairs, fc.boolean(), (drawn, asked, hasDate) => {
      const truths = drawn.map(([isTime, from, days], index) => {
        const inset = isTime ? 0.001 : 0.1 + index / 40;
        return { isTime, start: today + from + inset, end: today + from + days + 1 - inset };
      });
      const dayOf = (point) => formatDay(Math.floor(point));
      const moment = { start: today + 0.5, end: today + 0.501 };
      const mentions = truths.map((truth, index) => {
        const span = { start: 2 * index, end: 2 * index + 1 };
        const period = { first: dayOf(truth.start), last: dayOf(truth.end) };
        const docTimeRel = Object.values(DOC_TIME).find((relation) => HOLDS[relation](truth, moment)) ?? "AFTER";
        return truth.isTime ? { kind: "time", class: "DATE", ...span, period } : eventAt(span, docTimeRel);
      });
      const links = asked
        .map(([a, b, type]) => ({ source: a % truths.length, type, target: b % truths.length }))
        .filter(({ source, type, target }) => source !== target && HOLDS[type](truths[source], truths[target]));
      const note = { text: "x ".repeat(truths.length), language: "en", createdAt: hasDate ? createdAt : undefined };
      dateEvents(segment(note.text, "en"), note, mentions, links).mentions.forEach((event, index) => {
        if (event.kind === "time") return;
        expectSound(event);
        for (const [{ first, last }, point] of [
          [event.startsWithin, truths[index].start],
          [event.endsWithin, truths[index].end],
        ]) {
          expect((first ?? "") <= dayOf(point) && dayOf(point) <= (last ?? "9")).toBe(true);
        }
        if (!hasDate && !truths.some(({ isTime }) => isTime)) expect(summary(event)).toBe("..");
      });
    }),
    { seed: 2, numRuns: 400 },
  );
});

it("keeps bounds sound under offsets, durations and links that contradict each other", () => {
  const phrases =
    `surgery|admitted|fever|on May 3|in 2019|POD 3|two days later|for 3 weeks|3 weeks after|over the past year|more than a year ago|\
several days ago|at that time|a 2-day history of|in 2 weeks|6 hours before|.`.split("|");
  const sentences = fc.array(fc.tuple(fc.constantFrom(...phrases), fc.constantFrom(...Object.values(DOC_TIME))), {
    minLength: 4,
    maxLength: 16,
  });
  fc.assert(
    fc.property(sentences, pairs, fc.nat(8), fc.boolean(), (drawn, asked, linkCount, hasDate) => {
      const { text, marks } = unmark(
        drawn.map(([words, relation]) => (/^[a-z]+$/.test(words) ? `[${words}](${relation})` : words)).join(" "),
      );
      const note = { text, language: "en", createdAt: hasDate ? createdAt : undefined };
      const analysis = segment(text, "en");
      const mentions = [...findTimes(analysis, note), ...marks.map((span) => eventAt(span, span.label))].sort(
        (a, b) => a.start - b.start,
      );
      fc.pre(mentions.length > 0);
      const links = asked
        .slice(0, linkCount)
        .map(([a, b, type]) => ({ source: a % mentions.length, type, target: b % mentions.length }));
      for (const event of dateEvents(analysis, note, mentions, links).mentions)
        if (event.kind === "event") expectSound(event);
    }),
    { seed: 3, numRuns: Number(process.env.RUNS ?? 600) },
  );
});
