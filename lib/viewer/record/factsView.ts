import { html } from "hono/html";
import { groupBy, present } from "../../collections.ts";
import type { NoteListing } from "../../store/read/listings.ts";
import { recordFacts } from "../../store/read/recordRows.ts";
import type { Domain } from "../../terminology/domains.ts";
import type { Standing } from "../../timelines/assertions/standing.ts";
import { type ChartFrame, chartFrame } from "../chart/chartFrame.ts";
import { chosenPeriod, mayTouch } from "../chart/period.ts";
import type { TimeScale } from "../chart/timeScale.ts";
import { FACT_LEGEND, factsTrack, lastedTo } from "../chart/track.ts";
import { valueChart } from "../chart/valueChart.ts";
import { type Html, href, type PageRequest } from "../page.ts";
import { wordsIn } from "../wordSearch.ts";
import { type FactLine, factLines, isTaken, openingLines } from "./factLines.ts";
import { amountOf, nameOf, whenOf } from "./factWords.ts";
import { findRows } from "./findRows.ts";
import { CONFLICT, standingTags } from "./standings.ts";

const HEADINGS: Record<Domain, string> = {
  condition: "Conditions",
  drug: "Drugs",
  allergy: "Allergies",
  measurement: "Measurements",
  procedure: "Procedures",
  habit: "Habits",
  visit: "Visits",
};

const FOLDS = { more: "more", denied: "denied", aside: "family or conditional" };
type Fold = keyof typeof FOLDS;
const FOLDED: Partial<Record<Standing, Fold>> = { denied: "denied", others: "aside", supposed: "aside" };

/** A patient's facts by domain. What is folded away is not sent: the query's `open` names the folds that are not. */
export async function factsView(request: PageRequest, patient: string, notes: NoteListing[]): Promise<Html> {
  const { db, institution, query } = request;
  const all = await recordFacts(db.orm, institution, patient);
  if (all.length === 0) {
    return html`<p class="empty">No facts were found in these notes. If an earlier release stored them, run <code>chronoscope reprocess</code>.
      <a href="${href("", { view: "timeline" }, query)}">The timeline</a> has all their events.</p>`;
  }
  const found = await findRows(request, patient, all);
  const period = chosenPeriod(query);
  const frame = chartFrame(present(found.flatMap((fact) => [fact.bestDate, fact.endDate])), notes, query, "facts");
  const lines = factLines(
    found.filter((fact) => mayTouch(fact, period, lastedTo(fact))),
    notes.findLast((note) => note.createdAt)?.createdAt ?? null,
  );
  // A search folds nothing away, and neither is the chosen event hidden.
  const opening = wordsIn(query) ? new Set(lines) : openingLines(lines.filter(({ standing }) => !FOLDED[standing]));
  const chosen = lines.find(({ eventIds }) => eventIds.includes(query.get("event") ?? ""));
  const byDomain = groupBy(lines, ({ domain }) => domain);
  const sections = (Object.keys(HEADINGS) as Domain[]).flatMap((domain) =>
    byDomain.has(domain) ? section(domain, byDomain.get(domain)!, { opening, chosen, frame, query }) : [],
  );
  return html`${frame.controls}${frame.chart(sections)}${FACT_LEGEND}`;
}

interface Drawing {
  opening: Set<FactLine>;
  chosen: FactLine | undefined;
  frame: ChartFrame;
  query: URLSearchParams;
}

function section(domain: Domain, lines: FactLine[], { opening, chosen, frame, query }: Drawing): Html {
  const open = query.get("open")?.split(" ") ?? [];
  const byFold = groupBy(lines, (line) => (opening.has(line) ? undefined : (FOLDED[line.standing] ?? "more")));
  const folds = (Object.keys(FOLDS) as Fold[])
    .filter((fold) => byFold.has(fold))
    .map((fold) => ({
      fold,
      id: `${domain}-${fold}`,
      members: byFold.get(fold)!,
      isOpen: open.includes(`${domain}-${fold}`),
    }));
  // One fold of a domain is open at a time, or a short one would open far below a long one.
  const elsewhere = open.filter((id) => !id.startsWith(`${domain}-`));
  const toggles = folds.map(({ fold, id, members, isOpen }) => {
    const then = [...elsewhere, ...(isOpen ? [] : [id])].join(" ") || null;
    return html`<a class="fold" id="${id}" href="${href("", { open: then }, query)}" aria-expanded="${String(isOpen)}" data-in-place>${members.length.toLocaleString("en")} ${FOLDS[fold]}</a>`;
  });
  const shown = [
    ...(byFold.get(undefined) ?? []),
    ...folds.flatMap(({ members, isOpen }) => (isOpen ? members : members.filter((line) => line === chosen))),
  ];
  return html`<section class="domain" id="${domain}">
    <div class="folds"><h2>${HEADINGS[domain]}</h2>${toggles}</div>
    ${frame.rows(shown.map((line) => row(line, line === chosen, frame.scale, query)))}
  </section>`;
}

function row(line: FactLine, isChosen: boolean, scale: TimeScale | undefined, query: URLSearchParams): Html {
  const { domain, standing, facts, latest, eventIds } = line;
  const amount = amountOf(latest);
  const chart = scale && domain === "measurement" && valueChart(facts, scale);
  return html`<a class="row ${standing}" href="${href("", { event: latest.eventIds.at(-1) }, query)}" data-choices="${eventIds.join(" ")}"
      aria-current="${String(isChosen)}" title="Written as “${latest.phrase}”">
    <span class="phrase"><bdi>${nameOf(latest)}</bdi>${amount && html` <b>${amount}</b>`}${standingTags(latest)}${facts.some((fact) => fact.conflicting) && CONFLICT}</span>
    <span class="date">${whenOf(latest)}</span>
    ${chart || (scale && factsTrack(facts, scale, isTaken(domain)))}
  </a>`;
}
