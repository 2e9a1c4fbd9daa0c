import { join } from "node:path";
import PQueue from "p-queue";
import { wipeErased } from "../../store/db/upkeep.ts";
import { folderStore } from "../../store/objects/folderStore.ts";
import type { OutcomeCounts } from "../../store/results/storeOutcomes.ts";
import { abandonChunk, extractChunk } from "../extract/extractChunk.ts";
import type { Services } from "../services.ts";
import { type DatabaseOptions, openDatabase } from "./openDatabase.ts";
import { LOCAL_CHUNK_SIZE, WorkerCrash, workerPool } from "./workerPool.ts";

export interface LocalOptions extends DatabaseOptions {
  workers?: number | undefined;
}

/** One machine: folders for buckets, and a worker pool for the queue. */
export interface LocalServices extends Services {
  workFolder: string;
  /** Called as each chunk is stored. */
  onChunk?: (counts: OutcomeCounts) => void;
  /** Waits for every chunk that was dispatched, and those that they gave rise to. */
  drain(): Promise<void>;
  close(): Promise<void>;
}

export async function openLocalServices(options: LocalOptions): Promise<LocalServices> {
  const db = await openDatabase(options);
  const pool = workerPool(options.workers);
  const queue = new PQueue({ concurrency: pool.lanes });
  const [workFolder, modelFolder] = [join(options.data, "work"), join(options.data, "models")];
  const failures: unknown[] = [];
  let hasErased = false;

  async function process(chunk: string): Promise<void> {
    try {
      const counts = await extractChunk(services, chunk);
      services.onChunk?.(counts);
    } catch (error) {
      if (!(error instanceof WorkerCrash)) throw error;
      await abandonChunk(services, chunk, error.message);
    }
  }

  /** Chunks that do not run stay pending, and the next run takes them up. */
  function stop(error: unknown): void {
    failures.push(error);
    queue.clear();
  }

  const services: LocalServices = {
    db,
    workFolder,
    work: folderStore(workFolder),
    models: folderStore(modelFolder),
    chunkSize: LOCAL_CHUNK_SIZE,
    extract: (jobs, active, terms) => pool.run("extract", { jobs, active, terms, modelFolder }),
    onErased() {
      hasErased = true;
    },
    async dispatch(chunk) {
      if (failures.length > 0) throw failures[0];
      queue.add(() => process(chunk).catch(stop));
    },
    async drain() {
      await queue.onIdle();
      if (failures.length > 0) throw failures[0];
    },
    async close() {
      stop(new Error("Closed"));
      await queue.onIdle();
      await pool.close();
      // Once for the whole run, since it copies the database.
      await (hasErased ? wipeErased(db) : Promise.resolve()).finally(() => db.close());
    },
  };
  return services;
}
