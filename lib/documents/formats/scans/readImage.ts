import { imageSize } from "image-size";
import { InputError } from "../../../errors.ts";
import type { Document } from "../../document.ts";
import { checkLimit, checkScannedPages, MAX_PIXELS } from "../../limits.ts";
import { assemble } from "../paragraphs.ts";
import { blankPageWarnings, layOut } from "../pdf/layOut.ts";
import { type Scan, scannedPages } from "./scannedPages.ts";

const BROKEN = "The picture is broken, or is not PNG, JPEG, TIFF, GIF, WebP or BMP";

export async function readImage(file: Buffer): Promise<Document> {
  const starts = /^(?:II\*\0|MM\0\*)/.test(file.toString("latin1", 0, 4)) ? tiffDirectories(file) : [undefined];
  function* scans(): Generator<Scan> {
    for (const [i, start] of starts.entries()) {
      // Tesseract reads only the page that a TIFF file's header points to.
      const picture = start ? Buffer.concat([file.subarray(0, 4), start, file.subarray(8)]) : file;
      yield { number: i + 1, picture, ...sizeOf(picture) };
    }
  }
  const { pages, warnings } = await scannedPages(scans());
  if (pages.length === 0) throw new InputError("OCR found no legible print in the picture");
  const blank = starts.map((_, i) => i + 1).filter((number) => !pages.some((page) => page.number === number));
  return assemble(layOut(pages), [...warnings, ...blankPageWarnings(blank)]);
}

function sizeOf(picture: Buffer): { width: number; height: number } {
  let size: ReturnType<typeof imageSize>;
  try {
    size = imageSize(picture);
  } catch {
    throw new InputError(BROKEN);
  }
  checkLimit(size.width * size.height, MAX_PIXELS, "pixels on a page");
  return { width: size.width, height: size.height };
}

/** Where each page's directory starts, as the four bytes that say so. Each directory ends with those of the next. */
function tiffDirectories(file: Buffer): Buffer[] {
  const read = (at: number, length: number) => {
    if (at + length > file.length) throw new InputError("The TIFF file is broken: it is cut short");
    return file[0] === 0x49 ? file.readUIntLE(at, length) : file.readUIntBE(at, length);
  };
  const starts: Buffer[] = [];
  for (let pointer = 4, at = read(4, 4); at !== 0; at = read(pointer, 4)) {
    checkScannedPages(starts.push(file.subarray(pointer, pointer + 4)));
    pointer = at + 2 + 12 * read(at, 2);
  }
  return starts;
}
