import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { withScratchDatabase } from "../scratchDatabase.ts";
import { chronoscope } from "../speed/commands.ts";
import type { Row } from "../speed/rows.ts";
import { visitOf } from "./notes.ts";
import { asJsonl, type Note } from "./readyResults.ts";

const NOTES = 3000;
const PAIRS = 62;
const RUNS = 3;

const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]!;
const ratio = (measure: string, [long, short]: [number, number], target: string, unit: string): Row => [
  measure,
  long / short,
  target,
  `${long.toFixed(1)} and ${short.toFixed(1)} ${unit}`,
];

/** One patient with thousands of notes, most of each copied from the last, against patients with one. */
export async function longRecord(server: string): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "chronoscope-bench-"));
  function ingest(url: string, notes: Note[]) {
    const file = `${notes[0]!.note_id}.jsonl`;
    writeFileSync(join(folder, file), asJsonl(notes));
    return chronoscope(folder, ["ingest", file, "--workers", "1"], url);
  }
  const visits = (patientAt: (visit: number) => string) =>
    Array.from({ length: NOTES }, (_, visit) => visitOf(patientAt(visit), visit));

  try {
    const many = await withScratchDatabase(server, async (url) => ingest(url, visits(String)));
    return await withScratchDatabase(server, async (url) => {
      const one = ingest(
        url,
        visits(() => "long"),
      );
      const more = Array.from({ length: RUNS }, (_, run) => ({
        long: ingest(url, [visitOf("long", NOTES + run)]),
        new: ingest(url, [visitOf(`new${run}`, NOTES + run)]),
      }));
      const compared = (measure: string, sides: (typeof one)[][], target: string) =>
        (["seconds", "cpuSeconds"] as const).map((time) => {
          const [long, short] = sides.map((runs) => median(runs.map((run) => run[time])));
          return ratio(measure, [long!, short!], target, time === "seconds" ? "s" : "s of the command's CPU");
        });
      return [
        ...compared("3,000 notes of one patient against 3,000 patients", [[one], [many]], "<= 1.2"),
        ...compared(
          "One more note for them against a new patient's",
          [more.map((run) => run.long), more.map((run) => run.new)],
          "<= 1.3",
        ),
        ...(await linksAgainstDates(url)),
      ];
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Two rows that every note tells of, with dates that leave their order open, are the most work that a pair can be. */
const PAIRINGS = {
  "results after a copied row": "a.mentions = 1 and b.phrase = 'colectomy'",
  "two copied rows": "a.mentions > 1000 and b.mentions > 1000 and a.occurrence_id <> b.occurrence_id",
};

async function linksAgainstDates(url: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    // Compiling these queries would take longer than running the one on dates.
    await client.query("analyze; set jit = off");
    const rows: Row[] = [];
    for (const view of ["patient_timeline", "facts"]) {
      for (const [name, paired] of Object.entries(PAIRINGS)) {
        async function milliseconds(column: string): Promise<number> {
          const times: number[] = [];
          for (let run = 0; run < RUNS; run++) {
            const start = performance.now();
            const { rowCount } = await client.query(`select within_days_after(a${column}, b${column}, 30)
              from ${view} a join ${view} b using (patient_id) where patient_id = 'long' and ${paired} limit ${PAIRS}`);
            if (rowCount !== PAIRS) throw new Error(`The record has only ${rowCount} pairs of ${name}.`);
            times.push(performance.now() - start);
          }
          return median(times);
        }
        const times: [number, number] = [await milliseconds(""), await milliseconds(".starts_within")];
        rows.push(ratio(`${view}, links against dates: ${name}`, times, "<= 10", `ms for ${PAIRS} pairs`));
      }
    }
    return rows;
  } finally {
    await client.end();
  }
}
