import { type Language, PACKS, perLanguage } from "../../../language/languages.ts";
import type { Span } from "../../../language/text/layout.ts";
import type { Domain } from "../../../terminology/domains.ts";
import { type Figure, wholeWords } from "./readFigures.ts";

/** A fact of a passage, in offsets of its folded text. */
export interface Named extends Span {
  domain: Domain;
  phrase: Span;
}

const MOST_WORDS_BETWEEN = { measurement: 8, drug: 5 };
/** These measure a body, and never a dose. */
const NO_DOSE = /^(?:kg|\[lb_av\]|Cel|\[degF\]|deg|cm|mm|mm\[Hg\]|\/min|s|min|h|\[in_i\])$/;

const STRENGTH = /(?<=[a-z] )\d*\.?\d+ ?% ?$/;

const grammarOf = perLanguage(({ amounts: words }) => ({
  barrier: new RegExp(`${wholeWords(words.barriers)}|[,;] ?(?!${wholeWords(words.goesOn)})[a-z]`),
  ranging: new RegExp(wholeWords(words.ranging)),
  adjoins: new RegExp(`^ ?(?:(?:${words.of}) ?)?$`),
  tested: new RegExp(`^ (?:${words.testedFor}) $`),
  joins: new RegExp(`^(?:[ ,/&+()]|${wholeWords(words.and)})+(?:[a-z]+ )?$`),
  from: new RegExp(`${wholeWords(words.from)} $`),
  to: new RegExp(`^[a-z ]{0,20}${wholeWords(words.to)} $`),
  endsFrom: new RegExp(`^.*${wholeWords(words.to)} `),
}));

/** The figure of each measurement and drug that has one. `facts` and `figures` are in text order. */
export function pairFigures(text: string, facts: Named[], figures: Figure[], language: Language): Map<Named, Figure> {
  const { barrier, ranging, adjoins, tested, joins, from, to, endsFrom } = grammarOf(language);
  const pairs = new Map<Named, Figure>();
  const taken = new Set<Figure>();
  const pair = (fact: Named, figure: Figure) => pairs.set(fact, figure) && taken.add(figure);
  const suits = ({ domain }: Named, { value, unit }: Figure) =>
    domain === "measurement" || (domain === "drug" && value !== undefined && !NO_DOSE.test(unit ?? ""));
  const leads = (figure: Figure, fact: Named | undefined) => {
    if (fact === undefined || figure.end > fact.start) return false;
    // The dose of "4 mL of 1% lidocaine" stands before its strength.
    const gap = text.slice(figure.end, fact.phrase.start).replace(fact.domain === "drug" ? STRENGTH : /^$/, "");
    return adjoins.test(gap) || (figure.value === undefined && fact.domain === "measurement" && tested.test(gap));
  };
  const areListed = (a: Named | undefined, b: Named | undefined) =>
    a?.domain === "measurement" && b?.domain === "measurement" && joins.test(text.slice(a.phrase.end, b.phrase.start));

  const figuresAfter = (index: number) =>
    figures.filter(({ start, end }) => start >= facts[index]!.end && end <= (facts[index + 1]?.start ?? text.length));
  const hasOwnFigure = (index: number) =>
    figuresAfter(index).some(
      ({ start }) =>
        /^[^,;]{0,14}$/.test(text.slice(facts[index]!.end, start)) &&
        !joins.test(text.slice(facts[index]!.end, start).trim()),
    );

  function figureAfter(index: number): Figure | undefined {
    const fact = facts[index]!;
    const [first, second] = figuresAfter(index).filter((figure) => {
      const gap = text.slice(fact.end, figure.start);
      const words = gap.match(/[a-z]{3,}/g)?.length ?? 0;
      const isApart = /[,;]/.test(gap) || joins.test(gap.trim());
      if (!suits(fact, figure) || words > MOST_WORDS_BETWEEN[fact.domain as "drug"] || barrier.test(gap)) return false;
      // In "shows 2+ protein" the figure is the next fact's.
      if (leads(figure, facts[index + 1]) && (isApart || (words > 0 && !hasOwnFigure(index + 1)))) return false;
      return fact.domain === "measurement" || figure.unit !== undefined || (words === 0 && !isApart);
    });
    if (!first) return undefined;
    const [before, between] = [text.slice(fact.end, first.start), text.slice(first.end, second?.start)];
    // "elevated at 120" is 120, and "from 9 to 11" is 11. But "positive" is not the score in the next column.
    if (first.value === undefined) {
      const isOutcome =
        between === " " && PACKS[language].grammarWords.testResult.has(text.slice(first.start, first.end));
      return second?.value !== undefined && !isOutcome && /^[a-z ,(]{1,14}$/.test(between) ? second : first;
    }
    if (!from.test(before) || ranging.test(before)) return first;
    if (second && to.test(between)) return second;
    const skipped = first.isRange && endsFrom.exec(text.slice(first.start, first.end))?.[0].length;
    return skipped
      ? { start: first.start + skipped, end: first.end, value: first.secondValue, unit: first.unit }
      : first;
  }

  /** "BUN and creatinine were 32 and 1.3", "AST/ALT 40/52". */
  function pairInOrder(listed: Named[], figure: Figure, end: number): boolean {
    let values = figures.filter(
      (other) => other.start >= figure.start && other.end <= end && other.value !== undefined,
    );
    const slash = text.indexOf("/", figure.start);
    if (listed.length === 2 && figure.secondValue !== undefined && !figure.isRange && slash > 0 && slash < figure.end) {
      values = [
        { start: figure.start, end: slash, value: figure.value },
        { start: slash + 1, end: figure.end, value: figure.secondValue, unit: figure.unit },
      ];
      if (text.slice(listed[0]!.phrase.end, listed[1]!.phrase.start).includes(",")) return false;
    }
    values = values.slice(0, listed.length);
    const inRow = values.slice(1).every(({ start }, n) => joins.test(text.slice(values[n]!.end, start)));
    if (values.length < listed.length || !inRow) return false;
    for (const [n, fact] of listed.entries()) pair(fact, values[n]!);
    return true;
  }

  for (const [index, fact] of facts.entries()) {
    if (fact.domain !== "measurement" && fact.domain !== "drug") continue;
    const before = figures.find((figure) => !taken.has(figure) && leads(figure, fact) && suits(fact, figure));
    const opens = before && (before.value === undefined || before.unit !== undefined || fact.domain === "measurement");
    const after = figureAfter(index);
    const figure = opens && (!after || leads(after, facts[index + 1])) && !isNumbering(text, before) ? before : after;
    if (!figure) {
      // "normal CBC and lipase"
      const shared = areListed(facts[index - 1], fact) ? pairs.get(facts[index - 1]!) : undefined;
      if (shared && shared.value === undefined && shared.end <= facts[index - 1]!.start) pair(fact, shared);
      continue;
    }
    pair(fact, figure);
    if (isOtherName(text, facts[index - 1], fact) && !pairs.has(facts[index - 1]!)) pair(facts[index - 1]!, figure);
    let first = index;
    while (figure !== before && areListed(facts[first - 1], facts[first]) && !pairs.has(facts[first - 1]!)) first--;
    const listed = facts.slice(first, index + 1);
    if (figure.value === undefined) for (const other of listed) pair(other, figure);
    else if (listed.length > 1) pairInOrder(listed, figure, facts[index + 1]?.start ?? text.length);
  }
  return pairs;
}

/** "Clopidogrel (Plavix) 75 mg" gives the dose of both. */
const isOtherName = (text: string, first: Named | undefined, { domain, phrase }: Named) =>
  domain === "drug" &&
  first?.domain === "drug" &&
  text.slice(first.phrase.end, phrase.start).trim() === "(" &&
  text[phrase.end] === ")";

/** The 2 that opens "2 Glucose". */
const isNumbering = (text: string, { start, end, value, unit }: Figure) =>
  start === 0 && value !== undefined && !unit && /^\d\d?$/.test(text.slice(start, end));
