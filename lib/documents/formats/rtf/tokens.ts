export type Token =
  | { type: "open" | "close" }
  | { type: "control"; word: string; value?: number }
  /** One character a byte, in a code page that only the reader knows. */
  | { type: "bytes"; bytes: string };

/** `source` has one character for each byte of the file. */
export function* tokenize(source: string): Generator<Token> {
  const token = /\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\([^a-zA-Z])|([^\\{}\r\n]+)|([{}])/g;
  for (let match = token.exec(source); match; match = token.exec(source)) {
    const [, word, digits, hex, symbol, bytes, brace] = match;
    if (word === "bin") token.lastIndex += Math.min(Math.max(Number(digits ?? 0), 0), source.length);
    else if (word) yield { type: "control", word, value: digits === undefined ? undefined : Number(digits) };
    else if (hex) yield { type: "bytes", bytes: String.fromCharCode(Number.parseInt(hex, 16)) };
    else if (symbol && "\\{}".includes(symbol)) yield { type: "bytes", bytes: symbol };
    else if (symbol) yield { type: "control", word: symbol === "\n" || symbol === "\r" ? "par" : symbol };
    else if (bytes) yield { type: "bytes", bytes };
    else yield { type: brace === "{" ? "open" : "close" };
  }
}
