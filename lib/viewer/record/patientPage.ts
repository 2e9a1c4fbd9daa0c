import { html } from "hono/html";
import { present } from "../../collections.ts";
import { listNotes, type NoteListing } from "../../store/read/listings.ts";
import { type Person, personOf } from "../../store/read/recordRows.ts";
import { patientRows } from "../../store/read/timelineRows.ts";
import type { Day } from "../../timelines/timeline.ts";
import { dayWords } from "../dateWords.ts";
import { counted, type Html, href, type Page, type PageRequest, paged, table } from "../page.ts";
import { split } from "../split.ts";
import { eventPanel } from "./eventPanel.ts";
import { factsView } from "./factsView.ts";
import { findRows } from "./findRows.ts";
import { recommendationsView } from "./recommendationsView.ts";
import { timelineView } from "./timelineView.ts";

type View = (request: PageRequest, patient: string, notes: NoteListing[]) => Promise<Html>;

const VIEWS: [name: string | null, title: string, draw: View][] = [
  [null, "Record", factsView],
  ["timeline", "Timeline", patientTimeline],
  ["recommendations", "Recommendations", recommendationsView],
  ["notes", "Notes", noteList],
];

export async function patientPage(request: PageRequest): Promise<Page | undefined> {
  const { db, institution, query } = request;
  const patient = query.get("id") ?? "";
  const notes = await listNotes(db.orm, institution, patient);
  if (notes.length === 0) return undefined;
  const [shown, title, draw] = VIEWS.find(([name]) => name === query.get("view")) ?? VIEWS[0]!;
  const tabs = VIEWS.map(
    ([view, label]) =>
      html`<a href="${href("", { view, page: null }, query)}" aria-current="${view === shown ? "page" : "false"}">${label}</a>`,
  );
  const dates = [...new Set(present(notes.map((note) => note.createdAt)))];
  const period = [...new Set(present([dates[0], dates.at(-1)]))].map(dayWords).join(" to ") || "undated";
  const person = await personOf(db.orm, institution, patient);
  const about = [person?.sex, person && ageWords(person, dates.at(-1)), counted(notes.length, "note"), period];
  const main = html`<div class="titled">
      <h1>Patient <bdi>${patient}</bdi> <small>${present(about).join(", ")}</small></h1>
      <nav aria-label="Views of this patient">${tabs}</nav>
    </div>
    ${await draw(request, patient, notes)}`;
  const panel = { chooses: "event", content: await eventPanel(request), label: "The chosen event" } as const;
  // The title goes into the browser's history, so it names no patient.
  return { title, tab: "Patients", assets: ["record.css"], body: split(main, panel, query) };
}

function ageWords({ bornWithin: { first, last } }: Person, lastNote: Day | undefined): string | undefined {
  if (!first || !last || !lastNote) return undefined;
  const ageIfBorn = (day: Day) =>
    Number.parseInt(lastNote, 10) - Number.parseInt(day, 10) - Number(lastNote.slice(5) < day.slice(5));
  return `aged ${[...new Set([last, first].map(ageIfBorn))].join(" to ")} at the last note`;
}

async function patientTimeline(request: PageRequest, patient: string, notes: NoteListing[]): Promise<Html> {
  const rows = await patientRows(request.db.orm, request.institution, patient);
  return timelineView(await findRows(request, patient, rows), notes, request.query);
}

async function noteList({ query }: PageRequest, _patient: string, notes: NoteListing[]): Promise<Html> {
  const { rows, pager } = await paged(query, 100, ({ offset, limit }) => notes.slice(offset, offset + limit));
  const cells = rows.map(({ documentId, name, createdAt }) => [
    html`<a href="/document?id=${documentId}">${name}</a>`,
    createdAt ? dayWords(createdAt) : "undated",
  ]);
  return html`${table(["Note", "Date"], cells)}${pager}`;
}
