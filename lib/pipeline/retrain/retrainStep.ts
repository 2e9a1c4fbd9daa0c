import { randomUUID } from "node:crypto";
import { ChronoscopeError } from "../../errors.ts";
import type { ObjectStore } from "../../store/objects/objectStore.ts";
import type { Slot } from "../../store/registry/slots.ts";
import { labelledSlots } from "../../store/registry/storedLabels.ts";
import type { Services } from "../services.ts";
import { dropProgress, workKey } from "./checkpoints.ts";
import type { TrainingControl } from "./learner.ts";
import { checkMinimums, type Minimums } from "./minimums.ts";
import { type Outcome, type Paused, retrainSlot } from "./retrainSlot.ts";

/** The state machine makes four attempts at a step. The last is kept for moving on to the next slot. */
const MAX_ATTEMPTS = 3;

/** It passes through the state machine's history, so it holds no text and no patient's id. */
export interface RetrainState {
  job: string;
  minimums: Minimums;
  /** The first is in hand. */
  pending: Slot[];
  paused?: Paused;
  failed: Slot[];
}

export interface RetrainStep {
  done: boolean;
  state?: RetrainState;
  /** Of the slot that this step finished. */
  outcome?: Slot & (Outcome | { result: "failed" });
}

/**
 * One turn of the scheduled job. The first lists the slots that have labels, and each later one works on one of them.
 * A step that throws or dies is to be tried again with the same state. A slot that keeps failing is passed over, and
 * the job fails once the others are done.
 */
export async function retrainStep(
  services: Services,
  state: RetrainState | undefined,
  options: TrainingControl & { minimums?: Partial<Minimums> | undefined },
): Promise<RetrainStep> {
  if (!state) {
    const minimums = checkMinimums(options.minimums);
    return stepTo({ job: randomUUID(), minimums, pending: await labelledSlots(services.db.orm), failed: [] });
  }
  const { paused, ...rest } = state;
  const [slot, ...pending] = state.pending;
  if (!slot) {
    const names = state.failed.map(({ institution, kind, language }) => `${institution} (${kind}, ${language})`);
    throw new ChronoscopeError(`Retraining failed for ${names.join(", ")}. Earlier lines of this log have the cause.`);
  }

  const givesUp = (await countAttempt(services.work, slot, state.job)) > MAX_ATTEMPTS;
  if (givesUp) await dropProgress(services.work, slot);
  const outcome = givesUp
    ? ({ result: "failed" } as const)
    : await retrainSlot(services, slot, { ...options, minimums: state.minimums, paused });
  await services.work.delete(workKey(slot, "attempts"));
  if (outcome.result === "paused") return stepTo({ ...rest, paused: outcome });
  const failed = givesUp ? [...state.failed, slot] : state.failed;
  return { ...stepTo({ ...rest, pending, failed }), outcome: { ...slot, ...outcome } };
}

function stepTo(state: RetrainState): RetrainStep {
  return state.pending.length + state.failed.length === 0 ? { done: true } : { done: false, state };
}

/** Counted in storage before the work, since a step that runs out of memory or time cannot say so afterwards. */
async function countAttempt(work: ObjectStore, slot: Slot, job: string): Promise<number> {
  const key = workKey(slot, "attempts");
  const [owner, earlier] = new TextDecoder().decode(await work.get(key)).split(" ");
  const attempts = owner === job ? Number(earlier) + 1 : 1;
  await work.put(key, Buffer.from(`${job} ${attempts}`));
  return attempts;
}
