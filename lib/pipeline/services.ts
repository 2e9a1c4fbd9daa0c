import type { Database } from "../store/db/database.ts";
import type { ObjectStore } from "../store/objects/objectStore.ts";
import type { ChunkSize } from "../store/queue/chunks.ts";
import type { Job } from "../store/queue/loadJobs.ts";
import type { StoredModel } from "../store/registry/activeModels.ts";
import type { StoredTerms } from "../store/registry/ownTerms.ts";
import type { Outcome } from "../store/results/storeOutcomes.ts";

export type { BatchRef } from "../store/ids.ts";

/** What the use cases run on: buckets, a server and a queue, or folders, PGlite and a worker pool. */
export interface Services {
  db: Database;
  work: ObjectStore;
  models: ObjectStore;
  /** Has `extractChunk` called for the chunk, at least once. */
  dispatch(chunk: string): Promise<void>;
  chunkSize?: ChunkSize;
  /** Called after a commit that erased text. */
  onErased?(): void;
  /** Runs `extractJobs` elsewhere. By default it runs in this thread. */
  extract?(jobs: Job[], active: StoredModel[], terms?: StoredTerms): Promise<Outcome[]>;
}
