import { once } from "node:events";
import { type Command, InvalidArgumentError } from "commander";
import { blameFullDisk } from "../../pipeline/local/fullDisk.ts";
import { describeError } from "../../pipeline/safeError.ts";
import type { Database } from "../../store/db/database.ts";
import { type GlobalOptions, localOptions, withDatabase } from "../globalOptions.ts";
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

interface ServeFlags {
  port: number;
  postgresPort: number;
  reviewer?: string;
}

const onError = (error: unknown) => warn(describeError(error));

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("open the viewer, and a Postgres port on the embedded database, on 127.0.0.1")
    .option("--port <port>", "the viewer's port", parsePort, 8432)
    .option("--postgres-port <port>", "the port for psql and BI tools", parsePort, 5433)
    .option("--reviewer <name>", "let the viewer record verdicts, under this name", parseReviewer)
    .action(async (flags: ServeFlags, command: Command) => {
      const { institution } = command.optsWithGlobals<GlobalOptions>();
      const { data, databaseUrl } = localOptions(command);
      if (databaseUrl) return withDatabase(command, (db) => serveUntilStopped(db, institution, flags));
      const { shareEmbedded } = await import("../serving/shareEmbedded.ts");
      const db = await shareEmbedded(data, flags.postgresPort, onError).catch((error) => blameFullDisk(error, data));
      await serveUntilStopped(db, institution, flags, db.port).finally(db.close);
    });
}

async function serveUntilStopped(db: Database, institution: string, flags: ServeFlags, postgresPort?: number) {
  const { serve } = await import("../serving/serve.ts");
  const { checkMayReview } = await import("../../store/reviews/recordReview.ts");
  if (flags.reviewer) await checkMayReview({ tx: db.orm, institution });
  const { port, close } = await serve(db, { ...flags, institution, isEmbedded: postgresPort !== undefined, onError });
  const stopped = Promise.race(["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => once(process, signal)));
  print(`Viewer:   http://127.0.0.1:${port}/`);
  if (postgresPort) print(`Postgres: postgres://postgres@127.0.0.1:${postgresPort}/postgres`);
  if (flags.reviewer) print(`Reviewer: ${flags.reviewer}`);
  warn("There is no password: anyone who can log in to this machine can connect. Press Ctrl-C to stop.");
  await stopped;
  await close();
}
