import { createRequire } from "node:module";
import { dirname } from "node:path";
import type Tesseract from "tesseract.js";
import { InputError } from "../../../errors.ts";
import { detectLanguage } from "../../../language/detectLanguage.ts";
import { DEFAULT_LANGUAGE, isLanguage, type Language, PACKS } from "../../../language/languages.ts";
import { checkLimit, MAX_SCAN_SECONDS } from "../../limits.ts";

// Tesseract starts a thread from its own files, so it is never bundled: cdk/bundle.ts copies them.
const require = createRequire(import.meta.url);

/** Out of 100. Print scores about 90; handwriting, a photograph or a page upside down about 40. */
const LEGIBLE = 58;

/** The lines of a picture, in reading order; none if it is blank or cannot be read. */
export type Recognise = (picture: Uint8Array) => Promise<Tesseract.Line[]>;

/** Runs Tesseract for one document, and stops it afterwards, so that it keeps neither memory nor the process alive. */
export async function withRecogniser<Result>(use: (recognise: Recognise) => Promise<Result>): Promise<Result> {
  const workers = new Map<Language, Promise<Tesseract.Worker>>();
  let language = DEFAULT_LANGUAGE;
  const read = async (picture: Uint8Array) => {
    if (!workers.has(language)) workers.set(language, startWorker(language));
    return uprightLines(await workers.get(language)!, picture);
  };
  // Given two languages at once, it is slower and gets accents wrong. So a page in the other one is read again.
  const recognise: Recognise = async (picture) => {
    const lines = await read(picture);
    const detected = detectLanguage(lines.map(({ text }) => text).join(" "));
    if (lines.length === 0 || detected === language || !isLanguage(detected)) return lines;
    language = detected;
    return read(picture);
  };
  let timer: NodeJS.Timeout | undefined;
  const overdue = new Promise((resolve) => {
    timer = setTimeout(resolve, MAX_SCAN_SECONDS * 1000);
  }).then(() => checkLimit(Infinity, MAX_SCAN_SECONDS, "seconds of OCR") as never);
  try {
    return await Promise.race([use(recognise), overdue]);
  } finally {
    clearTimeout(timer);
    for (const worker of workers.values()) await (await worker).terminate();
  }
}

async function startWorker(language: Language): Promise<Tesseract.Worker> {
  const { createWorker, OEM, PSM } = require("tesseract.js") as typeof Tesseract;
  const code = PACKS[language].documents.tesseractCode;
  // Without a path it would download its data, and without a handler a bad picture would end the process.
  const langPath = dirname(require.resolve(`@tesseract.js-data/${code}/4.0.0_best_int/${code}.traineddata.gz`));
  const worker = await createWorker(code, OEM.LSTM_ONLY, { langPath, cacheMethod: "none", errorHandler: () => {} });
  await worker.setParameters({ tessedit_pageseg_mode: PSM.AUTO, debug_file: "/dev/null" });
  return worker;
}

/** Tesseract reads lines that run to the right or downwards, so one half turn is all that a page may need. */
async function uprightLines(worker: Tesseract.Worker, picture: Uint8Array): Promise<Tesseract.Line[]> {
  for (const turn of [{ rotateAuto: true }, { rotateRadians: Math.PI }]) {
    const { data } = await worker.recognize(picture as Buffer, turn, { text: false, blocks: true }).catch(() => {
      throw new InputError("The picture is broken: it cannot be decoded");
    });
    const lines = (data.blocks ?? [])
      .flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines))
      .filter(({ text }) => text.trim() !== "");
    const words = lines.flatMap((line) => line.words);
    if (words.reduce((sum, word) => sum + word.confidence, 0) >= LEGIBLE * words.length) return lines;
  }
  return [];
}
