import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { decodeGuidelinesModel, printScopeRules } from "../../lib/guidelines/guidelinesModel.ts";
import { sha256 } from "../../lib/hashes.ts";
import { analysersFor, shippedModelBytes, shippedVersion } from "../../lib/pipeline/registry/shippedModels.ts";
import { DEFAULT_MINIMUMS } from "../../lib/pipeline/retrain/minimums.ts";
import { retrainHere } from "../../lib/pipeline/retrain/retrainHere.ts";
import { retrainSlot } from "../../lib/pipeline/retrain/retrainSlot.ts";
import { retrainStep } from "../../lib/pipeline/retrain/retrainStep.ts";
import { extractTimeline } from "../../lib/timelines/extractTimeline.ts";
import { decodeNotesModel, encodeNotesModel } from "../../lib/timelines/notesModel.ts";
import { range, WARD_WORD, wardGuidelines, wardNotes, wardText } from "../pipeline/retrain/wardLabels.ts";
import { testDatabase } from "../support/database.ts";
import { hospital, jsonl } from "../support/hospital.ts";

let db;
beforeAll(async () => {
  db = await testDatabase();
});
afterAll(() => db.close());

const SHIPPED = shippedVersion("notes", "en");
const NOTES = wardNotes(range(0, 20));
const GUIDELINES = wardGuidelines(range(0, 5));

function label(h, files, batch = "labels") {
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
  return h.upload(`annotations/${batch}/all.zip`, zip, { metadata: { language: "en" } });
}

async function labelled(files) {
  const h = hospital(db);
  await label(h, files);
  return h;
}

async function retrain(h, minimums?) {
  const reports = [];
  for await (const report of retrainHere(h.services, { institution: h.institution, minimums })) reports.push(report);
  expect(reports).toHaveLength(1);
  return reports[0];
}

const slotOf = ({ institution }, kind) => ({ institution, kind, language: "en" });
const step = (h, kind, shouldPause, paused?) =>
  retrainSlot(h.services, slotOf(h, kind), { minimums: DEFAULT_MINIMUMS, shouldPause, paused });
const models = (h, command, more = {}) => h.operate({ command: `models ${command}`, ...more });
const statuses = async (h) => (await h.rows("models", "status", "order by version")).map((row) => row.status);
const checksums = async (h) => (await h.rows("models", "sha256", "order by version")).map((row) => row.sha256);
const importing = (h, bytes, more = {}) =>
  models(h, "import", { name: "mine.model", content: Buffer.from(bytes).toString("base64"), ...more });
const fileOf = (h, version) => h.services.models.objects.get(`${h.institution}/${version}.model`).bytes;

/** Sides depend on the institution's name, so two runs can be compared only within one institution. */
async function forgetModels({ institution }) {
  for (const table of ["models", "model_slots"]) {
    await db.orm.execute(`delete from chronoscope_private.${table} where institution = '${institution}'`);
  }
}

test("retraining goes on from a released model, and keeps the layers that stood in for its own", async () => {
  const h = await labelled(NOTES);
  const { version } = await importing(h, readFileSync("test/released/notes-en.model"));
  await models(h, "promote", { version });
  const report = await retrain(h);
  expect(report.reason).toContain(`Better than ${version}`);
  const notes = decodeNotesModel(fileOf(h, report.version), "retrained");
  const { mentions } = extractTimeline({ text: "She denies fever.", language: "en" }, { ...analysersFor("en"), notes });
  expect(mentions.at(-1)).toMatchObject({ domain: "condition", polarity: "NEG" });
});

describe("notes", () => {
  let h;
  const stored = async (from = h) => {
    const [{ model_version }] = await from.rows("documents", "model_version", "where kind = 'notes'");
    const found = await from.rows("timeline", "1", `where patient_id = 'p' and text = '${WARD_WORD}'`);
    return [model_version, found.length > 0];
  };
  const sendNote = (to) => to.upload("notes/b/n.jsonl", jsonl({ note_id: "n", patient_id: "p", text: wardText(50) }));

  test("too few labels say how many more are needed, and a text counts once", async () => {
    h = await labelled(wardNotes(range(0, 17)));
    await label(h, wardNotes(range(0, 3)), "again");
    expect(await retrain(h)).toMatchObject({ result: "too few", labelled: 17, needed: 3 });
    expect(await statuses(h)).toEqual([]);
  });

  test("a better model is promoted, serves its institution alone, and is not trained twice", async () => {
    await sendNote(h);
    await label(h, wardNotes(range(17, 20)), "more");
    expect(await retrain(h)).toMatchObject({ result: "promoted", version: "notes-en-1" });
    const [row] = await h.rows("models");
    expect(row).toMatchObject({ status: "active", parent_version: SHIPPED, sha256: sha256(fileOf(h, "notes-en-1")) });
    expect(row.settings).toMatchObject({ trainedOn: 12, heldOut: 8 });
    expect(row.metrics.heldOut.figures.events.candidate).toBeGreaterThan(row.metrics.heldOut.figures.events.active);

    expect(await stored()).toEqual([SHIPPED, false]);
    await h.operate({ command: "reprocess", kind: "notes" });
    expect(await stored()).toEqual(["notes-en-1", true]);
    expect(await retrain(h)).toMatchObject({ result: "no new labels" });

    const other = hospital(db);
    other.services.models = h.services.models;
    await sendNote(other);
    expect(await stored(other)).toEqual([SHIPPED, false]);
    await expect(models(other, "promote", { version: "notes-en-1" })).rejects.toThrow("no such version");
  });

  test("a model trained under another shipped model is renewed from the same labels, once", async () => {
    const { institution } = h;
    await db.orm.execute(
      `update chronoscope_private.models set settings = '{}', parent_version = 'shipped-notes-en-older' where institution = '${institution}'`,
    );
    const renewed = {
      result: "promoted",
      version: "notes-en-2",
      reason: expect.stringContaining("shipped model changed"),
    };
    expect(await retrain(h)).toMatchObject(renewed);
    expect(await retrain(h)).toMatchObject({ result: "no new labels" });
  });

  test("a resumed run gives the same bytes, from checkpoints that hold no text and are removed", async () => {
    const unbroken = (await checksums(h)).slice(0, 1);
    await forgetModels(h);
    let [passes, pauses] = [0, 0];
    const shouldPause = () => ++passes % 8 === 0;
    let outcome = await step(h, "notes", shouldPause);
    for (; outcome.result === "paused"; outcome = await step(h, "notes", shouldPause, outcome)) {
      const [checkpoint] = h.services.work.objects.values();
      expect(checkpoint.bytes.includes("Zebedee")).toBe(false);
      pauses++;
    }
    expect(pauses).toBeGreaterThan(0);
    expect(await checksums(h)).toEqual(unbroken);
    expect(h.services.work.objects.size).toBe(0);
  });

  test("a rollback restores the shipped model, and the same labels do not undo it", async () => {
    expect(await models(h, "rollback")).toMatchObject([{ active: SHIPPED, previous: "notes-en-1" }]);
    await h.operate({ command: "reprocess", kind: "notes" });
    expect(await stored()).toEqual([SHIPPED, false]);
    await label(h, wardNotes(range(0, 5)), "renamed");
    expect(await retrain(h)).toMatchObject({ result: "no new labels" });
    expect(await statuses(h)).toEqual(["rolled back"]);
  });

  test("a candidate trained on shuffled labels is rejected, with the reason, and only once", async () => {
    const bad = await labelled(wardNotes(range(0, 24), { isShuffled: true }));
    expect(await retrain(bad)).toMatchObject({
      result: "rejected",
      reason: expect.stringContaining("check that the labels fit their texts"),
    });
    expect(await retrain(bad)).toMatchObject({ result: "no new labels" });
    expect(await statuses(bad)).toEqual(["rejected"]);
  });

  test("one patient's notes cannot be split", async () => {
    const rows = range(0, 20).map((n) => `n${n}.txt,p1`);
    const one = await labelled({ ...NOTES, "manifest.csv": ["file,patient_id", ...rows].join("\n") });
    expect(await retrain(one)).toMatchObject({ result: "too few", labelled: 20, needed: 8, newPatients: true });
  });
});

describe("the job", () => {
  const always = () => true;
  const never = () => false;

  test("two runs at once promote one version", async () => {
    const h = await labelled(GUIDELINES);
    const reports = await Promise.all([retrain(h), retrain(h)]);
    expect(reports.map(({ result }) => result).sort()).toEqual(["no new labels", "promoted"]);
    expect(await statuses(h)).toEqual(["active"]);
  });

  test("labels that are erased mid-run restart it, with the bytes of a run that never had them", async () => {
    const h = await labelled(GUIDELINES);
    await retrain(h);
    const [unbroken] = await checksums(h);
    await forgetModels(h);
    await label(h, wardGuidelines(range(5, 9)), "extra");
    const paused = await step(h, "guidelines", always);
    await h.operate({ command: "delete", batch: "extra" });
    const restarted = await step(h, "guidelines", always, paused);
    expect(restarted).toMatchObject({ result: "paused", restarts: 1 });
    await step(h, "guidelines", never, restarted);
    expect(await checksums(h)).toEqual([unbroken]);
  });

  test("a candidate is not stored if its labels were erased while it was trained", async () => {
    const h = await labelled(GUIDELINES);
    const { get } = h.services.work;
    h.services.work.get = (key) => h.operate({ command: "delete", batch: "labels" }).then(() => get(key));
    expect(await step(h, "guidelines", never)).toMatchObject({ result: "too few", needed: 5 });
    expect(h.services.models.objects.size).toBe(0);
  });

  test("a damaged checkpoint is started over, and endless uploads postpone the run", async () => {
    const h = await labelled(GUIDELINES);
    let outcome = await step(h, "guidelines", always);
    [...h.services.work.objects.values()][0].bytes.fill(0, 100);
    for (let n = 5; outcome.result === "paused"; n++) {
      await label(h, wardGuidelines([n]), `batch${n}`);
      outcome = await step(h, "guidelines", always, outcome);
    }
    expect(outcome).toEqual({ result: "postponed" });
    expect(h.services.work.objects.size).toBe(0);
  });

  test("a failing institution keeps its model, stops no other, and fails the job at its end", async () => {
    const [broken, sound] = [await labelled(GUIDELINES), await labelled(GUIDELINES)];
    const { put } = sound.services.models;
    sound.services.models.put = (key, bytes) =>
      key.startsWith(broken.institution) ? Promise.reject(new Error("Full")) : put(key, bytes);
    const next = (state) => retrainStep(sound.services, state, { shouldPause: never });

    let { state } = await next(undefined);
    expect(state.pending).toEqual(expect.arrayContaining([slotOf(broken, "guidelines"), slotOf(sound, "guidelines")]));
    state.pending = [slotOf(broken, "guidelines"), slotOf(sound, "guidelines")];
    for (const _ of range(0, 3)) await expect(next(state)).rejects.toThrow("Full");
    for (const result of ["failed", "promoted"]) {
      const taken = await next(state);
      expect(taken).toMatchObject({ done: false, outcome: { result } });
      state = taken.state;
    }
    await expect(next(state)).rejects.toThrow(`Retraining failed for ${broken.institution} (guidelines, en)`);
    expect([await statuses(broken), await statuses(sound)]).toEqual([[], ["active"]]);
    expect(sound.services.work.objects.size).toBe(0);
  });

  test("a pin holds a better candidate back until someone promotes it", async () => {
    const h = await labelled(GUIDELINES);
    await models(h, "pin", { kind: "guidelines" });
    expect(await retrain(h)).toMatchObject({ result: "ready", version: "guidelines-en-1" });
    await models(h, "promote", { version: "guidelines-en-1" });
    expect(await h.rows("models", "status, pinned")).toEqual([{ status: "active", pinned: true }]);

    await models(h, "promote", { version: "shipped" });
    await models(h, "unpin");
    await label(h, wardGuidelines([5]), "more");
    expect(await retrain(h)).toMatchObject({ result: "promoted", version: "guidelines-en-2" });
  });

  test("the minimum can be changed, but not below what is held out", async () => {
    const h = await labelled(GUIDELINES);
    expect(await retrain(h, { guidelines: 7 })).toMatchObject({ result: "too few", needed: 2 });
    await expect(retrain(h, { guidelines: 2 })).rejects.toThrow("above 2");
  });
});

describe("versions", () => {
  const shipped = Buffer.from(shippedModelBytes("guidelines", "en"));
  const rules = printScopeRules(decodeGuidelinesModel(shipped, "shipped"));
  const NEVER = `# language: en\n${rules
    .split("\n")
    .filter((line) => !line.startsWith("#"))
    .join("\n")
    .replace(/: governs.*/g, ": does not govern")}`;

  test("an edited tree is scored, used once promoted, and then trained from", async () => {
    const h = await labelled(GUIDELINES);
    const imported = await importing(h, NEVER.replaceAll("\n", "\r\n"), { name: "tree.txt" });
    expect(imported).toMatchObject({
      version: "guidelines-en-1",
      status: "ready",
      parentVersion: shippedVersion("guidelines", "en"),
    });
    expect(imported.reason).toMatch(/^Imported from tree.txt. Worse on the regression set: .*scopes/);
    await models(h, "promote", { version: imported.version });
    await h.upload("guidelines/b/g.md", wardGuidelines([50])["g50.md"]);
    expect(await h.rows("documents", "model_version", "where kind = 'guidelines'")).toEqual([
      { model_version: "guidelines-en-1" },
    ]);
    await retrain(h);
    expect(await models(h, "show", { version: "guidelines-en-2" })).toMatchObject({ parentVersion: "guidelines-en-1" });
  });

  test("rollbacks retrace the promotions, back to the shipped model", async () => {
    const h = hospital(db);
    await importing(h, shipped);
    await importing(h, NEVER);
    for (const n of [1, 2, 2, 1]) await models(h, "promote", { version: `guidelines-en-${n}` });
    await expect(models(h, "rollback", { version: "guidelines-en-2" })).rejects.toThrow("not in use");
    for (const active of ["guidelines-en-2", "guidelines-en-1", shippedVersion("guidelines", "en")]) {
      expect(await models(h, "rollback")).toMatchObject([{ active }]);
    }
    await expect(models(h, "rollback")).rejects.toThrow("no promotion");
  });

  test("a file comes whole from staged parts, and a rollback asks which of two models is meant", async () => {
    const h = hospital(db);
    const notes = decodeNotesModel(shippedModelBytes("notes", "fr"), "shipped");
    const bytes = Buffer.from(encodeNotesModel({ ...notes, settings: { ...notes.settings, seed: 7 } }));
    const { part } = await models(h, "stage", { content: bytes.toString("base64", 0, 1000) });
    const imported = await importing(h, bytes.subarray(1000), { staged: [part] });
    expect(imported).toMatchObject({ version: "notes-fr-1", sha256: sha256(bytes), settings: { seed: 7 } });
    expect(h.services.work.objects.size).toBe(0);

    await importing(h, shipped);
    for (const version of ["notes-fr-1", "guidelines-en-1"]) await models(h, "pin", { version });
    await expect(models(h, "rollback")).rejects.toThrow(
      "--kind notes --language fr, or --kind guidelines --language en",
    );
  });

  test("a stored file that is damaged is never promoted, and importing it again mends it", async () => {
    const h = hospital(db);
    const { version } = await importing(h, shipped);
    fileOf(h, version)[5000] ^= 1;
    await expect(models(h, "promote", { version })).rejects.toThrow(`${h.institution}/${version}.model is corrupt`);
    await importing(h, shipped);
    await models(h, "promote", { version });
    expect(await statuses(h)).toEqual(["active"]);
  });

  const changed = (at, value) => Buffer.from(shipped).fill(value, at, at + 1);
  test.each([
    ["a changed byte", changed(5000, shipped[5000] ^ 1), {}, "mine.model is corrupt"],
    ["a cut file", shipped.subarray(0, 5000), {}, "mine.model is corrupt"],
    ["a newer format", changed(12, 99), {}, "mine.model has a newer format"],
    ["a damaged start", changed(0, 0), {}, "mine.model is neither"],
    ["an empty file", "", {}, "mine.model is neither"],
    ["another kind", shipped, { kind: "notes" }, "mine.model is a guidelines model"],
    ["another language", shipped, { language: "fr" }, 'mine.model is for the language "en", not fr'],
    ["a tagger", shippedModelBytes("language", "fr"), {}, "mine.model is a language model"],
    ["a tree of no language", NEVER.replace("# language: en", ""), {}, "give --language"],
    ["a tree with a mistake", "# language: en\nnonsense = yes: governs\n", {}, /mine.model.*line 2/],
  ])("%s is refused by name", async (_, bytes, more, message) => {
    const h = hospital(db);
    await expect(importing(h, bytes, more)).rejects.toThrow(message);
    expect(await statuses(h)).toEqual([]);
  });
});
