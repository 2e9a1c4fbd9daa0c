import { searchTerms } from "../timelines/occurrences/searchTerms.ts";

export const wordsIn = (query: URLSearchParams) => query.get("find")?.trim().slice(0, 200) ?? "";

const folded = (text: string) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");

/** Whether each of these words begins a word of a text, whatever their case, accents or number: "chemo", "fevers". */
export function wordTest(words: string): (text: string) => boolean {
  const stems = searchTerms(words);
  // Function words and other scripts have no stems.
  if (stems.length === 0) return (text) => folded(text).includes(folded(words));
  return (text) => {
    const own = searchTerms(text);
    return stems.every((stem) => own.some((each) => each.startsWith(stem)));
  };
}
