/** The words of a list that is written with spaces between them. */
export function wordSet(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/));
}

/** The phrases of a list that is written with commas between them. */
export function phraseList(list: string): string[] {
  return list.split(",").map((phrase) => phrase.trim().replace(/\s+/g, " "));
}

/** Lower-case text as it is typed without accents. */
export function unaccented(lower: string): string {
  for (let i = 0; i < lower.length; i++) {
    if (lower.charCodeAt(i) > 127) return lower.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("œ", "oe");
  }
  return lower;
}
