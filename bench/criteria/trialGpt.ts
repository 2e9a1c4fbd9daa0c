import { readFileSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeGuidelineBrat } from "../../lib/annotations/brat.ts";
import { ingest } from "../../lib/pipeline/local/ingest.ts";
import { localBatches } from "../../lib/pipeline/local/localBatches.ts";
import { openLocalServices } from "../../lib/pipeline/local/localServices.ts";
import { withScratchDatabase } from "../scratchDatabase.ts";
import { printTable, share } from "./figures.ts";

interface Judgement {
  patient: string;
  note: string;
  criterion: string;
  met: string;
  evidence: boolean;
}

/** Each criterion is stored as a labelled condition, each patient as one note, and `condition_holds` is asked. */
async function answer(judgements: Judgement[], databaseUrl?: string): Promise<string[]> {
  const scratch = await mkdtemp(join(tmpdir(), "chronoscope-"));
  const services = await openLocalServices({ data: join(scratch, "data"), databaseUrl, workers: 1 });
  async function store(kind: "notes" | "annotations", files: [string, string][]): Promise<void> {
    await mkdir(join(scratch, kind));
    for (const [name, text] of files) await writeFile(join(scratch, kind, name), text);
    const [batch] = await localBatches([join(scratch, kind)], undefined);
    const { failures } = await ingest(services, batch!, { institution: "default", kind, metadata: { language: "en" } });
    if (failures[0]) throw new Error(failures[0].error);
  }
  try {
    const notes = judgements.map(({ patient, note }) =>
      JSON.stringify({ note_id: patient, patient_id: patient, created_at: "2021-06-15", text: note }),
    );
    await store("notes", [["notes.jsonl", [...new Set(notes)].join("\n")]]);
    let text = "";
    const segments = judgements.map(({ criterion }) => {
      const start = text.length;
      text += `${criterion.replace(/\s+/g, " ").trim()}\n\n`;
      return { kind: "condition" as const, start, end: text.length - 2 };
    });
    await store("annotations", [
      ["criteria.txt", text],
      ["criteria.ann", writeGuidelineBrat(text, { segments, edges: [] })],
    ]);
    const patients = `'{${judgements.map(({ patient }) => patient).join(",")}}'::text[]`;
    const { rows } = await services.db.readOnly((run) =>
      run(`select condition_holds(node_id, (${patients})[row_number() over (order by start_offset)])
        from scope_nodes order by start_offset`),
    );
    return rows.map(([verdict]) => String(verdict));
  } finally {
    await services.close();
    await rm(scratch, { recursive: true, force: true });
  }
}

export async function scoreTrialGpt(path: string, onError: (line: string) => void): Promise<void> {
  const judgements: Judgement[] = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const server = process.env.DATABASE_URL;
  const answers = await (server ? withScratchDatabase(server, (url) => answer(judgements, url)) : answer(judgements));
  const all = judgements.map((each, at) => ({ ...each, said: answers[at]! }));
  for (const { patient, criterion, met, said, evidence } of all) {
    if (said !== met && (said !== "unknown" || (met === "yes" && evidence)))
      onError(`${patient}: ${said}, not ${met}: ${criterion}`);
  }
  const agreeing = (some: typeof all) => share(some.filter(({ met, said }) => met === said).length, some.length);
  printTable(
    [`TrialGPT, ${all.length} judgements`, "Agreement"],
    [
      ["Precision of yes", agreeing(all.filter(({ said }) => said === "yes"))],
      ["Precision of no", agreeing(all.filter(({ said }) => said === "no"))],
      ["Recall of yes, with a cited sentence", agreeing(all.filter(({ met, evidence }) => met === "yes" && evidence))],
    ],
  );
}
