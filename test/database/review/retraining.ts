import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exportResults } from "../../../lib/pipeline/export/exportResults.ts";
import { retrainHere } from "../../../lib/pipeline/retrain/retrainHere.ts";
import { reviewMention, reviewSegment } from "../../../lib/pipeline/review/index.ts";
import { range } from "../../pipeline/retrain/wardLabels.ts";
import { hospital, jsonl } from "../../support/hospital.ts";
import { folderWith } from "../../support/scratch.ts";
import { desk } from "./desk.ts";

const FINDINGS = ["fever", "cough", "rash", "headache", "nausea"];

/** On this ward "nix" denies, and "stroke" is a unit's name. */
const wardNote = (n, finding = FINDINGS[n % 5]) => ({
  note_id: `n${n}`,
  patient_id: `p${n}`,
  language: "en",
  created_at: "2024-01-01",
  text: `She has asthma. She has nix ${finding} today. She takes aspirin. Her room, ${n + 1}, is opposite stroke.`,
});

const wardGuideline = (n) => `# Guideline ${n}

If the ${FINDINGS[n % 5]} lasts ${n + 2} days, a biopsy should be offered.

Readers should print this page on ${n + 2} sheets.
`;

async function retrain(h) {
  const reports = [];
  for await (const report of retrainHere(h.services, { institution: h.institution })) reports.push(report);
  return reports;
}

export function retrainingTests(db) {
  async function ward() {
    const h = hospital(db);
    await h.upload("notes/b/n.jsonl", jsonl(...range(0, 24).map((n) => wardNote(n))));
    async function reviewAll(words, verdict, corrections = {}) {
      for (const { event_id } of await h.rows("timeline", "event_id", `where text ~ '${words}'`)) {
        const by = { institution: h.institution, reviewer: "Ann" };
        await reviewMention(db, by, { eventId: event_id, verdict, ...corrections });
      }
    }
    async function happenedInNewNote() {
      await h.upload("notes/b/new.jsonl", jsonl(wardNote(99, "vomiting")));
      const facts = await h.rows("facts", "concept_name", "where patient_id = 'p99' and happened order by 1");
      return facts.map((fact) => fact.concept_name.toLowerCase());
    }
    return { h, reviewAll, happenedInNewNote };
  }

  test("verdicts on mentions mend the same errors in a new note, and leave its other facts", async () => {
    const { h, reviewAll, happenedInNewNote } = await ward();
    expect(await happenedInNewNote()).toEqual(["aspirin", "asthma", "stroke", "vomiting"]);
    await h.operate({ command: "delete", patient: "p99" });
    await h.operate({ command: "allow", patient: "p99" });
    await reviewAll(FINDINGS.join("|"), "corrected", { status: "denied" });
    await reviewAll("stroke", "rejected");

    const reports = await retrain(h);
    expect(reports, reports[0].reason).toMatchObject([{ kind: "notes", result: "promoted" }]);
    const [{ metrics }] = await h.rows("models");
    expect(metrics.heldOut.figures.reviews).toEqual({ active: 0, candidate: 1 });
    await h.operate({ command: "reprocess" });
    expect(await happenedInNewNote()).toEqual(["aspirin", "asthma"]);
    expect(await retrain(h)).toMatchObject([{ result: "no new labels" }]);
  });

  test("confirmations alone promote nothing, and erased reviews are no labels", async () => {
    const { h, reviewAll } = await ward();
    await reviewAll("asthma", "confirmed");
    expect(await retrain(h)).toMatchObject([{ result: "rejected", reason: expect.stringMatching(/1.000 to 1.000/) }]);
    await h.operate({ command: "delete", batch: "b" });
    expect(await retrain(h)).toEqual([]);
  });

  test("rejected segments are no longer found in a new guideline, and those beside them still are", async () => {
    const h = hospital(db);
    const send = (n) => h.upload(`guidelines/g/g${n}.md`, wardGuideline(n), { metadata: { language: "en" } });
    for (const n of range(0, 12)) await send(n);
    const wrong = await h.rows("scope_nodes", "node_id", "where text like '%print%'");
    expect(wrong).toHaveLength(12);
    for (const { node_id } of wrong) {
      await reviewSegment(
        db,
        { institution: h.institution, reviewer: "Ann" },
        { nodeId: node_id, verdict: "rejected" },
      );
    }
    expect(await retrain(h)).toMatchObject([{ kind: "guidelines", result: "promoted" }]);
    await send(50);
    const itsOwn = "where document_id in (select document_id from documents where name = 'g50.md')";
    expect(await h.rows("recommendations", "text, logic", itsOwn)).toEqual([
      { text: expect.stringContaining("a biopsy"), logic: "If the fever lasts 52 days" },
    ]);
  });

  test("a label file goes out with the verdicts on it, and gains nothing else", async () => {
    const text = "He has asthma. He has gout. He has eczema.";
    const d = await desk(db, { "2023-04-01": text });
    await d.h.send("annotations/l/n.txt", text);
    await d.h.upload("annotations/l/n.ann", "T1\tEVENT 7 13\tasthma\nT2\tEVENT 22 26\tgout\nT3\tEVENT 35 41\teczema\n");
    await d.review("asthma", "rejected");
    await d.review("gout", "corrected", { status: "denied" });
    await d.review("eczema", "confirmed");
    const folder = folderWith({});
    await exportResults(db, { institution: d.h.institution }, { format: "brat", folder, csv: {} });
    const [, name] = readFileSync(join(folder, "manifest.csv"), "utf8").match(/\n(.*)\.txt/);
    const written = readFileSync(join(folder, `${name}.ann`), "utf8");
    expect(written.match(/\t(asthma|gout|eczema)/g)).toEqual(["\tgout", "\teczema"]);
    expect(written).toContain("Polarity T1 NEG");
    expect(written).not.toMatch(/Domain| T2 /);
  });
}
