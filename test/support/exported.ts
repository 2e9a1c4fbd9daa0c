import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { SPREADSHEET_CSV } from "../../lib/cli/csv.ts";
import { exportResults } from "../../lib/pipeline/export/exportResults.ts";

/** Exports an institution's results to a folder that lasts for the test, and reads the files back. */
export async function exported(
  h,
  format,
  selection = {},
  folder = mkdtempSync(join(tmpdir(), "chronoscope-test-")),
  omop = {},
) {
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const options = { format, folder, csv: SPREADSHEET_CSV, ...omop };
  const counts = await exportResults(h.services.db, { institution: h.institution, ...selection }, options);
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  const files = Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path), "utf8")]));
  return { folder, counts, files };
}
