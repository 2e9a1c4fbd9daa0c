import { Worker } from "node:worker_threads";

/** PGlite in a thread of its own. It heeds no interrupt, so a query is stopped by ending the thread. */
export interface Backend {
  /** One call at a time. It rejects if the thread ends first. */
  send(bytes: Uint8Array): Promise<Buffer>;
  /** Whoever opens the database next recovers all that was committed. */
  kill(): Promise<void>;
  close(): Promise<void>;
}

export async function startBackend(dataFolder: string): Promise<Backend> {
  const thread = new Worker(new URL("./backendThread.js", import.meta.url), { workerData: dataFolder });
  let waiting: { resolve(reply: Buffer): void; reject(error: unknown): void };
  let failure: unknown;
  const fail = (error: unknown) => {
    failure ??= error;
    waiting.reject(failure);
  };
  thread.on("message", (parts: Uint8Array[]) => failure ?? waiting.resolve(Buffer.concat(parts)));
  thread.on("error", fail).on("exit", () => fail(new Error("The database's thread ended")));

  const answer = () =>
    new Promise<Buffer>((resolve, reject) => {
      waiting = { resolve, reject };
      if (failure) reject(failure);
    });

  function send(bytes: Uint8Array | null): Promise<Buffer> {
    // A copy, since a view would be sent with all of its buffer.
    thread.postMessage(bytes && new Uint8Array(bytes));
    return answer();
  }

  async function kill(): Promise<void> {
    fail(new Error("The database's thread was ended"));
    await thread.terminate();
  }

  await answer();
  return { send, kill, close: () => send(null).then(kill, kill) };
}
