import { decodeStrictly } from "../decodeText.ts";
import { fromSymbolFont, symbolFont } from "../symbols.ts";

export interface Font {
  name: string;
  codePage?: number;
}

/** The code page of each `\fcharset` that has one of its own. */
export const CHARSET_PAGES: Record<number, number> = {
  0: 1252,
  77: 10000,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
};

const ENCODINGS: Record<number, string> = {
  866: "ibm866",
  932: "shift_jis",
  936: "gbk",
  949: "euc-kr",
  950: "big5",
  10000: "macintosh",
  65001: "utf-8",
};

/** `bytes` has one character a byte. */
export function decodeRun(bytes: string, font: Font | undefined, documentPage: number): string {
  const symbols = symbolFont(font?.name.trim() ?? "");
  if (symbols) return fromSymbolFont(symbols, bytes);
  if (!/[\x80-\xff]/.test(bytes)) return bytes;
  const page = font?.codePage ?? documentPage;
  return decodeStrictly(Buffer.from(bytes, "latin1"), ENCODINGS[page] ?? `windows-${page}`);
}
