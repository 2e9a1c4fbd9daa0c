import { html } from "hono/html";
import type { BatchCounts } from "../../store/queue/batchStatus.ts";
import { minutesIdle } from "../../store/read/batchRows.ts";
import { dayWords } from "../dateWords.ts";
import { counted, type Html, href, type PageRequest } from "../page.ts";

/** Longer than a function can run, so no chunk is still being worked on. */
const STALLED_MINUTES = 20;

export const moment = (utc: string) => `${dayWords(utc.slice(0, 10))}, ${utc.slice(11, 16)} UTC`;

export function progress({ kind, batch, documents, done, failed, pending, warned }: BatchCounts): Html {
  const share = (count: number) => `${(100 * count) / Math.max(documents, 1)}%`;
  const tag = (show: string, count: number, words: string) =>
    count > 0 &&
    html`<a class="tag ${show}" href="${href("/batch", { kind, name: batch, show })}">${count.toLocaleString("en")} ${words}</a>`;
  return html`<svg class="progress" aria-hidden="true">
      <rect class="done" width="${share(done)}" height="100%"/>
      <rect class="failed" x="${share(done)}" width="${share(failed)}" height="100%"/>
    </svg>
    ${done.toLocaleString("en")} of ${documents.toLocaleString("en")} done
    ${tag("failed", failed, "failed")} ${tag("pending", pending, "pending")} ${tag("warned", warned, "with warnings")}`;
}

export interface Unfinished {
  state: Html;
  /** What to run. */
  advice: Html;
  /** It may still move. */
  live: boolean;
}

/** How those of these batches stand that are not finished. Undefined if all are. */
export async function unfinished(
  { db, institution, isEmbedded }: PageRequest,
  batches: BatchCounts[],
): Promise<Unfinished | undefined> {
  if (batches.every(({ finishedAt }) => finishedAt !== null)) return undefined;
  const again = html`run the same <code>chronoscope ingest</code> or <code>chronoscope reprocess</code> command again. It goes on from where it stopped.`;
  if (isEmbedded) {
    return {
      state: html`<span class="tag warned">interrupted</span>`,
      advice: html`<p class="warning">A batch was interrupted. To finish it, stop <code>chronoscope serve</code> and ${again}</p>`,
      live: false,
    };
  }
  // A server does not know whether anyone is still at work, only when something last moved.
  const minutes = await minutesIdle(db.orm, institution);
  if (minutes < STALLED_MINUTES) {
    const advice = html`<p class="hint">Last progress: ${minutes === 0 ? "within a minute" : `${counted(minutes, "minute")} ago`}. If the command was stopped, ${again}</p>`;
    return { state: html`under way`, advice, live: true };
  }
  return {
    state: html`<span class="tag warned">seems interrupted</span>`,
    advice: html`<p class="warning">Nothing has moved for over ${STALLED_MINUTES} minutes. If a batch was interrupted, ${again} On a deployment, look at its alarms.</p>`,
    live: true,
  };
}
