import { html } from "hono/html";
import { batchStatus } from "../../store/queue/batchStatus.ts";
import { counted, href, type Page, type PageRequest, paged, table } from "../page.ts";
import { moment, progress, unfinished } from "./progress.ts";

const FAILURES_SHOWN = 50;

export async function batchesPage(request: PageRequest): Promise<Page> {
  const { db, institution, query } = request;
  const { batches, failures } = await batchStatus(db, institution);
  const open = await unfinished(request, batches);
  const { rows, pager } = await paged(query, 100, ({ offset, limit }) =>
    batches.toReversed().slice(offset, offset + limit),
  );
  const list = table(
    ["Batch", "Kind", "Progress", "Started", "Finished"],
    rows.map((row) => [
      html`<a href="${href("/batch", { kind: row.kind, name: row.batch })}">${row.batch}</a>`,
      row.kind,
      progress(row),
      moment(row.startedAt),
      row.finishedAt ? moment(row.finishedAt) : open?.state,
    ]),
  );
  const failed = batches.reduce((sum, row) => sum + row.failed, 0);
  const failureList = html`<h2>Failures</h2>
    ${table(
      ["Batch", "Document", "Cause"],
      failures.slice(0, FAILURES_SHOWN).map(({ batch, name, error }) => [batch, name, error]),
    )}
    ${failed > FAILURES_SHOWN && html`<p class="hint">Of ${counted(failed, "failure")}. Open a batch for all of its own.</p>`}`;
  const none = html`<p class="empty">No batches yet. Add one with <code>chronoscope ingest PATH</code>.</p>`;
  return {
    title: "Batches",
    tab: "Batches",
    live: open?.live,
    body: html`<main><h1>Batches</h1>${open?.advice}${batches.length > 0 ? list : none}${pager}${failed > 0 && failureList}</main>`,
  };
}
