import type { Invocation } from "./lambda.ts";

type State =
  | { Type: "Task"; Resource: string; Next: string; Retry: { MaxAttempts: number }[] }
  | { Type: "Choice"; Choices: { Variable: string; BooleanEquals: boolean; Next: string }[]; Default: string }
  | { Type: "Succeed" };

/** Follows a definition, without its waits, and gives each task's output. It throws where the execution would fail. */
export async function runStateMachine(
  definition: { StartAt: string; States: Record<string, State> },
  input: Record<string, unknown>,
  invoke: (arn: string, event: unknown) => Promise<Invocation>,
): Promise<Record<string, unknown>[]> {
  const outputs: Record<string, unknown>[] = [];
  for (let state = definition.States[definition.StartAt]!; state.Type !== "Succeed"; ) {
    const data = outputs.at(-1) ?? input;
    if (state.Type === "Choice") {
      const choice = state.Choices.find(({ Variable, BooleanEquals }) => {
        if (typeof data[Variable.slice(2)] !== "boolean") throw new Error(`States.Runtime: there is no ${Variable}`);
        return data[Variable.slice(2)] === BooleanEquals;
      });
      state = definition.States[choice?.Next ?? state.Default]!;
      continue;
    }
    let invocation = await invoke(state.Resource, data);
    for (let retry = 0; invocation.error && retry < state.Retry[0]!.MaxAttempts; retry++) {
      invocation = await invoke(state.Resource, data);
    }
    if (invocation.error) throw new Error(`The execution failed: ${invocation.error}`);
    if (Buffer.byteLength(JSON.stringify(invocation.result)) > 256 * 1024) throw new Error("States.DataLimitExceeded");
    outputs.push(invocation.result as Record<string, unknown>);
    state = definition.States[state.Next]!;
  }
  return outputs;
}
