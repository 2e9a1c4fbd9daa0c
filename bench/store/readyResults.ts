import { Readable } from "node:stream";
import { extractChunk } from "../../lib/pipeline/extract/extractChunk.ts";
import { extractJobs } from "../../lib/pipeline/extract/extractJobs.ts";
import { intake } from "../../lib/pipeline/intake/intake.ts";
import type { Services } from "../../lib/pipeline/services.ts";
import type { Database } from "../../lib/store/db/database.ts";
import type { ObjectStore } from "../../lib/store/objects/objectStore.ts";
import type { Job } from "../../lib/store/queue/loadJobs.ts";
import type { Results } from "../../lib/store/results/results.ts";

export interface Note {
  note_id: string;
  patient_id: string;
  created_at: string;
  text: string;
}

export const asJsonl = (notes: Note[]) => notes.map((note) => `${JSON.stringify(note)}\n`).join("");

/** The results of each text and date, so that the models read it once however often it is stored. */
export type ReadyResults = Map<string, { results: Results; seconds: number }>;

const keyOf = ({ metadata, content }: Job) => `${metadata.createdAt} ${Buffer.from(content!)}`;

function forJob({ document, contents, concepts }: Results, job: Job): Results {
  const { entryId, documentId, batch, metadata } = job;
  const patientId = metadata.patientId!;
  const prefixOf = (id: string) => id.slice(0, -6);
  const moved = JSON.stringify(contents)
    .replaceAll(prefixOf(document.documentId), prefixOf(documentId))
    .replaceAll(`"patientId":"${document.patientId}"`, `"patientId":"${patientId}"`);
  return {
    document: { ...document, entryId, documentId, batch, patientId, name: metadata.noteId! },
    contents: JSON.parse(moved),
    concepts,
  };
}

/** The real pipeline on `db`, with ready results in place of the models. */
export function readyPipeline(db: Database, ready: ReadyResults, notesAChunk: number) {
  const files = new Map<string, Uint8Array>();
  const work = {
    get: async (key: string) => files.get(key),
    put: async (key: string, bytes: Uint8Array) => void files.set(key, bytes),
    delete: async (key: string) => void files.delete(key),
  } as ObjectStore;
  const queue: string[] = [];
  const services: Services = {
    db,
    work,
    models: work,
    chunkSize: { documents: notesAChunk, bytes: Infinity },
    dispatch: async (chunk) => void queue.push(chunk),
    async extract(jobs) {
      for (const job of jobs) {
        if (ready.has(keyOf(job))) continue;
        const start = performance.now();
        const { results, error } = (await extractJobs([job], [], work))[0]!;
        if (!results) throw new Error(error);
        ready.set(keyOf(job), { results, seconds: (performance.now() - start) / 1000 });
      }
      return jobs.map((job) => ({ results: forJob(ready.get(keyOf(job))!.results, job) }));
    },
  };
  return {
    /** Takes the notes in, and leaves their chunks waiting. */
    async send(notes: Note[]): Promise<void> {
      const [bytes, now] = [Buffer.from(asJsonl(notes)), new Date()];
      const open = async () => Readable.from([bytes]);
      const file = { path: "notes.jsonl", open, version: "1", modifiedAt: now, receivedAt: now, metadata: {} };
      await intake(services, { institution: "default", kind: "notes", batch: "bench" }, [file]);
    },
    /** Stores every waiting chunk, and gives the seconds that it took. */
    async drain(writers: number): Promise<number> {
      const start = performance.now();
      const write = async () => {
        while (queue.length > 0) await extractChunk(services, queue.shift()!);
      };
      await Promise.all(Array.from({ length: writers }, write));
      return (performance.now() - start) / 1000;
    },
  };
}
