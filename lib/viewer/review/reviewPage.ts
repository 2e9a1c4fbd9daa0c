import { html } from "hono/html";
import { cohortProgress, type Progress } from "../../pipeline/review/index.ts";
import { cohortEvidence } from "../../store/read/cohorts/cohortRows.ts";
import { askedBy } from "../../store/read/cohorts/cohortSql.ts";
import { lastVerdict, type Mention, mentionsById } from "../../store/read/cohorts/mentions.ts";
import { listNotes } from "../../store/read/listings.ts";
import { storedDocuments } from "../../store/read/storedDocuments.ts";
import { sentenceOf } from "../cohorts/sentence.ts";
import { type Search, searchWords, understand } from "../cohorts/understand.ts";
import { counted, type Html, href, idIn, type Page, type PageRequest } from "../page.ts";
import { key, keycap, missedForm, verdictForm } from "./forms.ts";
import { notePane } from "./notePane.ts";
import { nextToJudge, type Step, stepsOf } from "./queue.ts";

const SENTENCE_REACH = 160;

interface Review {
  search: Search;
  /** The search, and whether every mention is to be judged. */
  base: URLSearchParams;
  steps: Step[];
}

const page = (body: Html): Page => ({
  title: "Review",
  tab: "Cohorts",
  assets: ["cohorts/cohorts.css", "review/review.css", "review/review.js"],
  body,
});

const unavailable = (why: Html, address: URLSearchParams) =>
  page(
    html`<main class="review"><h1>Review</h1><p class="empty">${why} <a href="/cohorts?${address}">Back to the search.</a></p></main>`,
  );

/**
 * Besides a search, the address holds the mention to show (`at`), or else where to look for the next without a verdict
 * (`patient` and `place`). `note` shows another of the patient's notes, and `every` takes in all mentions.
 */
export async function reviewPage(request: PageRequest): Promise<Page> {
  const { db, institution, reviewer, query } = request;
  const search = await understand(request);
  const { cohort, address } = search;
  if (!reviewer) return unavailable(html`To review, start <code>chronoscope serve --reviewer NAME</code>.`, address);
  if (!cohort) return unavailable(html`A review goes through a cohort, so find one first.`, address);

  const every = query.has("every");
  const by = { institution, reviewer, cohort: String(address) };
  const evidence = await cohortEvidence(db.orm, cohort, by.cohort, every);
  const review = {
    search,
    steps: stepsOf(evidence, every),
    base: new URLSearchParams(`${address}${every ? "&every=1" : ""}`),
  };
  // What another search rejected is not counted, so neither is what it confirmed.
  const judgedHere = evidence.mentions.filter(({ reviewedHere }) => reviewedHere).map(({ eventId }) => eventId);
  const progress = await cohortProgress(db.orm, by, judgedHere);

  const mentionAt = async (id?: string) => (id ? (await mentionsById(db.orm, institution, [id]))[0] : undefined);
  const chosen = await mentionAt(idIn(query, "at"));
  const step = chosen
    ? review.steps.find(({ eventId }) => eventId === chosen.eventId)
    : nextToJudge(review.steps, query.get("patient") ?? "", Number(query.get("place")) || 0);
  const mention = chosen ?? (await mentionAt(step?.eventId));
  const asksForFacts = askedBy(cohort.criteria).length > 0;
  const other = html`<a href="${href("/review", { every: every ? null : 1 }, address)}">${every ? "Check only the best sentences" : "Check every mention"}</a>`;
  return page(html`<main class="review" data-cohort="${by.cohort}">
      <div class="overview">
        <h1>Review <small><a href="/cohorts?${address}">${counted(evidence.patients.length, "patient")}</a>: ${searchWords(search)}</small></h1>
        ${asksForFacts && html`<p class="standing">${standing(review.steps, progress)} ${other}</p>`}
      </div>
      ${await lastVerdictLine(request, by)}
      ${step || mention ? await desk(request, review, step, mention) : ending(review)}
    </main>`);
}

function standing(steps: Step[], { right, wrong, precision }: Progress): Html {
  // What was wrong has left the steps, but was work done.
  const [checked, total] = [wrong + steps.filter(({ reviewed }) => reviewed).length, wrong + steps.length];
  const judged =
    precision === null
      ? "no verdict yet"
      : html`<b>${Math.round(100 * precision)}%</b> (${right} right, ${wrong} wrong)`;
  return html`<span><progress value="${checked}" max="${total || 1}" aria-label="Checked"></progress>
      <b>${checked.toLocaleString("en")}</b> of ${total.toLocaleString("en")} checked</span>
    <span>Precision so far: ${judged}</span>`;
}

/** It names what undo will take back, which may have been judged under another search. */
async function lastVerdictLine({ db }: PageRequest, by: { institution: string; reviewer: string }): Promise<Html> {
  const last = await lastVerdict(db.orm, by);
  if (!last) return html`<p class="last"><span>Verdicts are recorded under the name <b>${by.reviewer}</b>.</span></p>`;
  // A misspelled concept is taken for the nearest, so the reviewer must see which that was.
  const { concept, status, date, domain } = last.changes;
  const changes = [concept && last.conceptName, status, date === null ? "undated" : date, domain].filter(Boolean);
  return html`<p class="last">
    <span><b>${by.reviewer}</b> last ${last.verdict} “<bdi>${last.text}</bdi>”${last.patientId && html` for <bdi>${last.patientId}</bdi>`}${changes.length > 0 && `: ${changes.join(", ")}`}.</span>
    <button type="button" data-undo="${last.reviewId}" ${key("u")}>Undo ${keycap("u")}</button>
  </p>`;
}

const addressOf = (
  base: URLSearchParams,
  { patientId, place, eventId }: Pick<Step, "patientId" | "place" | "eventId">,
) => href("/review", { patient: patientId, place, at: eventId }, base);

function ending({ search, base, steps }: Review): Html {
  const [first] = steps;
  return html`<section class="ending">
    <h2 tabindex="-1">${first ? "All is checked" : "This cohort has no patients"}</h2>
    <p class="problem" role="alert"></p>
    <div class="actions">
      <a class="button primary" href="/cohorts?${search.address}">Back to the cohort</a>
      ${
        first &&
        html`<a class="button" href="/cohorts.csv?${search.address}" download>Export CSV</a>
        <a class="button" data-step href="${addressOf(base, first)}" ${key("j")}>Go through it again ${keycap("j")}</a>`
      }
    </div>
  </section>`;
}

function purposeOf({ lines, cohort }: Search, step: Step | undefined): Html | string {
  if (!step) return "This mention is not among those to check. A verdict on it does not count in the precision.";
  const asked = askedBy(cohort!.criteria).find(({ number }) => number === step.asked);
  if (!asked) return "This search rests on no sentence. Read the notes, and mark what was missed.";
  const { kind, fields, words } = lines[asked.criterion]!;
  return html`Evidence for: ${words}${kind === "later" && html`. This is the <b>${asked.isEarlier ? fields.after : fields.later}</b>`}.`;
}

function placeWords(steps: Step[], { patientId, place }: Step): string {
  const firsts = steps.filter((step) => step.place === 0);
  const patient = firsts.findIndex((step) => step.patientId === patientId) + 1;
  const theirs = steps.filter((step) => step.patientId === patientId).length;
  const mention = theirs > 1 ? `, mention ${place + 1} of ${theirs}` : "";
  return `patient ${patient.toLocaleString("en")} of ${firsts.length.toLocaleString("en")}${mention}`;
}

/** The mention or patient in hand beside a note. Without a `step`, the mention was chosen in the note. */
async function desk(request: PageRequest, { search, base, steps }: Review, step?: Step, mention?: Mention) {
  const { db, institution, query } = request;
  const patientId = step?.patientId ?? mention!.patientId ?? "";
  const notes = await listNotes(db.orm, institution, patientId);
  const named = notes.find(({ documentId }) => documentId === query.get("note"));
  const documentId = (named ?? mention ?? notes[0])?.documentId;
  const [note] = documentId ? await storedDocuments(db.orm, { institution, documentId }) : [];

  const place = step?.place ?? 0;
  const here = addressOf(base, { patientId, place, ...(mention && { eventId: mention.eventId }) });
  const onward = addressOf(base, { patientId, place });
  const link = (to: string | undefined, words: string, letter: string) =>
    to && html`<a class="button" data-step href="${to}" ${key(letter)}>${words} ${keycap(letter)}</a>`;
  const index = step ? steps.indexOf(step) : Number.NaN;
  const [previous, next] = [steps[index - 1], steps[index + 1]].map((each) => each && addressOf(base, each));
  const noteAddress = (id: string) => `${here}&note=${id}`;
  return html`<div class="desk" data-here="${named ? noteAddress(named.documentId) : here}" data-onward="${onward}" ${step && "data-counts"}>
    <section class="card" aria-label="To check">
      <h2 tabindex="-1">
        <a href="${href("/patient", { id: patientId, event: mention?.eventId })}"><bdi>${patientId}</bdi></a>
        ${step && html`<small>${placeWords(steps, step)}</small>`}
        ${mention?.verdict && html`<span class="tag done">${mention.verdict}</span>`}
      </h2>
      <p class="hint">${purposeOf(search, step)}</p>
      ${mention && html`<p class="quoted" lang="${mention.language}"><span>${sentenceOf(mention, SENTENCE_REACH)}</span></p>${verdictForm(mention)}`}
      ${note && missedForm(note.documentId)}
      <p class="problem" role="alert"></p>
      <div class="actions moves">
        ${link(previous, "Previous", "k")} ${step ? link(next, "Next", "j") : link(onward, "Back to the review", "j")}
        ${note && html`<button type="button" data-missed ${key("m")}>Missed fact ${keycap("m")}</button>`}
      </div>
    </section>
    ${note && (await notePane(request, { note, notes, mention, addressOf: noteAddress }))}
  </div>`;
}
