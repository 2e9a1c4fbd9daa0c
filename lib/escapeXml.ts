/** A parser would turn a bare carriage return into a line feed. */
const REFERENCES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;" };

/** XML 1.0 cannot hold control characters or halves of a surrogate pair, even as references. */
const FORBIDDEN = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** Text as an element's content. Characters that XML cannot hold become U+FFFD. */
export function escapeXml(text: string): string {
  return text.replace(/[&<>\r]/g, (character) => REFERENCES[character]!).replace(FORBIDDEN, "\uFFFD");
}
