import type { Slot } from "../../store/registry/slots.ts";
import { labelledSlots } from "../../store/registry/storedLabels.ts";
import { describeError } from "../safeError.ts";
import type { Services } from "../services.ts";
import type { TrainingControl } from "./learner.ts";
import { checkMinimums, type Minimums } from "./minimums.ts";
import { type Outcome, type Paused, retrainSlot } from "./retrainSlot.ts";

/** The most work that an interrupted command loses. */
const CHECKPOINT_MS = 120_000;

export type Report = Slot & (Outcome | { result: "failed"; error: string });

export interface RetrainOptions extends Pick<TrainingControl, "onPass"> {
  /** By default, all. */
  institution?: string | undefined;
  minimums?: Partial<Minimums> | undefined;
}

/** The scheduled job on one machine. It reports on each slot that has labels, and one that fails stops no other. */
export async function* retrainHere(services: Services, options: RetrainOptions = {}): AsyncGenerator<Report> {
  const minimums = checkMinimums(options.minimums);
  async function finish(slot: Slot, paused?: Paused): Promise<Outcome> {
    const end = Date.now() + CHECKPOINT_MS;
    const shouldPause = () => Date.now() > end;
    const outcome = await retrainSlot(services, slot, { minimums, paused, shouldPause, onPass: options.onPass });
    return outcome.result === "paused" ? finish(slot, outcome) : outcome;
  }
  for (const slot of await labelledSlots(services.db.orm, options.institution)) {
    const outcome = await finish(slot).catch((error) => ({ result: "failed", error: describeError(error) }) as const);
    yield { ...slot, ...outcome };
  }
}
