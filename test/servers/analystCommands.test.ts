import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../lib/packagePath.ts";
import { workspace } from "../support/cli.ts";
import { testDatabase } from "../support/database.ts";
import { hospital } from "../support/hospital.ts";

const db = await testDatabase();
afterAll(() => db.close());
await hospital(db, "default").upload("notes/b/n.txt", "She has a fever.");
const { folder, env, run } = workspace({ DATABASE_URL: db.url });

test("export says what it wrote, what it left out, and when a filter matches nothing", async () => {
  const exporting = (format, ...rest) => run("export", "--format", format, "--out", "out", ...rest);
  expect(await exporting("omop")).toMatchObject({ status: 0, stdout: "Exported 1 note to out.\n" });
  expect(existsSync(join(folder, "out", "note_nlp.csv"))).toBe(true);
  expect(await exporting("fhir")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("1 note with no patient"),
  });
  expect(await exporting("brat", "--batch", "c")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--batch"),
  });
});

test("the built serve finds its files, and stops cleanly", async () => {
  const options = { cwd: folder, env: { ...process.env, ...env } };
  const server = spawn(process.execPath, [packagePath("dist/lib/cli/main.js"), "serve", "--port", "0"], options);
  onTestFinished(() => void server.kill("SIGKILL"));
  const [url] = String(await once(server.stdout, "data")).match(/http:\S+/);
  for (const path of ["", "viewer.css", "viewer.js", "models"])
    expect((await fetch(url + path)).status, path).toBe(200);
  server.kill("SIGINT");
  expect(await once(server, "exit")).toEqual([0, null]);
});
