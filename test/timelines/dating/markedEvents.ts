import { DOMAINS } from "../../../lib/terminology/domains.ts";
import { dateEvents } from "../../../lib/timelines/dating/dateEvents.ts";
import { findTimes } from "../../../lib/timelines/times/findTimes.ts";
import { analysed, unmark } from "../times/marked.ts";

export const createdAt = "2021-06-15";
export const DOC_TIME = { past: "BEFORE", ongoing: "BEFORE/OVERLAP", now: "OVERLAP", planned: "AFTER" };
export const LINKS = { in: "CONTAINS", from: "BEGINS-ON", until: "ENDS-ON", before: "BEFORE", over: "OVERLAP" };

export const eventAt = (span, docTimeRel) => ({
  kind: "event",
  start: span.start,
  end: span.end,
  phrase: span,
  polarity: "POS",
  modality: "ACTUAL",
  subject: "PATIENT",
  docTimeRel,
});

/** Dates events marked as "[cough](ongoing from 0)": how it stands to the note, then its link to the nth time, then any domain. */
export function date(marked, overrides = {}) {
  const { text, marks } = unmark(marked);
  const note = { text, language: "en", createdAt, ...overrides };
  const analysis = analysed(text, note.language);
  const times = findTimes(analysis, note);
  const events = marks.map((span) => ({
    ...eventAt(span, DOC_TIME[span.label.split(" ")[0]]),
    domain: DOMAINS.find((name) => span.label.includes(name)),
  }));
  const mentions = [...times, ...events].sort((a, b) => a.start - b.start);
  const links = marks.flatMap(({ label }, index) =>
    [...label.matchAll(/ (\w+) (\d)/g)].map(([, word, nth]) => {
      const [event, time] = [mentions.indexOf(events[index]), mentions.indexOf(times[nth])];
      const [source, target] = word === "in" ? [time, event] : [event, time];
      return { source, type: LINKS[word], target };
    }),
  );
  const dated = dateEvents(analysis, note, mentions, links);
  const of = (kind) => dated.mentions.filter((mention) => mention.kind === kind);
  return { events: of("event"), times: of("time"), links: dated.links, warnings: dated.warnings };
}

export const range = ({ first, last }) => `${first ?? ""}..${last ?? ""}`;
export const summary = (event) =>
  [range(event.startsWithin), event.bestDate, event.datePrecision, event.dateBasis].join(" ").trim();
