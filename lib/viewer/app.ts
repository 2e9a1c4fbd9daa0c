import { readFileSync } from "node:fs";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { packagePath } from "../packagePath.ts";
import { describeError } from "../pipeline/safeError.ts";
import type { Database } from "../store/db/database.ts";
import { inSnapshot } from "../store/read/snapshot.ts";
import { frame, notice, type Page, type PageRequest } from "./page.ts";
import { batchesPage, batchPage } from "./pages/batches.ts";
import { eventPanel } from "./pages/eventPanel.ts";
import { guidelinesPage } from "./pages/guidelines.ts";
import { modelsPage } from "./pages/models.ts";
import { patientsPage } from "./pages/patients.ts";
import { documentPage, patientPage } from "./pages/record.ts";
import { verdictRoutes } from "./review/verdictRoutes.ts";

export interface ViewerOptions {
  institution: string;
  /** Whose verdicts are recorded. Without one, the viewer changes nothing. */
  reviewer?: string | undefined;
  /** Runs a page's queries when the database is free for them. */
  inTurn<Result>(read: () => Promise<Result>): Promise<Result>;
  onError(error: unknown): void;
}

const PAGES: Record<string, (request: PageRequest) => Promise<Page | undefined>> = {
  "/": batchesPage,
  "/batch": batchPage,
  "/patients": patientsPage,
  "/patient": patientPage,
  "/document": documentPage,
  "/guidelines": guidelinesPage,
  "/models": modelsPage,
};

const ASSETS = {
  "viewer.css": "text/css",
  "viewer.js": "text/javascript",
  "post.js": "text/javascript",
  "icon.svg": "image/svg+xml",
};

/** Another site can point its own name at 127.0.0.1, but its pages then send that name. Any port, for SSH tunnels. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export function viewerApp(db: Database, { institution, reviewer, inTurn, onError }: ViewerOptions): Hono {
  const app = new Hono();
  const [self, none] = [["'self'"], ["'none'"]];
  const own = { styleSrc: self, scriptSrc: self, imgSrc: self, connectSrc: self, formAction: self };
  app.use(
    secureHeaders({
      contentSecurityPolicy: { defaultSrc: none, baseUri: none, frameAncestors: none, ...own },
      strictTransportSecurity: false,
    }),
  );
  app.use(async (c, next) => {
    c.header("Cache-Control", "no-store");
    if (!LOCAL_HOST.test(c.req.header("Host") ?? "")) return c.text("Open this page at 127.0.0.1 or localhost.", 403);
    const methods = reviewer ? ["GET", "HEAD", "POST"] : ["GET", "HEAD"];
    if (!methods.includes(c.req.method)) return c.text("Read-only.", 405, { Allow: methods.join(", ") });
    // Postgres cannot hold NUL, so nothing has such a name.
    return c.req.url.includes("%00") ? c.notFound() : next();
  });

  const read = <Result>(url: string, render: (request: PageRequest) => Promise<Result>) =>
    inTurn(() =>
      inSnapshot(db, (orm) => render({ db: { ...db, orm }, institution, reviewer, query: new URL(url).searchParams })),
    );

  if (reviewer) app.route("/", verdictRoutes(db, { institution, reviewer, inTurn, onError }));
  for (const [path, render] of Object.entries(PAGES)) {
    app.get(path, async (c) => {
      const page = await read(c.req.url, render);
      return page ? c.html(frame(page, institution)) : c.notFound();
    });
  }
  app.get("/event", async (c) => {
    const panel = await read(c.req.url, eventPanel);
    return panel ? c.html(panel) : c.notFound();
  });
  for (const [name, type] of Object.entries(ASSETS)) {
    const content = readFileSync(packagePath("lib", "viewer", "assets", name), "utf8");
    app.get(`/${name}`, (c) => c.body(content, 200, { "Content-Type": `${type}; charset=utf-8` }));
  }
  app.notFound((c) =>
    c.html(frame(notice("Not found", "It may have been erased or processed again."), institution), 404),
  );
  app.onError((error, c) => {
    onError(error);
    return c.html(frame(notice("This page failed", describeError(error)), institution), 500);
  });
  return app;
}
