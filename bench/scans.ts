// npm run bench:scans -- CORPUS [CACHE] [STEP]. Event F1 on labelled notes as text, and printed at 200 dpi and scanned.
// It needs Poppler's pdftoppm. What OCR read is kept in CACHE, so that other models are scored without reading again.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PDFDocument, StandardFonts } from "pdf-lib";
import { readNoteCorpus } from "../lib/annotations/readCorpus.ts";
import { printTable } from "../lib/cli/terminal.ts";
import { sha256 } from "../lib/hashes.ts";
import { extractTimeline, readDocument } from "../lib/index.ts";

const [corpus, cache = mkdtempSync(join(tmpdir(), "scans-")), step = "1"] = process.argv.slice(2);
if (!corpus) throw new Error("Give a folder of labelled notes.");

const LETTER: [number, number] = [612, 792];
const [MARGIN, SIZE, LEADING] = [60, 11, 14];

async function printed(text: string, face: StandardFonts): Promise<PDFDocument> {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(face);
  const known = new Set(font.getCharacterSet());
  const lines = text.split(/\r?\n/).flatMap((paragraph) => {
    const wrapped = [""];
    for (const word of paragraph.replace(/./gu, (sign) => (known.has(sign.codePointAt(0)!) ? sign : " ")).split(" ")) {
      if (font.widthOfTextAtSize(wrapped.at(-1) + word, SIZE) > LETTER[0] - 2 * MARGIN) wrapped.push("");
      wrapped.push(`${wrapped.pop()}${word} `);
    }
    return wrapped;
  });
  while (lines.some((line) => line.trim())) {
    const page = lines.splice(0, (LETTER[1] - 2 * MARGIN) / LEADING).join("\n");
    pdf.addPage(LETTER).drawText(page, { x: MARGIN, y: LETTER[1] - MARGIN, font, size: SIZE, lineHeight: LEADING });
  }
  return pdf;
}

/** A PDF of grey JPEG pictures, as an office scanner makes. */
async function scanned(original: PDFDocument): Promise<Uint8Array> {
  const input = await original.save();
  const pdf = await PDFDocument.create();
  for (let page = 1; page <= original.getPageCount(); page++) {
    const flags = `-r 200 -gray -jpeg -f ${page} -l ${page} -`.split(" ");
    const picture = await pdf.embedJpg(new Uint8Array(execFileSync("pdftoppm", flags, { input, maxBuffer: 2 ** 26 })));
    pdf.addPage(LETTER).drawImage(picture, { width: LETTER[0], height: LETTER[1] });
  }
  return pdf.save();
}

const WORD = /[\p{L}\d]+/gu;

/** For the start of each word of `read`, that of the word of `original` which it stands for, by least edit distance. */
function aligned(read: string, original: string): Map<number, number> {
  const [a, b] = [[...read.matchAll(WORD)], [...original.matchAll(WORD)]];
  const costs = Array.from({ length: a.length + 1 }, (_, i) =>
    Uint16Array.from({ length: b.length + 1 }, (_, j) => i + j),
  );
  const paired = (i: number, j: number) => costs[i - 1]![j - 1]! + Number(a[i - 1]![0] !== b[j - 1]![0]);
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++)
      costs[i]![j] = Math.min(paired(i, j), costs[i - 1]![j]! + 1, costs[i]![j - 1]! + 1);
  }
  const starts = new Map<number, number>();
  for (let [i, j] = [a.length, b.length]; i > 0 && j > 0; ) {
    if (costs[i]![j] === paired(i, j)) starts.set(a[--i]!.index, b[--j]!.index);
    else if (costs[i]![j] === costs[i - 1]![j]! + 1) i--;
    else j--;
  }
  return starts;
}

mkdirSync(cache, { recursive: true });
const notes = (await readNoteCorpus(corpus)).filter((_, i) => i % Number(step) === 0);
const totals = { text: { right: 0, found: 0 }, scan: { right: 0, found: 0 }, gold: 0, pages: 0, seconds: 0 };
for (const { text, labels, createdAt, language } of notes) {
  const name = sha256(text);
  const kept = join(cache, `${name}.json`);
  if (!existsSync(kept)) {
    const original = await printed(text, name < "8" ? StandardFonts.TimesRoman : StandardFonts.Helvetica);
    const bytes = await scanned(original);
    const before = process.cpuUsage();
    const document = await readDocument({ bytes, format: "pdf" });
    const { user, system } = process.cpuUsage(before);
    writeFileSync(kept, JSON.stringify({ document, pages: original.getPageCount(), seconds: (user + system) / 1e6 }));
  }
  const { document, pages, seconds } = JSON.parse(readFileSync(kept, "utf8"));
  const gold = new Set(
    labels.mentions
      .filter(({ kind }) => kind === "event")
      .map(({ start, end }) => `${start} ${text.slice(start, end).toLowerCase()}`),
  );
  const starts = aligned(document.text, text);
  for (const [total, input, startOf] of [
    [totals.text, { text }, (start: number) => start],
    [totals.scan, document, (start: number) => starts.get(start)],
  ] as const) {
    // An event counts only in its own place and with its own spelling.
    const { events } = await extractTimeline({ ...input, createdAt, language });
    total.found += events.length;
    total.right += events.filter((event) =>
      gold.has(`${startOf(event.startOffset)} ${event.text.toLowerCase()}`),
    ).length;
  }
  totals.gold += gold.size;
  totals.pages += pages;
  totals.seconds += seconds;
}

const f1 = ({ right, found }: typeof totals.text) => (2 * right) / (found + totals.gold);
const figures = [f1(totals.text), f1(totals.scan), f1(totals.scan) / f1(totals.text), totals.seconds / totals.pages];
printTable(
  ["Notes", "Pages", "Event F1 as text", "Scanned", "Share", "CPU seconds a page"],
  [[notes.length, totals.pages, ...figures.map((figure) => figure.toFixed(3))]],
);
