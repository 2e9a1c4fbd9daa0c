import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { operate } from "../../lib/pipeline/admin/operations.ts";
import { extractChunk } from "../../lib/pipeline/extract/extractChunk.ts";
import { intakeObject } from "../../lib/pipeline/intake/intakeObject.ts";
import { query } from "./database.ts";

function memoryStore() {
  const objects = new Map();
  return {
    objects,
    head: async (key) => objects.get(key),
    open: async (key) => ReadableStream.from([objects.get(key).bytes]),
    get: async (key) => objects.get(key)?.bytes,
    async put(key, bytes, { modifiedAt = new Date(), metadata = {} } = {}) {
      objects.set(key, { bytes: Buffer.from(bytes), version: randomUUID(), modifiedAt, metadata });
    },
    delete: async (key) => void objects.delete(key),
  };
}

/** Names are counted, not drawn, because an institution's name decides which of its labels are held out. */
let hospitals = 0;

/** An institution of its own in a shared database, with the real pipeline and a queue that the test drives. */
export function hospital(db, institution = `h${++hospitals}`) {
  const queue = [];
  const inbox = memoryStore();
  const services = {
    db,
    work: memoryStore(),
    models: memoryStore(),
    dispatch: async (chunk) => void queue.push(chunk),
  };
  const keyOf = (path) => `${institution}/${path}`;
  const notify = (path) => intakeObject(services, inbox, keyOf(path));
  async function drain() {
    while (queue.length > 0) await extractChunk(services, queue.shift());
  }
  /** `path` is KIND/BATCH/FILE. The file is taken in, and its chunks wait in the queue. */
  async function send(path, content, options) {
    await inbox.put(keyOf(path), content, options);
    await notify(path);
  }
  return {
    institution,
    services,
    inbox,
    queue,
    keyOf,
    notify,
    drain,
    send,
    upload: (path, content, options) => send(path, content, options).then(drain),
    async uploadFolder(prefix, folder) {
      const files = readdirSync(folder, { recursive: true }).filter((file) => statSync(join(folder, file)).isFile());
      for (const file of files.sort()) await send(`${prefix}/${file}`, readFileSync(join(folder, file)));
      await drain();
    },
    async remove(path) {
      await inbox.delete(keyOf(path));
      await notify(path);
      await drain();
    },
    async operate(operation) {
      const result = await operate(services, { institution, ...operation });
      await drain();
      return result;
    },
    /** This institution's rows of a view. */
    rows: (view, columns = "*", rest = "") =>
      query(db, `select ${columns} from (select * from ${view} where institution = '${institution}') v ${rest}`),
  };
}

export const jsonl = (...rows) => rows.map((row) => JSON.stringify(row)).join("\n");
