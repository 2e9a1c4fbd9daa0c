import { codePoint } from "dingbat-to-unicode";

/** The name under which a font that holds signs in the place of letters is known, if it is one. */
export function symbolFont(name: string): string | undefined {
  const match = /^(?:symbol(?:mt)?\b|(w[ie]n?[gb]dings) ?([23])?)/i.exec(name);
  return match ? [match[1] ?? "Symbol", match[2]].join(" ").trim() : undefined;
}

/** Word stores "≥" and "µ" as codes of the Symbol font, either as they are or moved into the private use area. */
export function fromSymbolFont(font: string, text: string): string {
  return text.replace(
    /[!-\u009f\u00a1-\u00ff\uf020-\uf0ff]/g,
    (sign) => codePoint(font, sign.charCodeAt(0) & 0xff)?.string ?? sign,
  );
}

const RAISED = new Map([..."0123456789+-−"].map((sign, i) => [sign, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"[i]!]));

/** Keeps an exponent apart from its base: 10⁹/L must not become 109/L. */
export const superscript = (text: string) => text.replace(/[\d+−-]/g, (sign) => RAISED.get(sign)!);
