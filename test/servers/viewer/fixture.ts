import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { request } from "node:http";
import { PGlite } from "@electric-sql/pglite";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, afterEach, test as base, beforeEach, describe, expect } from "vitest";
import { serve } from "../../../lib/cli/serving/serve.ts";
import { packagePath } from "../../../lib/packagePath.ts";
import { embeddedDatabase } from "../../../lib/store/db/embeddedDatabase.ts";
import { analystRole, grantRoles, reviewerRole } from "../../../lib/store/db/grantRoles.ts";
import { migrate } from "../../../lib/store/db/migrate.ts";
import { connectServer } from "../../../lib/store/db/serverDatabase.ts";
import { testDatabase } from "../../support/database.ts";
import { hospital } from "../../support/hospital.ts";

/** `as` gives the connection that the viewer of an institution has. */
const DATABASES = {
  async PGlite() {
    const db = await embeddedDatabase(await PGlite.create());
    await migrate(db);
    return { db, as: async () => db, close: () => db.close() };
  },
  async server() {
    const db = await testDatabase();
    const [institutions, connections] = [[], []];
    return {
      db,
      async as(institution, reviewer) {
        if (!institutions.includes(institution)) institutions.push(institution);
        await grantRoles(db, { institutions });
        const username = (reviewer ? reviewerRole : analystRole)(institution);
        await db.orm.execute(`alter role ${username} login`);
        connections.push(connectServer({ connectionString: Object.assign(new URL(db.url), { username }).href }));
        return connections.at(-1);
      },
      async close() {
        await Promise.all(connections.map((each) => each.close()));
        const roles = institutions.flatMap((name) => [analystRole(name), reviewerRole(name)]);
        if (roles.length > 0) await db.orm.execute(`drop owned by ${roles}; drop role ${roles}`);
        await db.close();
      },
    };
  },
};

// One browser and one database of each kind serve every file. A database starts when it is first needed.
// biome-ignore lint/correctness/noEmptyPattern: vitest reads from this pattern which fixtures are needed
const shared = base.extend("started", { scope: "worker" }, async ({}, { onCleanup }) => {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const started = { browser: await chromium.launch({ executablePath }), databases: {} };
  onCleanup(() => Promise.all([started.browser, ...Object.values(started.databases)].map((each) => each.close())));
  return started;
});

export async function uploadExamples(h) {
  await h.uploadFolder("notes/examples", packagePath("examples/notes"));
  await h.uploadFolder("guidelines/examples", packagePath("examples/guidelines"));
}

/**
 * Runs `tests` twice, each time with a viewer on an institution of its own: on PGlite, and on a server under the
 * institution's analyst role, or its reviewer role if a `reviewer` is named. `fill` uploads what they need.
 *
 * `tests` is given an object that holds, once a test runs, what `open` returns below, and `h`, `db` and `database`.
 * Its `hospital()` makes another institution.
 * A test fails on any request to another host, script error, dialog or failed page. One that means to cause such a
 * thing takes it out of `problems`.
 */
export function withViewer({ reviewer, fill }, tests) {
  describe.each(Object.keys(DATABASES))("on %s", (database) => {
    const viewer = { database, problems: [] };
    const closers = [];

    shared.beforeAll(async ({ started: { browser, databases } }) => {
      databases[database] ??= await DATABASES[database]();
      const { db, as } = databases[database];
      // Roles belong to the whole server, so the institution's name is drawn.
      viewer.hospital = () => hospital(db, database === "server" ? `v${randomUUID().slice(0, 8)}` : undefined);
      const h = viewer.hospital();
      await fill?.(h);
      /** Another viewer of this institution, with other options of `serve`. */
      viewer.another = async (options = {}) => {
        const connection = await as(h.institution, options.reviewer);
        const opened = await open(
          browser,
          connection,
          { institution: h.institution, isEmbedded: database === "PGlite", ...options },
          viewer.problems,
        );
        closers.push(opened.close);
        return opened;
      };
      Object.assign(viewer, { db, h }, await viewer.another({ reviewer }));
    });
    beforeEach(() => viewer.page.setViewportSize({ width: 1280, height: 900 }));
    afterEach(() => expect(viewer.problems.splice(0)).toEqual([]));
    afterAll(() => Promise.all(closers.map((close) => close())));

    tests(viewer);
  });
}

async function open(browser, db, options, problems) {
  const onError = (error) => problems.push(error);
  const serving = await serve(db, { port: 0, onError, ...options });
  const origin = `http://127.0.0.1:${serving.port}`;
  const page = await browser.newPage({ baseURL: origin, viewport: { width: 1280, height: 900 } });
  page.setDefaultTimeout(30_000);
  page.on("request", (sent) => /^(data:|http:\/\/127\.0\.0\.1:)/.test(sent.url()) || problems.push(sent.url()));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", onError).on("dialog", onError);
  return {
    page,
    origin,
    /** Clicks a link or button, and waits for the page that it loads. */
    follow: (link) => Promise.all([page.waitForEvent("load"), link.click()]),
    statusOf: (path, { method = "GET", host = "localhost", headers, body } = {}) =>
      new Promise((resolve, reject) => {
        request(origin + path, { method, headers: { host, ...headers } }, (reply) => resolve(reply.resume().statusCode))
          .on("error", reject)
          .end(body);
      }),
    /** What axe-core finds serious or critical in the page as it stands. */
    async violations() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
      return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    },
    /** Whether all of it is on the screen, with nothing on top of it. */
    isInView: (locator) =>
      locator.evaluate((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
      }),
    scrollsSideways: () =>
      page.locator("html, main").evaluateAll((all) => all.some((each) => each.scrollWidth > each.clientWidth)),
    close: () => page.close().then(serving.close),
  };
}
