import { html } from "hono/html";
import { listPatients } from "../../store/read/listings.ts";
import { dayWords } from "../dateWords.ts";
import { href, type Page, type PageRequest, paged, table } from "../page.ts";

export async function patientsPage({ db, institution, query }: PageRequest): Promise<Page> {
  const part = query.get("find")?.trim() ?? "";
  const { rows, pager } = await paged(query, 100, (slice) => listPatients(db.orm, institution, part, slice));
  const list = table(
    ["Patient", "Notes", "First note", "Last note"],
    rows.map(({ patientId, notes, first, last }) => [
      html`<a href="${href("/patient", { id: patientId })}">${patientId}</a>`,
      notes,
      first && dayWords(first),
      last && dayWords(last),
    ]),
  );
  const none = html`<p class="empty">No patient found. Notes that name no patient can be opened from their batch.</p>`;
  return {
    title: "Patients",
    tab: "Patients",
    body: html`<main>
      <h1>Patients</h1>
      <form class="controls">
        <input type="search" name="find" value="${part}" placeholder="Patient id" aria-label="Patient id">
        <button>Find</button>
      </form>
      ${rows.length > 0 ? list : none}${pager}
    </main>`,
  };
}
