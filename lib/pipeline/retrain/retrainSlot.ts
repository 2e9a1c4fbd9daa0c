import { withWriter } from "../../store/db/writer.ts";
import { type Slot, slotState } from "../../store/registry/slots.ts";
import { promote } from "../../store/registry/versions.ts";
import { saveVersion, versionFile } from "../registry/modelFiles.ts";
import type { Services } from "../services.ts";
import { dropProgress, loadProgress, saveProgress } from "./checkpoints.ts";
import { judge, LEARNERS } from "./judge.ts";
import type { TrainingControl } from "./learner.ts";
import type { Minimums } from "./minimums.ts";
import { type NoRun, planRun, type Run } from "./planRun.ts";

/** Labels that are still being uploaded would otherwise restart a run for ever. */
const MAX_RESTARTS = 3;

export type Outcome =
  NoRun | { result: "postponed" } | { result: "promoted" | "ready" | "rejected"; version: string; reason: string };

/** Where a slot's retraining stands between two calls. */
export interface Paused {
  result: "paused";
  run: string;
  restarts: number;
}

export interface SlotOptions extends TrainingControl {
  minimums: Minimums;
  paused?: Paused | undefined;
}

/** Trains, judges and stores a candidate, or goes as far as `shouldPause` allows. Only its last transaction changes a model. */
export async function retrainSlot(services: Services, slot: Slot, options: SlotOptions): Promise<Outcome | Paused> {
  const { paused, minimums } = options;
  const minimum = minimums[slot.kind];
  const ending = (outcome: Outcome) => dropProgress(services.work, slot).then(() => outcome);

  const run = await withWriter(services.db, slot.institution, (writer) => planRun(writer, slot, minimum));
  if ("result" in run) return ending(run);
  const restarts = paused ? paused.restarts + Number(paused.run !== run.id) : 0;
  if (restarts > MAX_RESTARTS) return ending({ result: "postponed" });

  const outcome = await advance(services, slot, run, options);
  return outcome ? ending(outcome) : { result: "paused", run: run.id, restarts };
}

/** Undefined when there is more to do. */
async function advance(services: Services, slot: Slot, run: Run, options: SlotOptions): Promise<Outcome | undefined> {
  const { db, work, models } = services;
  const { shouldPause, onPass, minimums } = options;
  const learner = LEARNERS[slot.kind];
  const active = await versionFile(models, slot, run.active);
  const base = await versionFile(models, slot, run.base);

  const saved = await loadProgress(work, slot, run.id);
  const progress =
    saved && "model" in saved
      ? saved
      : learner.train(run.training, base, { shouldPause, onPass, checkpoint: saved?.checkpoint });
  if ("checkpoint" in progress || (progress !== saved && shouldPause())) {
    await saveProgress(work, slot, run.id, progress);
    return undefined;
  }

  const candidate = { name: "The candidate", bytes: progress.model };
  const { passed, reason, metrics } = await judge(slot, candidate, active, run.heldOut, run.isRenewal);
  const settings = {
    trainedOn: run.training.length,
    heldOut: run.heldOut.length,
    shipped: run.shipped,
    ...learner.settingsOf(candidate),
  };

  return withWriter(db, slot.institution, async (writer): Promise<Outcome | undefined> => {
    // Meanwhile another run may have finished, a label been erased, or someone promoted another version.
    const now = await planRun(writer, slot, minimums[slot.kind]);
    if ("result" in now) return now;
    if (now.id !== run.id) return undefined;

    const status = passed ? "ready" : "rejected";
    const fields = {
      status,
      reason,
      metrics,
      settings,
      parentVersion: base.name,
      dataFingerprint: run.fingerprint,
    } as const;
    const { version } = await saveVersion(models, writer, slot, candidate.bytes, fields);
    if (!passed || (await slotState(writer.tx, slot)).pinned) return { result: status, version, reason };
    await promote(writer, slot, version, "retraining");
    return { result: "promoted", version, reason };
  });
}
