import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { InputError } from "../../../errors.ts";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
export type PdfPage = Awaited<ReturnType<Pdf["getPage"]>>;

// PDF.js needs this method of Node 21 to load a font.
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

/** Nothing is printed, and pictures come as plain pixels. */
const OPTIONS = { verbosity: 0, disableFontFace: true, isOffscreenCanvasSupported: false };

/** Pictures of more than `maxImageSize` pixels are skipped. */
export async function withPdf<Result>(file: Buffer, maxImageSize: number, read: (pdf: Pdf) => Promise<Result>) {
  // Outside the `try`: a failure to load PDF.js is no fault of the file, and nor is a file of ours that is missing.
  await getResolvedPDFJS();
  let pdf: Pdf | undefined;
  try {
    // PDF.js takes the buffer away from its caller, so it gets a copy.
    pdf = await getDocumentProxy(new Uint8Array(file), { ...OPTIONS, maxImageSize });
    return await read(pdf);
  } catch (error) {
    if (error instanceof InputError || (error as NodeJS.ErrnoException).code === "MODULE_NOT_FOUND") throw error;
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

/** The operators by name, with each path under "fill" or "stroke". */
export async function operatorsOf(page: PdfPage): Promise<[string, unknown[]][]> {
  const { OPS, AnnotationMode } = await getResolvedPDFJS();
  const names = new Map(Object.entries(OPS).map(([name, code]) => [code, name]));
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  return fnArray.map((code, i) => {
    if (code !== OPS.constructPath) return [names.get(code) ?? "", argsArray[i] ?? []];
    const [paint, [steps]] = argsArray[i];
    return [paint === OPS.endPath ? "" : paint === OPS.fill || paint === OPS.eoFill ? "fill" : "stroke", [steps ?? []]];
  });
}
