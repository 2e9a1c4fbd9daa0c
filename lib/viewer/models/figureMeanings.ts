const MEANINGS: Record<string, string> = {
  // Of retraining.
  overall: "The mean of the figures that decide a promotion",
  events: "Finding the words that belong on a timeline",
  "events found": "The share of labelled events that are found",
  domain: "Whether an event is a condition, drug, procedure or other kind of fact",
  "modality and subject": "Whether an event is actual, suspected or conditional, and whose it is",
  polarity: "Whether an event is affirmed or denied",
  negation: "Finding the events that are denied",
  subject: "Whether an event is the patient’s or someone else’s",
  doctimerel: "Whether an event is before, during or after its note",
  plans: "Finding the events that are still to come",
  contains: "Finding that an event lies within a date or within another event",
  dates: "Tying an event to its date",
  links: "Finding every kind of link in time, such as before and during",
  conditions: "Finding the words of a condition",
  recommendations: "Finding the words of a recommendation",
  scopes: "Which condition governs which recommendation",
  "exact scopes": "The share of recommendations with exactly the right conditions",
};

/** The names under which shipped models give the same figures. */
const ALSO: Record<string, string | undefined> = {
  "all links": MEANINGS.links,
  after: MEANINGS.plans,
  "event spans": MEANINGS.events,
  "negated events": MEANINGS.negation,
  "doctimerel macro-f1": `${MEANINGS.doctimerel}, with each answer weighing the same`,
  "time spans": "Finding the words of dates, durations and frequencies",
  "share of gold time values right": "The share of labelled dates and durations that are read as the right value",
};

const SETTING = /(, (mentions|segments) given| from (raw )?text)$/;

/** What a figure of this kind of model measures, in plain words. */
export function meaningOf(kind: "notes" | "guidelines", figure: string): string | undefined {
  const name = figure.toLowerCase().replace(SETTING, "");
  const meaning = kind === "guidelines" && name === "links" ? MEANINGS.scopes : (MEANINGS[name] ?? ALSO[name]);
  const setting = /given$/.test(figure)
    ? ", with the words already marked"
    : /text$/.test(figure)
      ? ", from plain text"
      : "";
  return meaning && meaning + setting;
}
