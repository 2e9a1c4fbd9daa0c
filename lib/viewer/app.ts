import { readdirSync, readFileSync } from "node:fs";
import { extname, join, sep } from "node:path";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { packagePath } from "../packagePath.ts";
import { describeError } from "../pipeline/safeError.ts";
import type { Database } from "../store/db/database.ts";
import { inSnapshot } from "../store/read/snapshot.ts";
import { batchesPage } from "./batches/batchesPage.ts";
import { batchPage } from "./batches/batchPage.ts";
import { cohortsPart } from "./cohorts/cohortsPart.ts";
import { guidelinesPage } from "./guidelines/guidelinesPage.ts";
import { nodePanel } from "./guidelines/nodePanel.ts";
import { modelsPage } from "./models/modelsPage.ts";
import { frame, notice, type Page } from "./page.ts";
import type { Part, PartContext } from "./part.ts";
import { documentPage } from "./record/documentPage.ts";
import { eventPanel } from "./record/eventPanel.ts";
import { patientPage } from "./record/patientPage.ts";
import { patientsPage } from "./record/patientsPage.ts";
import { reviewPart } from "./review/reviewPart.ts";
import { verdictRoutes } from "./review/verdictRoutes.ts";

export interface ViewerOptions {
  institution: string;
  /** Who gives verdicts. Without one, nothing can be changed. */
  reviewer?: string | undefined;
  /** The database is the embedded one, so nothing is being ingested while the viewer runs. */
  isEmbedded?: boolean | undefined;
  onError(error: unknown): void;
}

/** In the order of the menu. */
const PARTS: Part[] = [
  { menu: { Batches: "/" }, pages: { "/": batchesPage, "/batch": batchPage } },
  {
    menu: { Patients: "/patients" },
    pages: { "/patients": patientsPage, "/patient": patientPage, "/document": documentPage },
    fragments: { "/event": eventPanel },
  },
  cohortsPart,
  reviewPart,
  { menu: { Guidelines: "/guidelines" }, pages: { "/guidelines": guidelinesPage }, fragments: { "/node": nodePanel } },
  { menu: { Models: "/models" }, pages: { "/models": modelsPage } },
];

const ASSET_TYPES: Record<string, string> = { ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** Another site can point its own name at 127.0.0.1, but its pages then send that name. Any port, for SSH tunnels. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export function viewerApp(db: Database, { institution, reviewer, isEmbedded, onError }: ViewerOptions): Hono {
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

  const menu = Object.assign({}, ...PARTS.map((part) => part.menu));
  const framed = (page: Page) => frame(page, { institution, menu });
  const read: PartContext["read"] = (url, render) =>
    inSnapshot(db, (orm) =>
      render({ db: { ...db, orm }, institution, reviewer, isEmbedded, query: new URL(url).searchParams }),
    );

  if (reviewer) app.route("/", verdictRoutes(db, { institution, reviewer, onError }));
  for (const { pages = {}, fragments = {}, routes } of PARTS) {
    routes?.(app, { db, institution, reviewer, read, framed });
    for (const [path, render] of Object.entries(pages)) {
      app.get(path, async (c) => {
        const page = await read(c.req.url, render);
        return page ? c.html(framed(page), page.status) : c.notFound();
      });
    }
    for (const [path, render] of Object.entries(fragments)) {
      app.get(path, async (c) => {
        const fragment = await read(c.req.url, render);
        return fragment ? c.html(fragment) : c.notFound();
      });
    }
  }
  serveAssets(app);
  app.notFound((c) => c.html(framed(notice("Not found", "It may have been erased or processed again.")), 404));
  app.onError((error, c) => {
    onError(error);
    return c.html(framed(notice("This page failed", describeError(error))), 500);
  });
  return app;
}

function serveAssets(app: Hono): void {
  const folder = packagePath("lib", "viewer", "assets");
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const type = ASSET_TYPES[extname(name)];
    if (!type) continue;
    const content = readFileSync(join(folder, name), "utf8");
    app.get(`/${name.replaceAll(sep, "/")}`, (c) => c.body(content, 200, { "Content-Type": `${type}; charset=utf-8` }));
  }
}
