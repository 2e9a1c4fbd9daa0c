import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../lib/packagePath.ts";
import { workspace } from "../support/cli.ts";

const { folder, run, sql, start } = workspace();
cpSync(packagePath("examples"), join(folder, "examples"), { recursive: true });

const STEP = /```sh\nnpx chronoscope ([^`]+)\n```(?:\n\n```text\n([^`]*)```)?/g;
const argumentsOf = (command) => [...command.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);

/** Runs a page's commands, and holds it to what they print. `vitest -u` rewrites it. */
async function follow(name) {
  const path = packagePath(name);
  const page = readFileSync(path, "utf8");
  const steps = [];
  for (const [step, command] of page.matchAll(STEP)) {
    const args = argumentsOf(command);
    if (args[0] === "serve") {
      steps.push(step);
      await review(args, page);
      continue;
    }
    const { status, stdout, stderr } = await run(...args);
    expect(status, stderr).toBe(0);
    const printed = stdout.replace(/ +$/gm, "");
    steps.push(`\`\`\`sh\nnpx chronoscope ${command}\n\`\`\`\n\n\`\`\`text\n${printed}\`\`\``);
  }
  expect(steps.length).toBeGreaterThan(1);
  await expect(page.replace(STEP, () => steps.shift())).toMatchFileSnapshot(path);
}

/** Gives the verdicts that the tutorial asks for, by the route that the review page's keys use. */
async function review(args, page) {
  const bleeds = await sql("select patient_id, first_event_id from find_facts('bleeding') where happened");
  const server = start(...args, "--port", "0", "--postgres-port", "0");
  try {
    const [origin] = String(await once(server.stdout, "data")).match(/http:\/\/[\d.:]+/);
    const address = origin + page.match(/<http:\/\/127\.0\.0\.1:8432(\S+)>/)[1];
    const cohort = async () => (await fetch(address)).text();
    expect(await cohort()).toContain("3 patients");
    for (const { patient_id, first_event_id } of bleeds.filter(({ patient_id }) => patient_id !== "105")) {
      const body = JSON.stringify({
        eventId: first_event_id,
        verdict: patient_id === "104" ? "rejected" : "confirmed",
      });
      const headers = { Origin: origin, "Content-Type": "application/json" };
      expect((await fetch(`${origin}/review/mention`, { method: "POST", headers, body })).status).toBe(200);
    }
    expect(await cohort()).toContain("2 patients");
  } finally {
    server.kill();
    await once(server, "exit");
  }
}

test("the tutorial's commands print what it shows", () => follow("docs/tutorial.md"));

test("so do those that trace one of its notes", () => follow("docs/tracing.md"));

test("and the README's, on the examples that npm start loads", async () => {
  await run("ingest", "examples/notes", "--batch", "examples");
  await run("ingest", "examples/guidelines", "--batch", "examples", "--kind", "guidelines");
  await follow("README.md");
});
