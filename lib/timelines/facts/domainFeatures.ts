import { clusterOf, coarseClusterOf, type WordClusters } from "../../language/syntax/wordClusters.ts";
import { prefixOf, shapeOf, suffixOf } from "../../language/text/wordShape.ts";
import { addFeature, type Features } from "../../learning/features.ts";
import { hashText } from "../../learning/hash.ts";
import { DOMAINS } from "../../terminology/domains.ts";
import { GROUPS } from "../../terminology/terminology.ts";
import type { AnalysedNote } from "../assertions/findReaches.ts";
import { REACH } from "../assertions/reach.ts";
import { isWord, topicAt } from "../events/cuedNote.ts";
import { type EventInTurn, jointOf } from "../events/eventTokens.ts";
import { classesOf } from "../events/knownTerms.ts";
import { DOMAIN } from "./templates.ts";

const WINDOW = 4;
const RESULT_REACH = 4;

/** The domain that an event's term has, unless a cue makes it an allergen, by its position after "no fact". */
function domainVerdict({ termAt, reaches }: AnalysedNote, event: number): number {
  const term = termAt[event];
  const isSubstance = term?.concept.group === "drug" || term?.concept.group === "substance";
  if (isSubstance && reaches.allergen.reach[event]! >= REACH.LISTED) return 1 + DOMAINS.indexOf("allergy");
  return term?.isSure && term.concept.domain ? 1 + DOMAINS.indexOf(term.concept.domain) : 0;
}

/** What an event's word and term are, and what its neighbours make of it: a result, a dose, an allergy. */
export function domainFeatures(
  note: AnalysedNote,
  event: EventInTurn,
  clusters: WordClusters,
  features: Features,
): void {
  const { tokens, sentences, kinds, termAt, termSorts, labels, reaches, terminology } = note;
  const { head, previous } = event;
  const token = tokens[head]!;
  const { firstToken, endToken } = sentences[token.sentence]!;
  const isInside = (i: number) => i >= firstToken && i < endToken;
  const word = (i: number) => (!isInside(i) ? 0 : /^\d/.test(tokens[i]!.text) ? 1 : tokens[i]!.hash);
  const sortAt = (i: number) => (isInside(i) ? termSorts[i]! || 128 + kinds[i]! : -1);
  const term = termAt[head];
  const [before, after] = [(term?.first ?? head) - 1, (term?.last ?? head) + 1];
  const [verdict, sort, tag] = [domainVerdict(note, head), sortAt(head), hashText(token.tag)];
  const [topic, language] = [hashText(topicAt(note, head)), hashText(note.language)];
  const result = resultAfter(note, after, endToken);
  const allergen = reaches.allergen.reach[head]!;
  const isDenied = Number(reaches.denied.reach[head]! >= REACH.LISTED);
  features.length = 0;
  const add = (template: number, a: number, b?: number, c?: number) => addFeature(features, template, a, b, c);

  add(DOMAIN.verdict, verdict);
  add(DOMAIN.word, token.hash);
  add(DOMAIN.wordAndVerdict, token.hash, verdict);
  add(DOMAIN.stem, prefixOf(token, 5));
  add(DOMAIN.suffix3, suffixOf(token, 3));
  add(DOMAIN.suffix5, suffixOf(token, 5));
  add(DOMAIN.shape, shapeOf(token, false), verdict);
  add(DOMAIN.cluster, clusterOf(clusters, token.hash), language);
  add(DOMAIN.coarseCluster, coarseClusterOf(clusters, token.hash), language, verdict);
  add(DOMAIN.kind, kinds[head]!, verdict);
  add(DOMAIN.termSort, termSorts[head]!);
  add(DOMAIN.sortAndTag, sort, tag, hashText(token.form));
  if (term) {
    add(DOMAIN.concept, hashText(term.concept.id));
    for (const { group } of term.concepts) add(DOMAIN.possibleGroup, GROUPS.indexOf(group), result);
    for (const broader of classesOf(terminology, term.concept)) add(DOMAIN.conceptClass, broader);
  }

  add(DOMAIN.lastWord, word(before));
  add(DOMAIN.nextWord, word(after));
  add(DOMAIN.wordAndLast, token.hash, word(head - 1));
  add(DOMAIN.wordAndNext, token.hash, word(head + 1));
  add(DOMAIN.lastSort, sortAt(before), verdict);
  add(DOMAIN.nextSort, sortAt(after), verdict);
  add(DOMAIN.wordAndLastSort, token.hash, sortAt(head - 1));
  add(DOMAIN.complementSort, word(after), sortAt(after + 1), verdict);
  add(DOMAIN.nextTwoWords, word(after), word(after + 1));
  add(DOMAIN.governor, hashText(token.relation), word(token.head));
  add(DOMAIN.result, result);
  add(DOMAIN.resultAndSort, result, sort);
  add(DOMAIN.resultAndVerdict, result, verdict);
  add(DOMAIN.resultAndLastWord, result, word(before));
  add(DOMAIN.resultAndWord, result, token.hash);
  add(DOMAIN.denied, isDenied, sort);
  add(DOMAIN.deniedWord, isDenied, token.hash);
  add(DOMAIN.allergen, allergen);
  add(DOMAIN.allergenAndSort, allergen, sort);
  add(DOMAIN.topic, topic, tag);
  add(DOMAIN.topicAndSort, topic, sort);
  add(DOMAIN.topicAndWord, topic, token.hash);
  add(DOMAIN.label, labels[token.sentence]!, verdict);
  for (let i = Math.max(firstToken, before - WINDOW + 1); i < Math.min(endToken, after + WINDOW); i++) {
    if (i !== head) add(DOMAIN.nearWord, Number(i < head), word(i));
  }
  if (!previous) return;
  add(DOMAIN.previous, previous.value, jointOf(note, previous.head, head));
  add(DOMAIN.previousAndSort, previous.value, jointOf(note, previous.head, head), sort);
}

/** Whether a figure (1, or 2 after a few words) or a word such as "negative" (3) comes next. */
function resultAfter(note: AnalysedNote, first: number, end: number): number {
  for (let i = first; i < Math.min(end, first + RESULT_REACH); i++) {
    const { text } = note.tokens[i]!;
    if (/^\d/.test(text)) return i === first ? 1 : 2;
    if (isWord(note, i, "testResult")) return 3;
    if (text === "," || note.termAt[i]?.concept.domain) break;
  }
  return 0;
}
