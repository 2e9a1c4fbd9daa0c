import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import type { PGlite } from "@electric-sql/pglite";
import { getRequestListener } from "@hono/node-server";
import type { Database } from "../../store/db/database.ts";
import { serveClient } from "../../store/port/serveClient.ts";
import { newTenant, type SharedSession, sharedSession } from "../../store/port/sharedSession.ts";
import { type ViewerOptions, viewerApp } from "../../viewer/app.ts";
import { type Listener, listen } from "./listen.ts";

export interface ServeOptions extends Pick<ViewerOptions, "institution" | "reviewer" | "onError"> {
  port: number;
  /** Only for the embedded database. */
  postgresPort: number;
  /** A client has brought the embedded database down. It cannot be used or closed any more. */
  onCrash(): void;
}

export interface Serving {
  port: number;
  postgresPort: number | undefined;
  close(): Promise<void>;
}

/** Starts the web page and, on the embedded database, a Postgres port. */
export async function serve(db: Database, options: ServeOptions): Promise<Serving> {
  const session = db.pglite && sharedSession(db.pglite, options.onCrash);
  const page = newTenant();
  const app = viewerApp(db, { ...options, inTurn: (read) => (session ? session.turn(page, read) : read()) });
  const handler = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const postgres = session && (await listenForPostgres(db.pglite!, session, options));
  const web = await listen(createHttpServer(handler), options.port, "--port").catch(async (error) => {
    await postgres?.close();
    throw error;
  });
  return {
    port: web.port,
    postgresPort: postgres?.port,
    async close() {
      await Promise.all([web.close(), postgres?.close()]);
      await session?.idle();
    },
  };
}

async function listenForPostgres(pglite: PGlite, session: SharedSession, options: ServeOptions): Promise<Listener> {
  const { rows } = await pglite.query<{ server_version: string }>("show server_version");
  const server = createServer({ noDelay: true }, (socket) => {
    // A client that vanishes ends its reader, which is all that needs to happen.
    socket.on("error", () => {});
    serveClient(socket, session, rows[0]!.server_version)
      .catch(options.onError)
      .finally(() => socket.destroySoon());
  });
  return listen(server, options.postgresPort, "--postgres-port");
}
