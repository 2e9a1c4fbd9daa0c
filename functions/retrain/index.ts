import type { Minimums } from "../../lib/pipeline/retrain/minimums.ts";
import { type RetrainState, retrainStep } from "../../lib/pipeline/retrain/retrainStep.ts";
import { withServices } from "../shared/services.ts";
import { observed } from "../shared/telemetry.ts";

/** An execution's input may set `minimums`. */
interface Input {
  state?: RetrainState;
  minimums?: Partial<Minimums>;
}

/** One turn of the state machine's loop, which hands each answer back until it says `done`. */
export const handler = observed(({ state, minimums }: Input, context) => {
  // A third of the time is kept for the work in hand and its checkpoint.
  const reserve = context.getRemainingTimeInMillis() / 3;
  const shouldPause = () => context.getRemainingTimeInMillis() < reserve;
  return withServices((services) => retrainStep(services, state, { shouldPause, minimums }));
});
