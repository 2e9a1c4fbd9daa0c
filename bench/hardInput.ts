// npm run bench:hard -- [WORDS]. Each input, or each whose name has these words, must finish or be refused by a stated
// limit, within a cap on time and memory. The largest go through `ingest`, on a server too if DATABASE_URL names one.
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PDFDocument } from "pdf-lib";
import { printTable } from "../lib/cli/terminal.ts";
import { MB } from "../lib/documents/limits.ts";
import { packagePath } from "../lib/packagePath.ts";
import { withScratchDatabase } from "./scratchDatabase.ts";
import { runCommand } from "./speed/commands.ts";
import { NOTE_DATE } from "./speed/corpus.ts";

const MAX_CPU_SECONDS = 180;
const MAX_HEAP_MEGABYTES = 1024;
const FUNCTION_MEGABYTES = 1769;

const repeated = (count: number, make: (index: number) => string, separator: string) =>
  Array.from({ length: count }, (_, index) => make(index)).join(separator);
const dayAfter2000 = (days: number) => new Date(Date.UTC(2000, 0, 1 + days)).toISOString().slice(0, 10);
const note = readFileSync(packagePath("examples/notes/alvarez/discharge.txt"), "utf8");
const filled = (length: number, text: string) => "".padEnd(length, text);
const FINDINGS = ["fever", "cough", "nausea", "rash", "edema", "anemia", "headache", "diarrhea"];

/** Twenty typed pages, each with a photograph of 3 MB. */
async function illustratedPdf(): Promise<Uint8Array> {
  const pdf = await PDFDocument.create();
  const picture = { Subtype: "Image", Width: 1024, Height: 1024, ColorSpace: "DeviceRGB", BitsPerComponent: 8 };
  for (let number = 0; number < 20; number++) {
    const page = pdf.addPage();
    const words = `Visit of ${dayAfter2000(number)}. ${filled(400, `She had ${FINDINGS[number % 8]} and was seen again. `)}`;
    page.drawText(words, { x: 50, y: 600, size: 11, lineHeight: 14, maxWidth: 480 });
    const name = page.node.newXObject("Photo", pdf.context.register(pdf.context.stream(randomBytes(3 * MB), picture)));
    page.node.addContentStream(pdf.context.register(pdf.context.stream(`q 300 0 0 300 50 100 cm ${name} Do Q`)));
  }
  return pdf.save();
}

interface Input {
  name: string;
  files: Record<string, () => string | Promise<Uint8Array>>;
  kind?: "guidelines";
  /** Storing it takes more memory than reading it. */
  isStored?: boolean;
}

const INPUTS: Input[] = [
  { name: "A 1 MB note on one line", files: { "note.txt": () => filled(MB, note.replace(/\s+/g, " ")) } },
  { name: "A list of 5,000 dates", files: { "note.txt": () => `Dialysis on ${repeated(5000, dayAfter2000, ", ")}.` } },
  {
    name: "2,000 events in a paragraph",
    files: {
      "note.txt": () => repeated(1000, (n) => `She had ${FINDINGS[n % 8]} before ${FINDINGS[(n * 3 + 1) % 8]}.`, " "),
    },
  },
  {
    name: "A guideline nested 200 deep",
    kind: "guidelines",
    files: {
      "advice.md": () =>
        repeated(200, (n) => `${"  ".repeat(n)}- If the score is above ${n}, treatment is recommended:`, "\n"),
    },
  },
  { name: "A note of 2 million characters", files: { "note.txt": () => filled(2_000_000, note) }, isStored: true },
  {
    name: "Three PDFs of 60 MB",
    files: { "a.pdf": illustratedPdf, "b.pdf": illustratedPdf, "c.pdf": illustratedPdf },
    isStored: true,
  },
];

type Row = (string | number)[];

async function* rowsOf({ name, files, kind, isStored }: Input, folder: string): AsyncGenerator<Row, void, void> {
  mkdirSync(join(folder, "input"));
  for (const [file, make] of Object.entries(files)) writeFileSync(join(folder, "input", file), await make());
  const flags = ["input", "--kind", kind ?? "notes", "--date", NOTE_DATE, "--workers", "1"];

  function row(command: string, args: string[], databaseUrl?: string) {
    const run = runCommand(folder, args, { databaseUrl, heapMegabytes: MAX_HEAP_MEGABYTES });
    const outcome = run.status === 0 ? "finished" : /failed: \S+ (.*limit.*)/.exec(run.stderr)?.[1];
    if (!outcome) throw new Error(`${name} neither finished nor met a limit: ${run.stderr}`);
    // No function holds an embedded database.
    const isTooLarge = run.megabytes > FUNCTION_MEGABYTES && (databaseUrl || !isStored);
    if (isTooLarge || run.cpuSeconds > MAX_CPU_SECONDS) process.exitCode = 1;
    return [name, command, Number(run.cpuSeconds.toFixed(1)), Math.round(run.megabytes), outcome];
  }

  if (!isStored) return yield row("predict", ["predict", ...flags, "--out", "out"]);
  const ingest = ["ingest", ...flags, "--patient", "p1"];
  const server = process.env.DATABASE_URL;
  if (server) yield await withScratchDatabase(server, async (url) => row("ingest, server", ingest, url));
  yield row("ingest, embedded", ingest);
}

const rows: Row[] = [];
for (const input of INPUTS.filter(({ name }) => name.includes(process.argv[2] ?? ""))) {
  const folder = mkdtempSync(join(tmpdir(), "chronoscope-bench-"));
  try {
    for await (const row of rowsOf(input, folder)) rows.push(row);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
printTable(["input", "command", "CPU seconds", "peak MB", "outcome"], rows);
