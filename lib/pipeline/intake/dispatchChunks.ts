import { markDispatched, unfinishedChunks } from "../../store/queue/chunks.ts";
import type { Services } from "../services.ts";

export async function sendChunks(services: Services, unsent: string[]): Promise<void> {
  if (unsent.length === 0) return;
  for (const chunk of unsent) await services.dispatch(chunk);
  await markDispatched(services.db.orm, unsent);
}

/** Queues the chunks of any process that died between its commit and sending them. */
export async function dispatchChunks(services: Services, institution?: string): Promise<void> {
  await sendChunks(services, await unfinishedChunks(services.db.orm, { institution, dispatched: false }));
}
