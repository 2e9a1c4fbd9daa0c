import { html } from "hono/html";
import { KINDS } from "../../documents/document.ts";
import { type BatchCounts, batchStatus } from "../../store/queue/batchStatus.ts";
import { listDocuments } from "../../store/read/listings.ts";
import { dayWords } from "../dateWords.ts";
import { counted, href, type Page, type PageRequest, paged, table, warningList } from "../page.ts";

const FAILURES_SHOWN = 50;

const moment = (utc: string | null) => utc && `${dayWords(utc.slice(0, 10))}, ${utc.slice(11, 16)} UTC`;

function progress({ documents, done, failed, pending }: BatchCounts) {
  const share = (count: number) => `${(100 * count) / Math.max(documents, 1)}%`;
  return html`<svg class="progress" aria-hidden="true">
      <rect class="done" width="${share(done)}" height="100%"/>
      <rect class="failed" x="${share(done)}" width="${share(failed)}" height="100%"/>
    </svg>
    ${done.toLocaleString("en")} of ${documents.toLocaleString("en")} done
    ${failed > 0 && html`<span class="tag failed">${failed.toLocaleString("en")} failed</span>`}
    ${pending > 0 && html`<span class="tag">${pending.toLocaleString("en")} pending</span>`}`;
}

export async function batchesPage({ db, institution, query }: PageRequest): Promise<Page> {
  const { batches, failures } = await batchStatus(db, institution);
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
      moment(row.finishedAt) ?? "under way",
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
    live: batches.some(({ finishedAt }) => finishedAt === null),
    body: html`<main><h1>Batches</h1>${batches.length > 0 ? list : none}${pager}${failed > 0 && failureList}</main>`,
  };
}

export async function batchPage({ db, institution, query }: PageRequest): Promise<Page | undefined> {
  const [kind, batch] = [KINDS.find((each) => each === query.get("kind")), query.get("name")];
  if (!kind || batch === null) return undefined;
  const [counts] = (await batchStatus(db, institution, batch, kind)).batches;
  if (!counts) return undefined;
  const { rows, pager } = await paged(query, 100, (slice) =>
    listDocuments(db.orm, { institution, kind, batch }, slice),
  );
  const list = table(
    ["Document", "Patient", "Date", "Status", "Cause or warnings"],
    rows.map(({ documentId, name, patientId, createdAt, status, error, warnings, readable }) => [
      readable ? html`<a href="${href("/document", { id: documentId })}">${name}</a>` : name,
      readable && patientId ? html`<a href="${href("/patient", { id: patientId })}">${patientId}</a>` : patientId,
      createdAt && dayWords(createdAt),
      html`<span class="tag ${status}">${status}</span>`,
      error ?? warningList(warnings),
    ]),
  );
  return {
    title: batch,
    tab: "Batches",
    live: counts.finishedAt === null,
    body: html`<main><h1>${batch} <small>${kind}</small></h1><p>${progress(counts)}</p>${list}${pager}</main>`,
  };
}
