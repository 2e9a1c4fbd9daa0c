// npm run bench:hard. Each input must finish or be refused by a stated limit, within a cap on time and memory.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { printTable } from "../lib/cli/terminal.ts";
import { packagePath } from "../lib/packagePath.ts";
import { peakMegabytes, REPORT_PEAK } from "./speed/commands.ts";
import { NOTE_DATE } from "./speed/corpus.ts";

const MAX_SECONDS = 120;
const MAX_HEAP_MEGABYTES = 1024;

const repeated = (count: number, make: (index: number) => string, separator: string) =>
  Array.from({ length: count }, (_, index) => make(index)).join(separator);
const dayAfter2000 = (days: number) => new Date(Date.UTC(2000, 0, 1 + days)).toISOString().slice(0, 10);
const prose = readFileSync(packagePath("examples/notes/alvarez/discharge.txt"), "utf8").replace(/\s+/g, " ");
const FINDINGS = ["fever", "cough", "nausea", "rash", "edema", "anemia", "headache", "diarrhea"];

const INPUTS = [
  { name: "A 1 MB note on one line", kind: "notes", text: prose.repeat(Math.ceil(2 ** 20 / prose.length)) },
  { name: "A list of 5,000 dates", kind: "notes", text: `Dialysis on ${repeated(5000, dayAfter2000, ", ")}.` },
  {
    name: "2,000 events in a paragraph",
    kind: "notes",
    text: repeated(1000, (n) => `She had ${FINDINGS[n % 8]} before ${FINDINGS[(n * 3 + 1) % 8]}.`, " "),
  },
  {
    name: "A guideline nested 200 deep",
    kind: "guidelines",
    text: repeated(200, (n) => `${"  ".repeat(n)}- If the score is above ${n}, treatment is recommended:`, "\n"),
  },
];

const folder = mkdtempSync(join(tmpdir(), "chronoscope-bench-"));
try {
  const rows = INPUTS.map(({ name, kind, text }) => {
    const file = kind === "notes" ? "input.txt" : "input.md";
    writeFileSync(join(folder, file), text);
    const node = [
      `--max-old-space-size=${MAX_HEAP_MEGABYTES}`,
      "--import",
      REPORT_PEAK,
      packagePath("dist/lib/cli/main.js"),
    ];
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [...node, "predict", file, "--kind", kind, "--date", NOTE_DATE, "--out", "out"],
      { cwd: folder, encoding: "utf8", timeout: MAX_SECONDS * 1000 },
    );
    const outcome = status === 0 ? "finished" : /failed: \S+ (.*limit.*)/.exec(stderr)?.[1];
    if (!outcome) throw new Error(`${name} neither finished nor met a limit: ${stderr}`);
    return [name, Math.round(performance.now() - start) / 1000, Math.round(peakMegabytes(stdout)), outcome];
  });
  printTable(["input", "seconds", "peak MB", "outcome"], rows);
} finally {
  rmSync(folder, { recursive: true });
}
