import { html } from "hono/html";
import { listGuidelines } from "../../store/read/listings.ts";
import { href, type Page, type PageRequest, paged, table } from "../page.ts";

export async function guidelinesPage({ db, institution, query }: PageRequest): Promise<Page> {
  const { rows, pager } = await paged(query, 100, (slice) => listGuidelines(db.orm, institution, slice));
  const list = table(
    ["Guideline", "Batch", "Language", "Recommendations"],
    rows.map(({ documentId, name, batch, language, recommendations }) => [
      html`<a href="${href("/document", { id: documentId })}">${name}</a>`,
      batch,
      language,
      recommendations,
    ]),
  );
  const none = html`<p class="empty">No guidelines yet. Add one with <code>chronoscope ingest --kind guidelines PATH</code>.</p>`;
  return {
    title: "Guidelines",
    tab: "Guidelines",
    body: html`<main><h1>Guidelines</h1>${rows.length > 0 ? list : none}${pager}</main>`,
  };
}
