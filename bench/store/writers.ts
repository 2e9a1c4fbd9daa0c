import { randomBytes } from "node:crypto";
import { openDatabase } from "../../lib/pipeline/local/openDatabase.ts";
import { grantRoles } from "../../lib/store/db/grantRoles.ts";
import { connectServer } from "../../lib/store/db/serverDatabase.ts";
import { runOn, withScratchDatabase } from "../scratchDatabase.ts";
import type { Row } from "../speed/rows.ts";
import { dayOf, evenTexts } from "./notes.ts";
import { type Note, type ReadyResults, readyPipeline } from "./readyResults.ts";

const WRITERS = 50;
const NOTES_A_CHUNK = 50;
const NOTES_A_PATIENT = 10;
const SAMPLE_SECONDS = 0.05;

const VOCABULARY = "relname ~ '^(concept|phrase_terms)'";
const BYTES = `select sum(pg_total_relation_size(oid)) filter (where not ${VOCABULARY})::float8 as notes,
    sum(pg_total_relation_size(oid)) filter (where ${VOCABULARY})::float8 as vocabulary
  from pg_class where relnamespace = 'chronoscope_private'::regnamespace and relkind = 'r'`;

const VIEWS = "timeline patient_timeline facts relations times patients concepts concept_ancestors".split(" ");
const DIGEST = `select ${[...VIEWS, "chronoscope_private.phrase_terms", "chronoscope_private.concept_terms"]
  .map((view) => `(select sum(hashtextextended(v::text, 0)) from ${view} v)`)
  .join(" || ' ' || ")} as digest`;

/** Of the writers in a transaction. One has locked its patients by the time that it reads `unmerged_patients`. */
const SAMPLE = `select count(distinct pid) filter (where locktype = 'advisory')::int as storing,
    count(*) filter (where not granted)::int as waiting,
    count(distinct pid) filter (where relation = 'chronoscope_private.unmerged_patients'::regclass)::int as patients,
    count(*) filter (where classid = hashtext('chronoscope vocabulary')::oid)::int as vocabulary
  from pg_locks join pg_stat_activity using (pid) where datname = current_database()`;

type Sample = Record<"storing" | "waiting" | "patients" | "vocabulary", number>;

/** Stores the same ready results with one writer and with many, under row security as a deployment's functions do. */
export async function manyWriters(corpus: string[], server: string): Promise<Row[]> {
  const texts = evenTexts([...new Set(corpus)]);
  const byPatient = Array.from({ length: WRITERS * NOTES_A_CHUNK }, (_, n): Note => {
    const text = n % texts.length;
    const patient_id = `p${Math.floor(n / NOTES_A_PATIENT)}`;
    return { note_id: `n${n}`, patient_id, created_at: dayOf(30 * (text % NOTES_A_PATIENT)), text: texts[text]! };
  });
  const byDate = byPatient.toSorted((a, b) => a.created_at.localeCompare(b.created_at));
  const ready: ReadyResults = new Map();
  const role = `bench${randomBytes(4).toString("hex")}`;

  const load = (notes: Note[], writers: number) =>
    withScratchDatabase(server, async (url) => {
      const owner = await openDatabase({ data: "", databaseUrl: url });
      await grantRoles(owner, { institutions: [], workerRole: role }).finally(() => owner.close());
      await runOn(url, `grant ${role} to current_user`);
      const db = connectServer({ connectionString: url, max: writers, options: `-c role=${role} -c DateStyle=ISO` });
      try {
        const pipeline = readyPipeline(db, ready, NOTES_A_CHUNK);
        await pipeline.send(notes);
        const [seconds, locks] = await sampling(url, () => pipeline.drain(writers));
        const [bytes] = await runOn<{ notes: number; vocabulary: number }>(url, BYTES);
        return { seconds, locks, bytes: bytes!, digest: (await runOn(url, DIGEST))[0]!.digest };
      } finally {
        await db.close();
      }
    });

  try {
    const one = await load(byPatient, 1);
    const models = [...ready.values()].reduce((sum, { seconds }) => sum + seconds, 0);
    const [extracting, storing] = [models / ready.size, (one.seconds - models) / byPatient.length];
    const share = (name: keyof Sample) =>
      (100 * one.locks[name] * one.seconds) / byPatient.length / (extracting + storing);
    const milliseconds = (seconds: number) => `${(1000 * seconds).toFixed(1)} ms`;
    const lists = `and ${(one.bytes.vocabulary / 2 ** 20).toFixed(0)} MB for the lists of phrases and concepts`;
    const rows: Row[] = [
      ["KB for a note of 400 words", one.bytes.notes / 1024 / byPatient.length, "<= 35", lists],
      [
        "% of a chunk's time in its transaction",
        share("storing"),
        "",
        `${milliseconds(extracting)} a note in the models, ${milliseconds(storing)} outside`,
      ],
      ["% with its patients locked", share("patients"), "", ""],
      ["% adding to the institution's lists", share("vocabulary"), "<= 2", ""],
    ];
    for (const [order, notes] of Object.entries({ patient: byPatient, date: byDate })) {
      const { digest, locks, seconds } = await load(notes, WRITERS);
      if (digest !== one.digest) throw new Error(`${WRITERS} writers stored other rows than one.`);
      const detail = `${locks.waiting.toFixed(1)} waiting, ${seconds.toFixed(0)} s against ${(one.seconds - models).toFixed(0)}, same rows`;
      rows.push([
        `Of ${WRITERS} writers, at work at once: notes by ${order}`,
        locks.storing - locks.waiting,
        "",
        detail,
      ]);
    }
    return rows;
  } finally {
    await runOn(server, `drop role if exists ${role}`);
  }
}

/** The result of `work`, and the means over its time of what the locks show. The server samples them, since this process is busy. */
async function sampling<Result>(url: string, work: () => Promise<Result>): Promise<[Result, Sample]> {
  await runOn(url, `create unlogged table samples as ${SAMPLE} limit 0; create sequence stopped`);
  const sampler = runOn(
    url,
    `do $$ begin
       while not (select is_called from stopped) loop
         insert into samples ${SAMPLE};
         commit;
         perform pg_sleep(${SAMPLE_SECONDS});
       end loop;
     end $$`,
  );
  const result = await work().finally(() => Promise.all([runOn(url, "select nextval('stopped')"), sampler]));
  const means = ["storing", "waiting", "patients", "vocabulary"].map((name) => `avg(${name})::float8 as ${name}`);
  return [result, (await runOn<Sample>(url, `select ${means} from samples`))[0]!];
}
