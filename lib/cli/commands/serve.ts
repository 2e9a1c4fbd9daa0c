import { once } from "node:events";
import { type Command, InvalidArgumentError } from "commander";
import { describeError } from "../../pipeline/safeError.ts";
import { type GlobalOptions, withDatabase } from "../globalOptions.ts";
import { print, warn } from "../terminal.ts";

function parsePort(value: string): number {
  if (!/^\d{1,5}$/.test(value) || Number(value) > 65535) {
    throw new InvalidArgumentError("Give a port from 1 to 65535, or 0 for any that is free.");
  }
  return Number(value);
}

function parseReviewer(value: string): string {
  const name = value.trim();
  if (!/^\P{Cc}{1,100}$/u.test(name))
    throw new InvalidArgumentError("Give a name of 1 to 100 characters, on one line.");
  return name;
}

function onCrash(): void {
  warn("chronoscope: a client's statement stopped the embedded database. Run serve again to recover it.");
  process.exit(1);
}

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("open the viewer, and a Postgres port on the embedded database, on 127.0.0.1")
    .option("--port <port>", "the viewer's port", parsePort, 8432)
    .option("--postgres-port <port>", "the port for psql and BI tools", parsePort, 5433)
    .option("--reviewer <name>", "let the viewer record verdicts, under this name", parseReviewer)
    .action(async (options: { port: number; postgresPort: number; reviewer?: string }, command: Command) => {
      const { serve } = await import("../serving/serve.ts");
      const { checkMayReview } = await import("../../store/reviews/recordReview.ts");
      const { institution } = command.optsWithGlobals<GlobalOptions>();
      await withDatabase(command, async (db) => {
        const { reviewer } = options;
        if (reviewer) await checkMayReview({ tx: db.orm, institution });
        const onError = (error: unknown) => warn(describeError(error));
        const { port, postgresPort, close } = await serve(db, { ...options, institution, onError, onCrash });
        const stopped = Promise.race(["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => once(process, signal)));
        print(`Viewer:   http://127.0.0.1:${port}/`);
        if (postgresPort) print(`Postgres: postgres://postgres@127.0.0.1:${postgresPort}/postgres`);
        if (reviewer) print(`Reviewer: ${reviewer}`);
        warn("There is no password: anyone who can log in to this machine can connect. Press Ctrl-C to stop.");
        await stopped;
        await close();
      });
    });
}
