import { html } from "hono/html";
import { present } from "../../collections.ts";
import { listNotes } from "../../store/read/listings.ts";
import { storedDocuments } from "../../store/read/storedDocuments.ts";
import { noteRows, patientRows } from "../../store/read/timelineRows.ts";
import { dayWords } from "../dateWords.ts";
import { counted, type Html, href, idIn, type Page, type PageRequest } from "../page.ts";
import { eventPanel, notePanel } from "./eventPanel.ts";
import { guidelinePage } from "./guidelines.ts";
import { timelineChart } from "./timelineChart.ts";

const wordsIn = ({ query }: PageRequest) => query.get("find")?.trim().slice(0, 200);

const beside = (main: Html, panel: Html) =>
  html`<div class="split"><main>${main}</main><aside aria-live="polite">${panel}</aside></div>`;

export async function patientPage(request: PageRequest): Promise<Page | undefined> {
  const { db, institution, query } = request;
  const patient = query.get("id") ?? "";
  const notes = await listNotes(db.orm, institution, patient);
  if (notes.length === 0) return undefined;
  const dates = [...new Set(present(notes.map((note) => note.createdAt)))].map(dayWords);
  const period = dates.length > 1 ? `${dates[0]} to ${dates.at(-1)}` : (dates[0] ?? "undated");
  const chart = await timelineChart(await patientRows(db.orm, institution, patient, wordsIn(request)), notes, query);
  const noteList = html`<h2>Notes</h2>
    <p class="hint">Click an event to see it in its note.</p>
    <ul class="tellings">${notes.map(
      ({ documentId, name, createdAt }) =>
        html`<li><a href="${href("/document", { id: documentId })}"><b>${createdAt ? dayWords(createdAt) : "Undated"}</b> ${name}</a></li>`,
    )}</ul>`;
  const heading = html`<h1>Patient <bdi>${patient}</bdi> <small>${counted(notes.length, "note")}, ${period}</small></h1>`;
  // The title goes into the browser's history, so it names no patient.
  return {
    title: "Timeline",
    tab: "Patients",
    body: beside(html`${heading}${chart}`, (await eventPanel(request)) ?? noteList),
  };
}

export async function documentPage(request: PageRequest): Promise<Page | undefined> {
  const { db, institution, query } = request;
  const documentId = idIn(query, "id");
  const [document] = documentId ? await storedDocuments(db.orm, { institution, documentId }) : [];
  if (!document) return undefined;
  if (document.kind === "guidelines") return guidelinePage(request, document);
  const { name, patientId } = document;
  const chart = await timelineChart(await noteRows(db.orm, document.documentId, wordsIn(request)), [document], query);
  const owner = patientId
    ? html`<a href="${href("/patient", { id: patientId })}">patient ${patientId}</a>`
    : "no patient";
  const panel = (await eventPanel(request)) ?? (await notePanel(request, document));
  return {
    title: "Note",
    tab: "Patients",
    body: beside(html`<h1><bdi>${name}</bdi> <small>${owner}</small></h1>${chart}`, panel),
  };
}
