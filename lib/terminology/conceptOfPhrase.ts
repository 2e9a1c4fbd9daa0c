import { withFields } from "../collections.ts";
import type { AnalysedText } from "../language/analysedText.ts";
import { amountAfter } from "./chooseSenses.ts";
import { bestFor, compose, type Part } from "./compose.ts";
import type { Domain } from "./domains.ts";
import {
  modifiersOf,
  partAt,
  type Scene,
  siteExamined,
  termBeside,
  termsWithin,
  wordsOfClause,
} from "./surroundings.ts";
import { type Concept, type FoundTerm, isA, sensesOf, type Terminology } from "./terminology.ts";
import { keyOfStems, stemsOf } from "./termKey.ts";
import { isOrdinaryWord } from "./words.ts";

/** An event: the indexes of its head token, and of the first and last tokens of its phrase. */
export interface EventPhrase {
  head: number;
  first: number;
  last: number;
  domain: Domain;
}

/** Urine and spinal fluid, under their own ids and those of the tests that sample them. */
const SPECIMENS: Record<string, string> = {
  "MESH:D014556": "MESH:D014556",
  "MESH:D016482": "MESH:D014556",
  "CS:urine-dipstick": "MESH:D014556",
  "MESH:D002555": "MESH:D002555",
  "MESH:D013129": "MESH:D002555",
};
const BLOOD_TESTS = ["MESH:D001774", "MESH:D006403"];

/** The found term that holds a token. */
export function termAt(terms: readonly FoundTerm[], token: number): FoundTerm | undefined {
  return termsWithin(terms, token, token)[0];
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
  const { domain } = event;
  const term = termAt(terms, event.head);
  const whole = term && bestFor(domain, term.concepts);
  // The head may lie in a term of another domain, as the drug does in "warfarin toxicity".
  const { first, last } = whole ? term : { first: event.head, last: event.head };
  const scene = { terminology, text, terms, phrase: event, first, last };
  const words = partAt(scene, first, last);
  const own = whole ?? bestFor(domain, meaningsOf(scene, words, domain));
  const head = withFields(words, { concept: own });
  const withParts = (parts: Part[]) => compose(terminology, head, parts, domain);

  const modifiers = modifiersOf(scene);
  const exact = withParts(modifiers);
  if (exact) return exact;
  const specimen = domain === "measurement" ? specimenBefore(scene) : undefined;
  const ofSpecimen = specimen && withParts([specimen]);
  if (ofSpecimen) return ofSpecimen;
  if (own?.domain !== domain) return termBeside(scene, domain) ?? withParts(wordsOfClause(scene)) ?? own;
  if (modifiers.some(({ concept }) => concept)) return impliesSite(terminology, own, head) ? undefined : own;
  const sited = domain === "condition" ? withParts(siteExamined(scene)) : undefined;
  return sited && isA(terminology, sited.id, own.id) ? sited : own;
}

/** A head is known to be a fact, so an abbreviation of its domain needs no capitals, unless it is an everyday word. */
function meaningsOf({ terminology, text, first }: Scene, { stems }: Part, domain: Domain): Concept[] {
  const isWord = isOrdinaryWord(terminology, text.language, text.tokens[first]!.text);
  return sensesOf(terminology, keyOfStems(stems)).flatMap(({ conceptId, source, languages, isAbbreviation }) => {
    const concept = terminology.concept(conceptId)!;
    const fits = languages.includes(text.language) && (!isAbbreviation || (concept.domain === domain && !isWord));
    return fits && source !== "literature" ? concept : [];
  });
}

/**
 * The specimen of a test: "CSF: protein 80, glucose 41" says nothing of the blood. Its list ends with a result of its own
 * ("UA negative"), or with a test that is only done on blood.
 */
function specimenBefore(scene: Scene): Part | undefined {
  const { terminology, text, terms, first } = scene;
  const before = termsWithin(terms, text.sentences[text.tokens[first]!.sentence]!.firstToken, first - 1);
  const at = before.findLastIndex(({ concept }) => concept.id in SPECIMENS);
  if (at < 0 || amountAfter(text, before[at]!.last)) return undefined;
  const concept = terminology.concept(SPECIMENS[before[at]!.concept.id]!)!;
  const specimen = { stems: stemsOf(concept.name), concept };
  const isBloodOnly = (term: FoundTerm) =>
    BLOOD_TESTS.some((test) => isA(terminology, term.concept.id, test)) &&
    !compose(terminology, partAt(scene, term.first, term.last, term.concept), [specimen], "measurement");
  return before.slice(at + 1).some(isBloodOnly) ? undefined : specimen;
}

/** A bare "effusion" is taken for a joint's, which is wrong where the note gives a site of its own. */
function impliesSite(terminology: Terminology, concept: Concept, { stems }: Part): boolean {
  const named = stemsOf(concept.name);
  const isSite = (stem: string) =>
    sensesOf(terminology, stem).some(({ conceptId }) => terminology.concept(conceptId)!.group === "anatomy");
  return stems.length === 1 && named.length === 2 && named[1] === stems[0] && isSite(named[0]!);
}
