import { html } from "hono/html";
import { storedDocuments } from "../../store/read/storedDocuments.ts";
import { noteRows } from "../../store/read/timelineRows.ts";
import { guidelinePage } from "../guidelines/guidelinePage.ts";
import { href, idIn, type Page, type PageRequest } from "../page.ts";
import { REOPEN, split } from "../split.ts";
import { eventPanel, notePanel } from "./eventPanel.ts";
import { findRows } from "./findRows.ts";
import { timelineView } from "./timelineView.ts";

export async function documentPage(request: PageRequest): Promise<Page | undefined> {
  const { db, institution, query } = request;
  const documentId = idIn(query, "id");
  const [document] = documentId ? await storedDocuments(db.orm, { institution, documentId }) : [];
  if (!document) return undefined;
  if (document.kind === "guidelines") return guidelinePage(request, document);
  const { name, patientId } = document;
  const rows = await findRows(request, patientId, await noteRows(db.orm, document.documentId));
  const owner = patientId
    ? html`<a href="${href("/patient", { id: patientId })}">patient ${patientId}</a>`
    : "no patient";
  const main = html`<h1><bdi>${name}</bdi> <small>${owner}</small></h1>${REOPEN}${await timelineView(rows, [document], query)}`;
  const content = (await eventPanel(request)) ?? (await notePanel(request, document));
  return {
    title: "Note",
    tab: "Patients",
    assets: ["record.css"],
    body: split(main, { chooses: "event", content, label: "The note" }, query),
  };
}
