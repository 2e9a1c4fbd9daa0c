import { html } from "hono/html";
import {
  type BestEvidence,
  cohortMembers,
  countMeeting,
  hasPatients,
  type Member,
} from "../../store/read/cohorts/cohortRows.ts";
import { askedBy, cohortSql } from "../../store/read/cohorts/cohortSql.ts";
import type { Cohort } from "../../store/read/cohorts/criteria.ts";
import { type Mention, mentionsById } from "../../store/read/cohorts/mentions.ts";
import { bestDateWords } from "../dateWords.ts";
import { counted, type Html, href, type Page, type PageRequest, paged } from "../page.ts";
import { searchForm } from "./searchForm.ts";
import { sentenceOf } from "./sentence.ts";
import { type Search, searchWords, understand } from "./understand.ts";

const PATIENTS_A_PAGE = 50;
const SENTENCE_REACH = 110;

const EXAMPLES = {
  "Had a fever within 30 days after an operation": "later=fever&days=30&after=surgery&order=certainly",
  "Takes a statin, and has no record of diabetes": "ongoing=statin&no=diabetes",
  "Is a woman of 50 or over who had a hemoglobin under 10 g/dL":
    "sex=female&age=50&value=hemoglobin&is=under&than=10&unit=g/dL",
};

const INTRODUCTION = html`<h2>How to search</h2>
  <p>Type a name, a brand, an abbreviation or a class. Every narrower concept is found too, so “statin” finds Lipitor.
    Join alternatives with “or”. What a note denies, suspects or only plans does not count.</p>
  <ul class="examples">${Object.entries(EXAMPLES).map(([words, query]) => html`<li><a href="?${query}">${words}</a></li>`)}</ul>`;

export async function cohortPage(request: PageRequest): Promise<Page> {
  const search = await understand(request);
  const { cohort, lines } = search;
  const isFaulty = !cohort && lines.length > 0;
  const unsearched = isFaulty
    ? html`<p class="empty">Nothing was searched. Mend what is marked above.</p>`
    : INTRODUCTION;
  return {
    title: cohort ? `Cohort: ${searchWords(search)}` : "Cohorts",
    tab: "Cohorts",
    assets: ["cohorts/cohorts.css", "cohorts/search.js"],
    ...(isFaulty && { status: 400 }),
    body: html`<main class="cohorts">
      <h1>Cohorts</h1>
      ${await searchForm(lines)}
      <div class="results">${cohort ? await results(request, search, cohort) : unsearched}</div>
    </main>`,
  };
}

async function results(request: PageRequest, search: Search, cohort: Cohort): Promise<Html> {
  const { db, institution, query, reviewer } = request;
  let count = 0;
  const { rows, pager } = await paged(query, PATIENTS_A_PAGE, async (slice) => {
    const found = await cohortMembers(db.orm, cohort, slice);
    count = found.count;
    return found.members;
  });
  const eventIds = rows.flatMap(({ evidence }) => evidence.map(({ eventId }) => eventId));
  const mentions = new Map((await mentionsById(db.orm, institution, eventIds)).map((each) => [each.eventId, each]));
  const { address } = search;
  const review = askedBy(cohort.criteria).length > 0 ? "Review the evidence" : "Review their notes";
  const actions = html`${reviewer && html`<a class="button primary" href="/review?${address}">${review}</a>`}
    <a class="button" href="/cohorts.csv?${address}" download>Export CSV</a>`;
  const linkTo = ({ patientId, eventId }: Mention) =>
    reviewer ? href("/review", { at: eventId }, address) : href("/patient", { id: patientId, event: eventId });
  const members = rows.map(
    (member) => html`<li>
      <div class="who"><a href="${href("/patient", { id: member.patientId })}"><bdi>${member.patientId}</bdi></a> <small>${sexAndAge(member)}</small></div>
      <div>${member.evidence.map((best) => evidence(best, mentions.get(best.eventId)!, linkTo))}</div>
    </li>`,
  );
  return html`<div class="summary"><h2>${counted(count, "patient")}</h2>${count > 0 && actions}</div>
    <details class="sql">
      <summary>The SQL that was run</summary>
      <button type="button" class="copy">Copy</button> <span role="status"></span>
      <pre tabindex="0" role="region" aria-label="SQL">${cohortSql(cohort)};</pre>
    </details>
    ${count === 0 ? await whyNobody(request, search, cohort) : html`<ul class="members">${members}</ul>${pager}`}
    ${count > 0 && !reviewer && html`<p class="hint">To confirm or correct these results, start <code>chronoscope serve --reviewer NAME</code>.</p>`}`;
}

function sexAndAge({ sex, ageFrom, ageTo }: Member): string {
  const age = ageFrom === null || ageTo === null ? null : ageFrom === ageTo ? `${ageFrom}` : `${ageFrom}–${ageTo}`;
  return [sex, age].filter(Boolean).join(", ");
}

function evidence(best: BestEvidence, mention: Mention, linkTo: (mention: Mention) => string): Html {
  const { startsWithin, endsWithin } = mention;
  const about = [best.amount, best.bestDate ? bestDateWords({ ...best, startsWithin, endsWithin }) : "undated"].filter(
    Boolean,
  );
  return html`<a class="evidence" href="${linkTo(mention)}">
    <span><b>${best.fact}</b> <small>${about.join(" · ")}</small> ${mention.verdict && html`<span class="tag done">${mention.verdict}</span>`}</span>
    <span lang="${mention.language}">${sentenceOf(mention, SENTENCE_REACH)}</span>
  </a>`;
}

/** Shows which criterion to loosen. */
async function whyNobody({ db, institution }: PageRequest, { lines }: Search, cohort: Cohort): Promise<Html> {
  if (!(await hasPatients(db.orm, institution))) {
    return html`<p class="empty">This institution has no patients yet. Add notes with <code>chronoscope ingest</code>, each with a patient id.</p>`;
  }
  const hasSequence = cohort.criteria.some((criterion) => criterion.kind === "later" && !criterion.possibly);
  const advice = hasSequence && " Many facts have only a vague date: “possibly” counts those too.";
  if (lines.length === 1) return html`<p class="empty">No patient meets this criterion.${advice}</p>`;
  const alone = [];
  for (const { criterion, words } of lines) {
    alone.push(
      html`<li>${words}: <b>${counted(await countMeeting(db.orm, institution, criterion!), "patient")}</b></li>`,
    );
  }
  return html`<p>No patient meets every criterion.${advice} Each alone finds:</p><ul class="alone">${alone}</ul>`;
}
