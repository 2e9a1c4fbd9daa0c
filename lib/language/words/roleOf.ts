import { hashText } from "../../learning/hash.ts";
import { type Language, perLanguage } from "../languages.ts";
import { wordSet } from "../packs/wordLists.ts";
import type { WordRoles } from "../packs/wordRoles.ts";

function indexOf({ words, endings }: WordRoles): Map<number, number> {
  const roles = new Map<number, number>();
  const suffixes = ["", ...wordSet(endings)];
  for (const [role, list] of Object.entries(words)) {
    for (const entry of wordSet(list)) {
      const forms = entry.endsWith("-") ? suffixes.map((suffix) => entry.slice(0, -1) + suffix) : [entry];
      for (const hash of forms.map((form) => hashText(form))) if (!roles.has(hash)) roles.set(hash, hashText(role));
    }
  }
  return roles;
}

const rolesOf = perLanguage(({ wordRoles }) => indexOf(wordRoles));

/** The hash of a word's role, which is the same in every language, or 0. */
export function roleOf(wordHash: number, language: Language): number {
  return rolesOf(language).get(wordHash) ?? 0;
}
