import type { Span } from "../../language/text/layout.ts";

/** The words of a span on one line, without Markdown's stars. A star between numbers is a product, and stays. */
export function wordingOf(text: string, { start, end }: Span): string {
  return text
    .slice(start, end)
    .replace(/(\d ?\* ?(?=\d))|\*/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}
