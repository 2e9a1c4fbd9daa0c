import { type ChildProcess, fork } from "node:child_process";
import { createInterface } from "node:readline";
import { packagePath } from "../../../lib/packagePath.ts";
import type { Resource } from "../../cdk/synthesize.ts";

export interface Invocation {
  result?: unknown;
  /** What the handler threw, or that its process died. */
  error?: string;
  /** Both since the process started. */
  peakMegabytes?: number;
  cpuSeconds?: number;
}

export type LocalFunction = ReturnType<typeof localFunction>;

/** Runs a bundle as Lambda does: a process for each call in progress, kept warm afterwards. */
export function localFunction(
  { Properties }: Resource,
  folder: string,
  overrides: Record<string, string>,
  logs: string[],
) {
  const idle = new Set<ChildProcess>();
  const busy = new Set<ChildProcess>();

  function start(): ChildProcess {
    const child = fork(packagePath("test/servers/cloud/runtime.mjs"), {
      cwd: folder,
      execArgv: [`--max-old-space-size=${Math.floor(Properties.MemorySize * 0.9)}`],
      env: {
        ...Properties.Environment.Variables,
        _HANDLER: Properties.Handler,
        TZ: "UTC",
        // This machine's Node may be older than Lambda's.
        AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
        ...overrides,
      },
      silent: true,
    });
    for (const output of [child.stdout!, child.stderr!]) createInterface(output).on("line", (line) => logs.push(line));
    return child.on("exit", () => idle.delete(child));
  }

  return {
    folder,
    memorySize: Properties.MemorySize as number,
    /** `timeoutMs` is what the handler is told; nothing stops it. */
    invoke(event: unknown, timeoutMs = Properties.Timeout * 1000): Promise<Invocation> {
      const [child = start()] = idle;
      idle.delete(child);
      busy.add(child);
      return new Promise<Invocation>((resolve) => {
        const died = () => resolve({ error: `The process died:\n${logs.slice(-20).join("\n")}` });
        child.once("close", died).once("message", (invocation: Invocation) => {
          idle.add(child.off("close", died));
          resolve(invocation);
        });
        child.send({ event, timeoutMs });
      }).finally(() => busy.delete(child));
    },
    /** Kills the process of the oldest call in progress, as running out of memory would. */
    killOne(): boolean {
      const [child] = busy;
      return child?.kill("SIGKILL") ?? false;
    },
    /** The next call starts cold. */
    stop(): void {
      for (const child of [...idle, ...busy]) child.kill("SIGKILL");
      idle.clear();
    },
  };
}
