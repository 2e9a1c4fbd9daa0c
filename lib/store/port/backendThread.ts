import { parentPort, workerData } from "node:worker_threads";
import { openPglite } from "../db/embeddedDatabase.ts";

// Answers each protocol message with its reply, and null by closing. The first answer says that the database is open.

const port = parentPort!;
const pglite = await openPglite(workerData);

port.on("message", async (bytes: Uint8Array | null) => {
  const parts: Uint8Array[] = [];
  if (bytes) await pglite.execProtocolRawStream(bytes, { onRawData: (part) => void parts.push(part.slice()) });
  else await pglite.close();
  port.postMessage(parts);
});
port.postMessage([]);
