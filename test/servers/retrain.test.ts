import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as s3 from "@aws-sdk/client-s3";
import { afterAll, expect, test } from "vitest";
import { sha256 } from "../../lib/hashes.ts";
import { decodeModelFile, encodeModelFile } from "../../lib/learning/modelFile.ts";
import { IMPORT_PART_BYTES } from "../../lib/pipeline/registry/importLimits.ts";
import { shippedModelBytes, shippedVersion } from "../../lib/pipeline/registry/shippedModels.ts";
import { range, WARD_WORD, wardGuidelines, wardNotes, wardText } from "../pipeline/retrain/wardLabels.ts";
import { deployLocally } from "./cloud/localDeployment.ts";

// A fixed name, because the institutions' names decide which labels are held out.
const cloud = await deployLocally(undefined, "tretrain1");
const { north, south, sql } = cloud;
const { MODELS_BUCKET, WORK_BUCKET } = cloud.environment;
afterAll(() => cloud.stop());

const SHIPPED = shippedVersion("notes", "en");

async function upload(institution, batch, kind, files) {
  mkdirSync(join(cloud.folder, batch), { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cloud.folder, batch, name), content);
  const { status, stderr } = await cloud.upload(institution, batch, "--kind", kind, "--language", "en");
  expect(status, stderr).toBe(0);
  await cloud.settle();
}

async function operate(institution, ...args) {
  const { status, stdout, stderr } = await cloud.operate(institution, ...args);
  expect(status, stderr).toBe(0);
  await cloud.settle();
  return stdout;
}

/** A batch's model version, and whether it found the ward's own event. */
const resultOf = async (institution, batch) =>
  Object.values(
    (
      await sql(
        `select model_version, exists (select from timeline t where t.document_id = d.document_id and t.text = $3)
         from documents d where institution = $1 and batch = $2`,
        [institution, batch, WARD_WORD],
      )
    )[0],
  );

const outcomes = (steps) =>
  steps.flatMap(({ outcome }) => (outcome ? [[outcome.institution, outcome.kind, outcome.result]] : []));

test("with no labels, the job ends at its first step", async () => {
  expect(await cloud.retrain()).toEqual([{ done: true }]);
});

test("uploaded labels are learned and promoted, and shuffled ones are rejected", async () => {
  await upload(north, "before", "notes", { "a.txt": wardText(50) });
  await upload(north, "labels", "annotations", wardNotes(range(0, 20)));
  await upload(south, "shuffled", "annotations", wardNotes(range(0, 24), { isShuffled: true }));
  const steps = await cloud.retrain();
  expect(outcomes(steps)).toEqual([
    [north, "notes", "promoted"],
    [south, "notes", "rejected"],
  ]);
  expect(JSON.stringify(steps)).not.toContain("Zebedee");
  expect(await operate(north, "models", "list")).toMatch(/notes-en-1 +notes +en +active/);
  expect(await operate(south, "models", "show", "notes-en-1")).toMatch(/Worse on|Not clearly better/);
  expect(outcomes(await cloud.retrain()).map((outcome) => outcome[2])).toEqual(["no new labels", "no new labels"]);
});

test("warm functions use the promotion at once, for its institution alone", async () => {
  for (const institution of [north, south]) await upload(institution, "after", "notes", { "b.txt": wardText(51) });
  expect(await resultOf(north, "after")).toEqual(["notes-en-1", true]);
  expect(await resultOf(south, "after")).toEqual([SHIPPED, false]);
});

test("reprocess brings older documents up to date, and back after a rollback", async () => {
  expect(await resultOf(north, "before")).toEqual([SHIPPED, false]);
  await operate(north, "reprocess");
  expect(await resultOf(north, "before")).toEqual(["notes-en-1", true]);
  expect(await operate(north, "models", "rollback")).toContain(`${SHIPPED} is now in use`);
  await operate(north, "reprocess");
  expect(await resultOf(north, "before")).toEqual([SHIPPED, false]);
});

test("a model larger than one call is imported, and a corrupt one refused by name", async () => {
  const { header, sections } = decodeModelFile(shippedModelBytes("guidelines", "en"), "shipped");
  const large = encodeModelFile({ header, sections: { ...sections, padding: new Uint8Array(2 * IMPORT_PART_BYTES) } });
  writeFileSync(join(cloud.folder, "large.model"), large);
  expect(await operate(north, "models", "import", "large.model", "--promote")).toContain(sha256(large));

  writeFileSync(join(cloud.folder, "cut.model"), large.subarray(0, 1000));
  const refused = await cloud.operate(north, "models", "import", "cut.model");
  expect(refused.status).toBe(2);
  expect(refused.stderr).toContain("cut.model is corrupt");
});

test("steps that run out of time resume from their checkpoints", async () => {
  await upload(south, "advice", "annotations", wardGuidelines(range(0, 5)));
  const steps = await cloud.retrain(300);
  expect(steps.filter(({ state }) => state?.paused).length).toBeGreaterThan(0);
  expect(outcomes(steps)).toContainEqual([south, "guidelines", "promoted"]);
});

test("one institution's failure fails the execution, after the others are done", async () => {
  await upload(north, "advice", "annotations", wardGuidelines(range(0, 5)));
  await upload(south, "more", "annotations", wardGuidelines([5]));
  await cloud.s3.send(
    new s3.PutObjectCommand({ Bucket: MODELS_BUCKET, Key: `${north}/guidelines-en-1.model`, Body: "damaged" }),
  );
  await expect(cloud.retrain()).rejects.toThrow(`Retraining failed for ${north} (guidelines, en)`);
  expect(await sql("select institution, version, status from models where kind = 'guidelines' order by 1, 2")).toEqual([
    { institution: north, version: "guidelines-en-1", status: "active" },
    { institution: south, version: "guidelines-en-1", status: "active" },
    { institution: south, version: "guidelines-en-2", status: "rejected" },
  ]);
});

test("nothing is left in the work bucket, refused by a role or leaked to a log", async () => {
  expect((await cloud.s3.send(new s3.ListObjectsV2Command({ Bucket: WORK_BUCKET }))).Contents ?? []).toEqual([]);
  expect(cloud.refused).toEqual([]);
  expect(cloud.logs.join("\n")).not.toContain("Zebedee");
});
