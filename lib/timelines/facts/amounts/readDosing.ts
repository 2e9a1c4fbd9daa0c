import { type Language, PACKS, perLanguage } from "../../../language/languages.ts";
import type { Quantity } from "../../timeline.ts";
import type { Named } from "./pairFigures.ts";
import { numberOf, wholeWords } from "./readFigures.ts";

const grammarOf = perLanguage(({ amounts: words }) => {
  const number = String.raw`(?:\d{1,2}(?:(?:-| (?:${words.to}) )\d{1,2})?|${Object.keys(words.numbers).join("|")})`;
  const compile = (source: string) => new RegExp(wholeWords(source.replaceAll("NUMBER", number)));
  const table = (sources: Record<string, string>) =>
    Object.entries(sources).map(([name, source]) => [name, compile(source)] as const);
  return {
    routes: table(words.routes),
    frequencies: table(words.frequencies),
    every: table(words.every),
    timesEach: table(words.timesEach),
    asNeeded: compile(words.asNeeded),
  };
});

type Table = (readonly [name: string, pattern: RegExp])[];

function matchesOf(table: Table, text: string) {
  return table.flatMap(([name, pattern]) => {
    const match = pattern.exec(text);
    return match ? [{ name, at: match.index, groups: match.groups ?? {} }] : [];
  });
}

const earliest = (matches: { name: string; at: number }[]) => matches.sort((a, b) => a.at - b.at)[0]?.name;

/** The route and frequency of one of a passage's facts, under the same names in every language. */
export function dosingOf(
  passage: string,
  facts: Named[],
  index: number,
  language: Language,
): Pick<Quantity, "route" | "frequency"> {
  const text = wordsAround(passage, facts, index);
  const { routes, frequencies, every, timesEach, asNeeded } = grammarOf(language);
  const count = ({ n, n2, twice }: Record<string, string | undefined>) =>
    twice
      ? "2"
      : (n ?? n2)!
          .split(new RegExp(`-| (?:${PACKS[language].amounts.to}) `))
          .map((end) => numberOf(end, language))
          .join("-");
  const schedule = earliest([
    ...matchesOf(timesEach, text).map(({ name, at, groups }) => {
      const times = count(groups);
      return { at, name: times === "1" ? name : `${times === "2" ? "twice" : `${times} times`} ${name}` };
    }),
    ...matchesOf(every, text).map(({ name, at, groups }) => ({ at, name: `every ${count(groups)} ${name}` })),
    ...matchesOf(frequencies, text),
  ]);
  const route = earliest(matchesOf(routes, text));
  const frequency = [schedule, asNeeded.test(text) && "as needed"].filter(Boolean).join(" ");
  return { ...(route && { route }), ...(frequency && { frequency }) };
}

const MOST_CHARACTERS_AFTER = 70;

/** From the drug up to the next fact that is not its reason; then the word before it, as in "IV vancomycin". */
function wordsAround(text: string, facts: Named[], index: number): string {
  const [previous, drug] = [facts[index - 1], facts[index]!];
  const next = facts.slice(index + 1).find(({ domain }) => domain !== "condition");
  const after = text.slice(drug.end, Math.min(next?.phrase.start ?? text.length, drug.end + MOST_CHARACTERS_AFTER));
  const gap = text.slice(previous?.end ?? 0, drug.phrase.start);
  const isShared = previous?.domain === "drug" && !/[,;]/.test(gap);
  const before = isShared ? "" : gap.trimEnd().split(" ").at(-1);
  // What opens the next entry of a list is that entry's.
  const own = next?.domain === "drug" ? after.replace(/[,;] ?(?:[a-z.]+ ){1,2}$/, "") : after;
  return `${own} ; ${before} ${text.slice(drug.phrase.start, drug.start)}`;
}
