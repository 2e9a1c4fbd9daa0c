import { firstWhere } from "../collections.ts";
import type { AnalysedText } from "../language/analysedText.ts";
import { PACKS } from "../language/languages.ts";
import { unaccented } from "../language/packs/wordLists.ts";
import { bestFor, compose, type Part } from "./compose.ts";
import type { Domain } from "./domains.ts";
import type { FoundTerm } from "./findTerms.ts";
import { type Concept, sensesOf, type Terminology } from "./terminology.ts";
import { keyOfStems } from "./termKey.ts";
import { wordReader } from "./words.ts";

/** An event: the indexes of its head token, and of the first and last tokens of its phrase. */
export interface EventPhrase {
  head: number;
  first: number;
  last: number;
  domain: Domain;
}

const REACH = 7;
const MODIFIER_TAGS = new Set(["ADJ", "NOUN", "PROPN", "X"]);

/** The found term that holds a token. */
export function termAt(terms: readonly FoundTerm[], token: number): FoundTerm | undefined {
  const term = terms[firstWhere(terms, ({ last }) => last >= token)];
  return term && term.first <= token ? term : undefined;
}

/**
 * The most exact concept that is true of an event: that of its head with the site or kind around it, else that of the
 * head alone. `terms` are the text's, from `findTerms`.
 */
export function conceptOfPhrase(
  terminology: Terminology,
  text: AnalysedText,
  terms: readonly FoundTerm[],
  event: EventPhrase,
): Concept | undefined {
  const { tokens, language } = text;
  const { siteLinks, negatingPrefixes } = PACKS[language].termWords;
  const read = wordReader(terminology, language);
  const wordAt = (i: number) => unaccented(tokens[i]?.lower ?? "");
  const stemsIn = (first: number, last: number) =>
    tokens.slice(first, last + 1).flatMap(({ lower }) => read(lower).stems);
  const meaningsOf = (stems: string[]) =>
    sensesOf(terminology, keyOfStems(stems))
      .filter((sense) => !sense.isAbbreviation && sense.source !== "literature" && sense.languages.includes(language))
      .map(({ conceptId }) => terminology.concept(conceptId)!);

  const term = termAt(terms, event.head);
  const whole = term && bestFor(event.domain, term.concepts);
  // The head may lie in a term of another domain, as the drug does in "warfarin toxicity".
  const { first, last } = whole ? term : { first: event.head, last: event.head };
  const stems = stemsIn(first, last);
  const head = { stems, concept: whole ?? bestFor(event.domain, meaningsOf(stems)) };

  /** The words on one side that may say which kind it is, up to a mark, a verb or another fact. */
  function modifiersFrom(start: number, step: 1 | -1): (Part & { distance: number })[] {
    const parts = [];
    for (let i = start; Math.abs(i - start) < REACH && tokens[i]?.sentence === tokens[first]!.sentence; i += step) {
      const inPhrase = i >= event.first && i <= event.last;
      if (siteLinks.has(wordAt(i)) && (step > 0 || inPhrase)) continue;
      const other = termAt(terms, i);
      const site = other?.concepts.find(({ group }) => group === "anatomy");
      if (!inPhrase && !site && (other?.concept.domain || !MODIFIER_TAGS.has(tokens[i]!.tag))) break;
      const span = site && other !== term ? other! : { first: i, last: i };
      const isNegated = negatingPrefixes.has(wordAt(span.first - 1));
      const words = stemsIn(span.first - Number(isNegated), span.last);
      const distance = Math.abs(i - start);
      if (words.length > 0 && !negatingPrefixes.has(wordAt(i)))
        parts.push({ stems: words, concept: isNegated ? undefined : site, distance });
      i = step > 0 ? span.last : span.first;
    }
    return parts;
  }

  const modifiers = [...modifiersFrom(first - 1, -1), ...modifiersFrom(last + 1, 1)];
  return compose(
    terminology,
    head,
    modifiers.sort((a, b) => a.distance - b.distance),
    event.domain,
  );
}
