import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import type { Database } from "../../store/db/database.ts";
import { type ViewerOptions, viewerApp } from "../../viewer/app.ts";
import { type Listener, listen } from "./listen.ts";

export interface ServeOptions extends ViewerOptions {
  port: number;
}

/** Starts the viewer. */
export function serve(db: Database, options: ServeOptions): Promise<Listener> {
  const app = viewerApp(db, options);
  return listen(createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false })), options.port, "--port");
}
