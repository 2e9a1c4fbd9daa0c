import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { lockFolder } from "../../lib/store/db/lockFolder.ts";
import { workspace } from "../support/cli.ts";

// The tests share one embedded database, which takes seconds to create.
const { folder, run, sql, write } = workspace();

test("ingest stores the good documents, names the bad one and exits with 1, every time", async () => {
  write({ "ward/a.txt": "She had a colonoscopy two years ago.", "ward/empty.txt": "", "ward/.DS_Store": "\0" });
  const first = await run("ingest", "ward", "--date", "2021-06-15", "--patient", "007");
  expect(first).toMatchObject({ status: 1, stdout: "Batch ward (notes): 2 documents, 1 done, 1 failed.\n" });
  expect(first.stderr).toMatch(/failed: empty\.txt: .*empty/);

  const second = await run("ingest", "ward", "--date", "2021-06-15", "--patient", "007");
  expect(second).toMatchObject({ status: 1, stdout: expect.stringContaining("Nothing new") });
  expect(await sql("select patient_id, phrase, starts_within from timeline")).toEqual([
    { patient_id: "007", phrase: "colonoscopy", starts_within: expect.stringMatching(/^\[201[89]-/) },
  ]);
});

test("another folder of the same name is another batch, and replaces nothing", async () => {
  write({ "other/ward/a.txt": "He has asthma." });
  expect(await run("ingest", "other/ward")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("ward-2"),
    stderr: expect.stringContaining("No patient is known for 1 note"),
  });
  const { batches } = JSON.parse((await run("status", "--format", "json")).stdout);
  expect(batches.map(({ batch, done }) => [batch, done])).toEqual([
    ["ward", 1],
    ["ward-2", 1],
  ]);
});

test("a table that comes again shorter, empty or with a bad row says what became of its notes", async () => {
  const rows = ["note_id,text", "1,He has gout.", "2,He has a rash.", "3,He has a cough."];
  const send = (...lines) => {
    write({ "feed.csv": lines.join("\n") });
    return run("ingest", "feed.csv");
  };
  expect((await send(...rows)).stderr).toContain("3 documents with warnings");
  expect(await send()).toMatchObject({ status: 1, stderr: expect.stringContaining("Kept 3 documents") });
  const { stdout, stderr } = await send(...rows.slice(0, 2), "4,");
  expect(stdout).not.toContain("Nothing new");
  expect(stderr).toContain("Removed 2 documents");
  expect(stderr).toContain("failed: 4: Row 3: the text is empty (in feed.csv)");
  expect((await run("status", "feed")).stdout).toContain("Removed 2 documents");
});

test("after an erasure, no file of the data folder holds the patient's words", async () => {
  write({ "rare.txt": "She has xylophonitis." });
  await run("ingest", "rare.txt", "--batch", "rare", "--patient", "quillfeather");
  const holding = () =>
    readdirSync(join(folder, ".chronoscope"), { recursive: true, withFileTypes: true })
      .filter((file) => file.isFile())
      .map((file) => join(file.parentPath, file.name))
      .filter((path) => ["xylophon", "quillfeather"].some((word) => readFileSync(path).includes(word)));
  expect(holding()).not.toEqual([]);
  await run("delete", "--patient", "quillfeather");
  expect(holding()).toEqual([]);
});

test("sql keeps text as text in a spreadsheet and on a terminal", async () => {
  const query = "select '=1+1' as formula, -1 as number, 'a;@b' as list, chr(27) || '[2J' as escape";
  const csv = (await run("sql", query, "--format", "csv")).stdout;
  expect(parse(csv)[1]).toEqual(["'=1+1", "-1", "a;@b", "\x1b[2J"]);
  expect(csv).toContain('"a;@b"');
  expect((await run("sql", query)).stdout).not.toContain("\x1b");
});

test("sql gives every row of a long answer, an empty one, and one that no cursor can hold", async () => {
  expect(await sql("-- two full pages\nselect generate_series(1, 10000) as n;")).toHaveLength(10_000);
  expect((await run("sql", "select 1 as n where false", "--format", "csv")).stdout).toBe("n\n");
  expect(await sql("show transaction_read_only")).toEqual([{ transaction_read_only: "on" }]);
});

test("a second process is told that the database is in use", async () => {
  const unlock = await lockFolder(join(folder, ".chronoscope"));
  const { status, stderr } = await run("status").finally(unlock);
  expect(status).toBe(2);
  expect(stderr).toContain(`in use by process ${process.pid}`);
});

test.each([
  [["ingest", "missing"], "no file or folder"],
  [["ingest", "ward", "--kind", "letters"], "Allowed choices"],
  [["ingest", "ward", "--date", "2021-02-30"], "--date"],
  [["ingest", "ward", "--institution", "../x"], "cannot name an institution"],
  [["sql", "select nothing from timeline"], 'column "nothing" does not exist'],
  [["frobnicate"], "unknown command"],
])("%j is wrong usage", async (args, message) => {
  expect(await run(...args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
