import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { ChronoscopeError, ModelFileError } from "../../errors.ts";
import type { ChunkSize } from "../../store/queue/chunks.ts";
import type { Reply, Tasks } from "./worker.ts";

/** Each worker holds its own copy of the models, and past this many the database is the limit. */
const DEFAULT_WORKERS = Math.min(availableParallelism(), 8);

/** Smaller than a function's chunk, so that a small batch is shared between workers and its progress shows. */
export const LOCAL_CHUNK_SIZE: ChunkSize = { documents: 100, bytes: 200_000 };

/** A worker died, as when it runs out of memory. The pool has replaced it. */
export class WorkerCrash extends ChronoscopeError {
  override readonly name = "WorkerCrash";
}

export interface WorkerPool {
  /** How many tasks to keep under way, so that no worker waits while results are stored. */
  lanes: number;
  run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
  close(): Promise<void>;
}

export function workerPool(workers = DEFAULT_WORKERS): WorkerPool {
  const filename = new URL("./worker.js", import.meta.url).href;
  const pool = new Piscina({ filename, minThreads: 0, maxThreads: workers, idleTimeout: Infinity });
  // A worker that dies between tasks is replaced; without a listener its error would end the process.
  pool.on("error", () => {});
  return {
    lanes: workers + 2,
    async run(name, input) {
      const reply: Reply<never> = await pool.run({ name, input }).catch((error: NodeJS.ErrnoException) => {
        throw new WorkerCrash(
          `A worker stopped while processing it or a document near it (${error.code ?? error.name})`,
        );
      });
      if ("result" in reply) return reply.result;
      throw new (reply.aboutModel ? ModelFileError : ChronoscopeError)(reply.thrown);
    },
    close: () => pool.destroy(),
  };
}
