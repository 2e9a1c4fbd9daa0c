import { inflateSync } from "node:zlib";
import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { InputError } from "../../../errors.ts";
import { checkLength, checkLimit, MAX_PAGES, MAX_PIECES, MAX_UNPACKED_BYTES } from "../../limits.ts";
import { fromSymbolFont, symbolFont } from "../symbols.ts";
import { type Matrix, multiply, readDrawings } from "./drawings.ts";
import type { Page, Piece } from "./page.ts";

type PdfPage = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>["getPage"]>>;

// PDF.js needs this method of Node 21 to load a font, and without fonts there is no telling bold from plain.
if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
    configurable: true,
    writable: true,
    value(this: ArrayBuffer, length = this.byteLength) {
      const copy = new Uint8Array(length);
      copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
      return copy.buffer;
    },
  });
}

/** Pictures are skipped rather than decoded, and nothing is printed. */
const OPTIONS = { verbosity: 0, maxImageSize: 0, disableFontFace: true };
const BOLD = /bold|black|heavy|demi|[-,]bd|-medi\b|^cmbx/i;
const ITALIC = /ital|oblique|[-,](?:bold|bd)?it\b|^cmti/i;

export async function readPages(file: Buffer): Promise<Page[]> {
  checkStreams(file);
  let pdf: Awaited<ReturnType<typeof getDocumentProxy>> | undefined;
  try {
    // PDF.js takes the buffer away from its caller, so it gets a copy.
    pdf = await getDocumentProxy(new Uint8Array(file), OPTIONS);
    checkLimit(pdf.numPages, MAX_PAGES, "pages");
    const pages: Page[] = [];
    let length = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await readPage(await pdf.getPage(number));
      for (const { text } of page.pieces) length += text.length;
      checkLength(length);
      pages.push(page);
    }
    return pages;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const isEncrypted = error instanceof Error && error.name === "PasswordException";
    throw new InputError(
      isEncrypted
        ? "The PDF file is encrypted: save it without a password"
        : "The PDF file is broken, or is not a PDF file",
    );
  } finally {
    await pdf?.loadingTask.destroy();
  }
}

/** PDF.js unpacks a stream whole, however large it turns out to be. */
function checkStreams(file: Buffer): void {
  for (let at = file.indexOf("stream"); at >= 0; at = file.indexOf("stream", at + 1)) {
    const end = file.indexOf("endstream", at);
    if (end < 0) return;
    const dictionary = file
      .toString("latin1", Math.max(at - 1000, 0), at)
      .split(/\bobj\b/)
      .at(-1)!;
    const start = at + (file[at + 6] === 13 && file[at + 7] === 10 ? 8 : 7);
    at = end + "endstream".length;
    // Deflate shrinks nothing more than 1,032 times.
    if ((end - start) * 1032 < MAX_UNPACKED_BYTES || /\/(?:Image|EmbeddedFile)\b/.test(dictionary)) continue;
    try {
      inflateSync(file.subarray(start, end), { maxOutputLength: MAX_UNPACKED_BYTES });
    } catch (error) {
      if (error instanceof RangeError) checkLimit(Infinity, MAX_UNPACKED_BYTES, "bytes once unpacked");
    }
  }
}

async function readPage(page: PdfPage): Promise<Page> {
  const items = (await page.getTextContent()).items.filter((item) => "str" in item).filter(({ str }) => str !== "");
  checkLimit(items.length, MAX_PIECES, "pieces of text on a page");
  // Listing the operators is also what loads the fonts, and so their names.
  const operators = await page.getOperatorList({ annotationMode: 0 });
  const viewport = page.getViewport({ scale: 1, rotation: uprightRotation(items) });
  const view = viewport.transform as Matrix;
  const pieces: Piece[] = [];
  const sideways: string[] = [];

  for (const { str, transform, width, fontName } of items) {
    const [a, b, , d, left, baseline] = multiply(view, transform as Matrix);
    const font = await fontNamed(page, fontName);
    const symbols = symbolFont(font);
    const text = symbols ? str.replace(/[\uf020-\uf0ff]/g, (sign) => fromSymbolFont(symbols, sign)) : str;
    const type = { size: Math.round(Math.abs(d) * 10) / 10, bold: BOLD.test(font), italic: ITALIC.test(font) };
    const isOrnament = /dings|dingbat/i.test(font) && /^[^\s☐☑☒✓✔→⇒]$/u.test(text.trim());
    // What is neither upright nor sideways is a watermark.
    if (Math.abs(b) < 0.1 * a)
      pieces.push({ text: isOrnament ? ornament(text) : text, left, right: left + width, baseline, ...type });
    else if (Math.abs(a) < 0.1 * Math.abs(b)) sideways.push(text);
  }
  pieces.push(...(await formValues(page, view)));
  const drawings = readDrawings(operators, (await getResolvedPDFJS()).OPS, view);
  page.cleanup();
  return { number: page.pageNumber, width: viewport.width, height: viewport.height, pieces, sideways, ...drawings };
}

/** Whatever letter a dingbat claims to be, it is a bullet. Different ones stay different, as they mark different lists. */
const ornament = (sign: string) => "•▪►◆■●➢❖"[sign.trim().codePointAt(0)! % 8]!;

async function fontNamed(page: PdfPage, id: string): Promise<string> {
  if (!page.commonObjs.has(id)) await new Promise((resolve) => setImmediate(resolve));
  const name: unknown = page.commonObjs.has(id) ? page.commonObjs.get(id)?.name : undefined;
  return typeof name === "string" ? name.replace(/^[A-Z]{6}\+/, "") : "";
}

/** The turn, in degrees, that sets most of a page's text upright. */
function uprightRotation(items: { str: string; transform: number[] }[]): number {
  const lengths = [0, 0, 0, 0];
  for (const { str, transform } of items) {
    const turns = Math.atan2(transform[1]!, transform[0]!) / (Math.PI / 2);
    if (Math.abs(turns - Math.round(turns)) < 0.1) lengths[(Math.round(turns) + 4) % 4]! += str.length;
  }
  return 90 * lengths.indexOf(Math.max(...lengths));
}

/** What was typed into a form is kept apart from the text of the page. */
async function formValues(page: PdfPage, view: Matrix): Promise<Piece[]> {
  const fields: {
    fieldType?: string;
    fieldValue?: unknown;
    exportValue?: string;
    checkBox?: boolean;
    rect: number[];
  }[] = await page.getAnnotations();
  const size = 10;
  return fields.flatMap(({ fieldType, fieldValue, exportValue, checkBox, rect: [x = 0, , , y = 0] }) => {
    const typed = fieldType === "Tx" || fieldType === "Ch" ? [fieldValue ?? ""].flat().join(", ") : "";
    const text = checkBox ? (fieldValue === exportValue ? "☒" : "☐") : typed;
    const [, , , , left, top] = multiply(view, [1, 0, 0, 1, x, y]);
    return text.trim() === "" ? [] : [{ text, left, right: left + size, baseline: top + size, size }];
  });
}
