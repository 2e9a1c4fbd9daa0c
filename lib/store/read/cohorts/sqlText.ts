import pg from "pg";

// A cohort's SQL is shown to be pasted, so it is plain text with its values written in, and laid out to be read.

export const literal = (text: string) => pg.escapeLiteral(text).trimStart();

/** No literal holds a line break: a search has its white space collapsed. */
export const indented = (text: string) => text.replace(/^/gm, "  ");

/** Leaves out what is false. */
export const lines = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join("\n");

/** The facts of any of these terms, as a relation named `alias`. */
export function factsOf(terms: string[], alias: string): string {
  return terms.length === 1
    ? `find_facts(${literal(terms[0]!)}) ${alias}`
    : `(unnest(ARRAY[${terms.map(literal).join(", ")}]) ${alias}_term CROSS JOIN find_facts(${alias}_term) ${alias})`;
}
