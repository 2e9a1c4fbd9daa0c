import { execFile, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { packagePath } from "../../lib/packagePath.ts";

const MAIN = packagePath("dist/lib/cli/main.js");

/** A temporary folder in which to run the built command line. It is removed after the tests around it. */
export function workspace(env = {}) {
  const folder = mkdtempSync(join(tmpdir(), "chronoscope-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const options = () => ({ cwd: folder, env: { ...process.env, ...env }, maxBuffer: 1e9 });
  const run = (...args) =>
    new Promise((resolve) => {
      execFile(process.execPath, [MAIN, ...args], options(), (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  return {
    folder,
    env,
    run,
    start: (...args) => spawn(process.execPath, [MAIN, ...args], options()),
    sql: async (query) => JSON.parse((await run("sql", query, "--format", "json")).stdout),
    write(files) {
      for (const [path, content] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), content);
      }
    },
  };
}
