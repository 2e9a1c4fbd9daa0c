// Time and peak memory of unpacking one CSV table of 400-word notes, which is made as it is read.
// Usage: node dist/bench/unpack.js [MEGABYTES]
import { unpack } from "../lib/documents/batches/unpack.ts";

const size = Number(process.argv[2] ?? 1024) * 2 ** 20;
const NOTE = 'She said ""no"", and had no fever, cough or œdema before the 2019 operation.\r\n'.repeat(29);

async function* table() {
  yield Buffer.from("note_id,person_id,note_date,note_text\r\n");
  for (let [bytes, id] = [0, 0]; bytes < size; ) {
    const rows = Array.from({ length: 30 }, () => `${++id},00${id >> 3},2019-03-04,"${NOTE}"\r\n`);
    const chunk = Buffer.from(rows.join(""));
    bytes += chunk.length;
    yield chunk;
  }
}

const entries = { document: 0, failure: 0 };
for await (const { type } of unpack({ path: "notes.csv", open: async () => table() }, { kind: "notes" })) {
  if (type === "document" || type === "failure") entries[type] += 1;
}
const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
console.table({
  notes: entries.document,
  failures: entries.failure,
  "CPU seconds": Math.round((userCPUTime + systemCPUTime) / 1e6),
  "peak MB": Math.round(maxRSS / 1024),
});
