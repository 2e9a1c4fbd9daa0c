import { MAX_PIXELS } from "../../limits.ts";
import type { Matrix } from "../pdf/drawings.ts";
import { operatorsOf, type PdfPage, withPdf } from "../pdf/openPdf.ts";
import { type Picture, type Placed, pagePicture, withMatrices } from "./pagePicture.ts";
import { type Scan, scannedPages } from "./scannedPages.ts";

const PAINTS_PICTURE = /^paint(?:Image|InlineImage|ImageMask)XObject$/;

/** Reads these pages of a PDF file by OCR, decoding one at a time. */
export function readScans(file: Buffer, numbers: number[]) {
  return withPdf(file, MAX_PIXELS, (pdf) => {
    async function* scans(): AsyncGenerator<Scan> {
      for (const number of numbers) yield await scanOf(await pdf.getPage(number));
    }
    return scannedPages(scans());
  });
}

async function scanOf(page: PdfPage): Promise<Scan> {
  const view = page.getViewport({ scale: 1 });
  const placed: Placed[] = [];
  for (const [name, [operand], matrix] of withMatrices(await operatorsOf(page), view.transform as Matrix)) {
    const picture = PAINTS_PICTURE.test(name) && (await pictureOf(page, operand));
    if (picture) placed.push({ picture, matrix });
  }
  const scan = { number: page.pageNumber, ...pagePicture(placed, view) };
  page.cleanup();
  return scan;
}

/** An operand is a picture, its id, or a stencil with the id as its data. What cannot be decoded comes as null. */
async function pictureOf(page: PdfPage, operand: unknown): Promise<Picture | null> {
  const id = typeof operand === "string" ? operand : (operand as { data: unknown }).data;
  if (typeof id !== "string") return operand as Picture;
  return new Promise((resolve) => (id.startsWith("g_") ? page.commonObjs : page.objs).get(id, resolve));
}
