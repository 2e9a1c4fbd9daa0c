import { firstWhere } from "../collections.ts";
import type { AnalysedText } from "../language/analysedText.ts";
import { PACKS, perLanguage } from "../language/languages.ts";
import { phraseList, unaccented } from "../language/packs/wordLists.ts";
import type { Part } from "./compose.ts";
import type { Domain } from "./domains.ts";
import { type Concept, type FoundTerm, isA, type Terminology } from "./terminology.ts";
import { stemsOf } from "./termKey.ts";
import { wordReader } from "./words.ts";

/** An event's head, with the note around it. */
export interface Scene {
  terminology: Terminology;
  text: AnalysedText;
  terms: readonly FoundTerm[];
  phrase: { first: number; last: number };
  /** The tokens of the term that holds the head, or of the head alone. */
  first: number;
  last: number;
}

const REACH = 7;
const OPENING = 3;
const BODY_REGIONS = "MESH:D001829";
const MODIFIER_TAGS = new Set(["ADJ", "NOUN", "PROPN", "X"]);
const GRAMMAR_TAGS = new Set(["ADP", "ADV", "AUX", "DET", "PRON"]);

/** The found terms that touch a range of tokens. */
export function termsWithin(terms: readonly FoundTerm[], first: number, last: number): FoundTerm[] {
  return terms.slice(
    firstWhere(terms, (term) => term.last >= first),
    firstWhere(terms, (term) => term.first > last),
  );
}

const siteIn = (term: FoundTerm | undefined) => term?.concepts.find(({ group }) => group === "anatomy");

const alternativesOf = perLanguage(({ termWords }) => {
  const alternatives = new Map<string, string[][]>();
  for (const words of phraseList(termWords.alternatives).map((set) => set.split(" ").map(stemsOf)))
    for (const word of words.map((stems) => stems.join(" ")))
      alternatives.set(word, [...(alternatives.get(word) ?? []), ...words]);
  return alternatives;
});

export function partAt({ terminology, text }: Scene, first: number, last: number, concept?: Concept): Part {
  const read = wordReader(terminology, text.language);
  const stems: string[] = [];
  for (let i = first; i <= last; i++) stems.push(...read(text.tokens[i]!.text).stems);
  return { stems, concept, alternatives: alternativesOf(text.language).get(stems.join(" ")) };
}

/** The words that are taken by going out from the head on both sides until `ends`, nearest first. A site is one part. */
function partsAround(scene: Scene, ends: (i: number, term: FoundTerm | undefined) => boolean): Part[] {
  const { tokens, language } = scene.text;
  const isNegating = (i: number) => PACKS[language].termWords.negatingPrefixes.has(unaccented(tokens[i]?.lower ?? ""));
  const found: { part: Part; distance: number }[] = [];
  for (const [start, step] of [
    [scene.first - 1, -1],
    [scene.last + 1, 1],
  ] as const)
    for (
      let i = start;
      Math.abs(i - start) < REACH && tokens[i]?.sentence === tokens[scene.first]!.sentence;
      i += step
    ) {
      const [touched] = termsWithin(scene.terms, i, i);
      const term = touched && (touched.last < scene.first || touched.first > scene.last) ? touched : undefined;
      if (ends(i, term)) break;
      const site = siteIn(term);
      const { first, last } = site ? term! : { first: i, last: i };
      const part = isNegating(first - 1) ? partAt(scene, first - 1, last) : partAt(scene, first, last, site);
      const isContent = site || !GRAMMAR_TAGS.has(tokens[i]!.tag) || tokens[i]!.text !== tokens[i]!.lower;
      if (part.stems.length > 0 && isContent && !isNegating(i)) found.push({ part, distance: Math.abs(i - start) });
      i = step > 0 ? last : first;
    }
  return found.sort((a, b) => a.distance - b.distance).map(({ part }) => part);
}

/** The words that may say which kind it is, up to a mark, a verb or another fact. */
export function modifiersOf(scene: Scene): Part[] {
  const { text, phrase } = scene;
  return partsAround(scene, (i, term) => {
    const { lower, tag, relation } = text.tokens[i]!;
    const isLink = i > scene.last && PACKS[text.language].termWords.siteLinks.has(unaccented(lower));
    if (isLink || (i >= phrase.first && i <= phrase.last) || siteIn(term)) return false;
    return Boolean(term?.concept.domain && term.isSure) || !(MODIFIER_TAGS.has(tag) || relation === "amod");
  });
}

/** The words near a head, whatever their grammar: "memory was severely impaired". */
export function wordsOfClause(scene: Scene): Part[] {
  return partsAround(scene, (i) => {
    const { tag, text } = scene.text.tokens[i]!;
    return tag === "CCONJ" || (tag === "PUNCT" && text !== ":");
  });
}

/** A head that names nothing may only carry the term that touches it: "thyroglobulin level", "URI symptoms". */
export function termBeside({ terms, text: { tokens }, first, last }: Scene, domain: Domain): Concept | undefined {
  // A stay is told by a verb and a place: "attended the emergency department".
  const isStay = domain === "visit";
  if (/\d/.test(tokens[first]!.text)) return undefined;
  return termsWithin(terms, first - 1, last + (isStay ? REACH : 1))
    .filter((term) => (term.isSure || isStay) && tokens[term.first]!.sentence === tokens[first]!.sentence)
    .flatMap(({ concepts }) => concepts)
    .find((concept) => concept.domain === domain);
}

/** The site that opens a sentence, or labels its line: "Abdomen soft, nontender", "NECK: Supple. No masses". */
export function siteExamined(scene: Scene): Part[] {
  const { text, tokens, sentences } = scene.text;
  const own = tokens[scene.first]!.sentence;
  for (let at = own; at >= 0 && own - at < REACH; at--) {
    const { firstToken, endToken, start } = sentences[at]!;
    const opening = tokens.slice(firstToken, Math.min(endToken, firstToken + OPENING + 1));
    const colon = opening.findIndex((token) => token.text === ":");
    const end = Math.min(scene.first, colon >= 0 ? firstToken + colon : endToken);
    const [site, ...others] =
      colon >= 0 || at === own ? termsWithin(scene.terms, firstToken, end - 1).filter(siteIn) : [];
    if (site && others.length === 0 && site.first < firstToken + OPENING) {
      // Only a region holds what follows a comma: in "Lungs clear, no edema", the edema is not of the lungs.
      const isApart = colon < 0 && tokens.slice(site.last, scene.first).some((token) => token.text === ",");
      const holds = !isApart || isA(scene.terminology, siteIn(site)!.id, BODY_REGIONS);
      return holds ? [partAt(scene, site.first, site.last, siteIn(site))] : [];
    }
    if (colon >= 0 || text.slice(sentences[at - 1]?.end, start).includes("\n")) break;
  }
  return [];
}
