import { html } from "hono/html";
import { KINDS } from "../../documents/document.ts";
import { batchCounts } from "../../store/queue/batchStatus.ts";
import { commonWarnings, countCopies, type DocumentListing, listDocuments, SHOWN } from "../../store/read/batchRows.ts";
import { dayWords } from "../dateWords.ts";
import { filterLinks, href, type Page, type PageRequest, paged, table, warningList } from "../page.ts";
import { progress, unfinished } from "./progress.ts";

export async function batchPage(request: PageRequest): Promise<Page | undefined> {
  const { db, institution, query } = request;
  const [kind, batch] = [KINDS.find((each) => each === query.get("kind")), query.get("name")];
  if (!kind || batch === null) return undefined;
  const [counts] = await batchCounts(db, institution, batch, kind);
  if (!counts) return undefined;
  const ref = { institution, kind, batch };
  const open = await unfinished(request, [counts]);
  const show = SHOWN.find((each) => each === query.get("show")) ?? null;
  const warning = show === "warned" ? query.get("warning") : null;
  const { rows, pager } = await paged(query, 100, (slice) => listDocuments(db.orm, ref, { show, warning }, slice));

  const filters = [
    { value: null, label: "All", count: counts.documents },
    { value: "failed", label: "Failed", count: counts.failed },
    { value: "pending", label: "Pending", count: counts.pending },
    { value: "warned", label: "With warnings", count: counts.warned },
    { value: "superseded", label: "Superseded or withdrawn", count: await countCopies(db.orm, ref) },
  ].filter(({ value, count }) => value === null || value === show || count > 0);
  const warnings = show === "warned" && (await commonWarnings(db.orm, ref));
  const list = table(
    ["Document", "Patient", "Date", "Status", "Cause or warnings"],
    rows.map((row) => [
      row.readable ? html`<a href="/document?id=${row.documentId}">${row.name}</a>` : row.name,
      row.readable && row.patientId
        ? html`<a href="${href("/patient", { id: row.patientId })}">${row.patientId}</a>`
        : row.patientId,
      row.createdAt && dayWords(row.createdAt),
      html`<span class="tag ${row.status}">${row.status}</span>`,
      remarks(row),
    ]),
  );
  return {
    title: batch,
    tab: "Batches",
    live: open?.live,
    body: html`<main>
      <h1><bdi>${batch}</bdi> <small>${kind}</small></h1>
      <p>${progress(counts)} ${open?.state}</p>${open?.advice}
      <p class="controls">${filterLinks(new URLSearchParams({ kind, name: batch }), "show", show, filters)}</p>
      ${
        warnings &&
        html`<p class="controls">${filterLinks(
          query,
          "warning",
          warning,
          warnings.map(({ words, count }) => ({ value: words, label: words, count })),
        )}</p>`
      }
      ${rows.length > 0 ? list : html`<p class="empty">No such document.</p>`}${pager}
    </main>`,
  };
}

function remarks({ status, documentId, shownIn, source, error, warnings }: DocumentListing) {
  if (status === "withdrawn") return "A later message withdraws or replaces it.";
  if (status !== "superseded") return error ?? warningList(warnings);
  return html`This copy came in ${source}. <a href="/document?id=${documentId}">A newer one</a> is shown, from the batch ${shownIn}.`;
}
