import { html } from "hono/html";
import { groupBy, present } from "../../collections.ts";
import { type Applies, factsWithIds, type Match, recommendationsFor } from "../../store/read/recordRows.ts";
import { dayIn } from "../chart/period.ts";
import { dayWords } from "../dateWords.ts";
import { filterLinks, type Html, hiddenFields, href, NO_ADVICE, type PageRequest, paged } from "../page.ts";
import { amountOf, nameOf, whenOf } from "./factWords.ts";
import { standingTags } from "./standings.ts";

const ANSWERS: Record<Applies, { label: string; none: string }> = {
  yes: { label: "Apply", none: "The notes meet the conditions of no recommendation." },
  unknown: { label: "The notes do not say", none: "The notes answer every recommendation." },
  no: { label: "Do not apply", none: "The notes rule out no recommendation." },
};

const ROWS_A_PAGE = 50;
const FACTS_SHOWN = 3;

/** The institution's recommendations, by whether the patient's notes meet their conditions. */
export async function recommendationsView({ db, institution, query }: PageRequest, patient: string): Promise<Html> {
  const asOf = dayIn(query, "as_of");
  const all = await recommendationsFor(db.orm, institution, patient, asOf);
  const caveat = html`<p class="warning" role="note">${NO_ADVICE} The facts and the recommendations were read by a program, and either can be wrong.</p>`;
  if (all.length === 0) {
    return html`${caveat}<p class="empty">${
      asOf
        ? html`There is no guideline, or no note up to ${dayWords(asOf)}. <a href="${href("", { as_of: null }, query)}">Use all the notes</a>.`
        : html`No recommendations yet. Add a guideline with <code>chronoscope ingest --kind guidelines PATH</code>.`
    }</p>`;
  }
  const byAnswer = groupBy(all, ({ applies }) => applies);
  const answers = Object.keys(ANSWERS) as Applies[];
  const answer = answers.find((each) => each === query.get("applies")) ?? "yes";
  // Those that rest on this patient's facts come before those that hold for anyone.
  const sorted = (byAnswer.get(answer) ?? []).sort(
    (a, b) => Number(b.evidence.length > 0) - Number(a.evidence.length > 0),
  );
  const { rows, pager } = await paged(query, ROWS_A_PAGE, ({ offset, limit }) => sorted.slice(offset, offset + limit));
  const ids = new Set(rows.flatMap(({ evidence, followedBy }) => [...evidence, ...followedBy]));
  const facts = await factsWithIds(db.orm, institution, [...ids]);
  const links = new Map(
    facts.map((fact) => {
      // A later mention may lie after the day that was asked for.
      const event = asOf ? fact.eventIds[0] : fact.eventIds.at(-1);
      const isChosen = fact.eventIds.includes(query.get("event") ?? "");
      return [
        fact.occurrenceId,
        html`<li><a href="${href("", { event }, query)}" data-choices="${fact.eventIds.join(" ")}" aria-current="${String(isChosen)}"><bdi>${nameOf(fact)}</bdi></a>
          ${!asOf || fact.domain === "measurement" ? amountOf(fact) : ""}${standingTags(fact)} <small>${whenOf(asOf ? { ...fact, endDate: null, ongoing: false, lastMentioned: fact.firstMentioned } : fact)}</small></li>`,
      ];
    }),
  );
  const choices = answers.map((value) => ({
    value,
    label: ANSWERS[value].label,
    count: byAnswer.get(value)?.length ?? 0,
  }));
  return html`${caveat}
    <form class="controls">
      ${filterLinks(query, "applies", answer, choices)}${hiddenFields(query, "id", "view", "applies", "event")}
      <label>By the notes up to <input type="date" name="as_of" value="${asOf}"></label>
      <button>Show</button>
    </form>
    ${rows.length > 0 ? rows.map((row) => card(row, links)) : html`<p class="empty">${ANSWERS[answer].none}</p>`}${pager}`;
}

function card(match: Match, links: Map<string, Html>): Html {
  const { documentId, nodeId, guideline, language, text, leadIn, logic, population, grade, section, page } = match;
  const entry = (term: string, value: Html | string | null | false) => value && html`<dt>${term}</dt><dd>${value}</dd>`;
  const quoted = (words: string | null) => words && html`<span lang="${language}">${words}</span>`;
  const list = (ids: string[]) => {
    const wanted = new Set(ids);
    const items = [...links].filter(([id]) => wanted.has(id)).map(([, link]) => link);
    const rest = items.splice(FACTS_SHOWN);
    const folded = rest.length > 0 && html`<details><summary>${rest.length} more</summary><ul>${rest}</ul></details>`;
    return items.length > 0 && html`<ul>${items}</ul>${folded}`;
  };
  const noFact = logic || population ? "The patient’s age or sex." : "None is needed: no condition was found on it.";
  return html`<article class="match">
    <p lang="${language}">${leadIn && html`<i>${leadIn}</i> `}${text} ${grade && html`<span class="tag">${grade}</span>`}</p>
    <dl>
      ${entry("For", quoted(population))}${entry("When", quoted(logic))}
      ${entry("Evidence", list(match.evidence) || (match.applies !== "unknown" && noFact))}
      ${entry("Not in the notes", quoted([...new Set(match.missing)].join("; ")))}
      ${entry("Carried out by", list(match.followedBy))}
      ${entry("Source", html`<a href="${href("/document", { id: documentId, node: nodeId })}">${guideline}</a> <small>${present([section, page && `p. ${page}`]).join(", ")}</small>`)}
    </dl>
  </article>`;
}
