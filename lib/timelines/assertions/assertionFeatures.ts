import { CUE } from "../../language/packs/assertionCues.ts";
import { clusterOf, type WordClusters } from "../../language/syntax/wordClusters.ts";
import { prefixOf } from "../../language/text/wordShape.ts";
import { addCopies, addFeature, type Features } from "../../learning/features.ts";
import { hashText } from "../../learning/hash.ts";
import { hasCue, isNominal, kindAt, namesEvent, topicAt } from "../events/cuedNote.ts";
import { type EventInTurn, jointOf } from "../events/eventTokens.ts";
import type { AnalysedNote, Family } from "./findReaches.ts";
import { REACH } from "./reach.ts";
import { ASSERTION } from "./templates.ts";

/** For each assertion, the families of cues that propose its second, third… value. The first is the usual one. */
export const FAMILIES = {
  polarity: ["denied"],
  modality: ["hedged", "supposed"],
  subject: ["others"],
} satisfies Record<string, Family[]>;

export type Assertion = keyof typeof FAMILIES;

export const WORDS_BEFORE = 10;
export const WORDS_AFTER = 5;
const NEAR = 3;
const ANCESTORS = 3;
const ALL_FAMILIES = ["denied", "hedged", "supposed", "others", "planned"] as const;

/** The value that the rules propose, by its position. */
export function verdictOn({ reaches }: AnalysedNote, assertion: Assertion, event: number): number {
  return 1 + FAMILIES[assertion].findLastIndex((family) => reaches[family].reach[event]! >= REACH.LISTED);
}

/** What the rules say, and then the words alone, so that labels can teach a cue that no rule knows. */
export function assertionFeatures(
  note: AnalysedNote,
  assertion: Assertion,
  event: EventInTurn,
  clusters: WordClusters,
  features: Features,
): void {
  features.length = 0;
  addRuleFeatures(note, assertion, event.head, features);
  addContextFeatures(note, event, clusters, features);
  const { firstToken, endToken } = note.sentences[note.tokens[event.head]!.sentence]!;
  const [first, end] = [
    Math.max(firstToken, event.head - WORDS_BEFORE),
    Math.min(endToken, event.head + WORDS_AFTER + 1),
  ];
  for (let i = first; i < end; i++) if (i !== event.head) addWordFeatures(note, event.head, i, features);
  // Case reports are labelled by other conventions, which must not become the rule for notes.
  if (note.style) addCopies(features, ASSERTION.narrative);
}

function addRuleFeatures(note: AnalysedNote, assertion: Assertion, event: number, features: Features): void {
  const { tokens, reaches } = note;
  const token = tokens[event]!;
  const word = (i: number) => (tokens[i]?.sentence === token.sentence ? tokens[i].hash : 0);
  const [tag, relation, kind] = [hashText(token.tag), hashText(token.relation), hashText(kindAt(note, event))];
  const verdict = verdictOn(note, assertion, event);
  addFeature(features, ASSERTION.verdict, verdict);
  addFeature(features, ASSERTION.verdictOnFact, verdict, Number(namesEvent(note, event)));
  addFeature(features, ASSERTION.word, verdict, token.hash);
  addFeature(features, ASSERTION.kindAndTag, verdict, kind, tag);
  addFeature(features, ASSERTION.lastWord, verdict, word(event - 1));
  addFeature(features, ASSERTION.nextWord, verdict, word(event + 1));
  addFeature(features, ASSERTION.headWord, verdict, word(token.head), relation);
  addFeature(features, ASSERTION.topic, verdict, hashText(topicAt(note, event)));
  addFeature(features, ASSERTION.termSort, verdict, note.termSorts[event]);
  for (const [family, name] of FAMILIES[assertion].entries()) {
    const { reach, cue } = reaches[name];
    const [how, from] = [reach[event]! * 4 + family, cue[event]!];
    if (from < 0) continue;
    const cueWord = tokens[from]!.hash;
    const head = token.head < 0 ? REACH.NONE : reach[token.head];
    addFeature(features, ASSERTION.reach, how);
    addFeature(features, ASSERTION.cue, how, cueWord);
    addFeature(features, ASSERTION.cueAndTag, how, cueWord, tag);
    addFeature(features, ASSERTION.distance, how, Math.min(32 - Math.clz32(Math.abs(event - from)), 5));
    addFeature(features, ASSERTION.headReach, how, relation, head);
    addFeature(features, ASSERTION.reachAndKind, how, kind);
    addFeature(features, ASSERTION.cueAndNext, how, cueWord, tokens[from + 1]?.hash);
    addFeature(features, ASSERTION.reachAndHead, how, word(token.head));
    addFeature(features, ASSERTION.reachAndLast, how, word(event - 1));
    addFeature(features, ASSERTION.reachAndWord, how, token.hash);
    addFeature(features, ASSERTION.reachAndOpener, how, word(phraseOpener(note, event)));
  }
  for (const [family, name] of ALL_FAMILIES.entries()) {
    const reach = reaches[name].reach[event];
    if (reach) addFeature(features, ASSERTION.otherReach, verdict, family, reach);
  }
}

function addContextFeatures(note: AnalysedNote, event: EventInTurn, clusters: WordClusters, features: Features): void {
  const { tokens, sentences, labels, termSorts } = note;
  const { head, previous } = event;
  const token = tokens[head]!;
  const { firstToken, endToken } = sentences[token.sentence]!;
  const word = (i: number) => (i >= firstToken && i < endToken ? tokens[i]!.hash : 0);
  const kind = hashText(kindAt(note, head));
  const opener = phraseOpener(note, head);
  addFeature(features, ASSERTION.ownWord, token.hash);
  addFeature(features, ASSERTION.prefix, prefixOf(token, 3), hashText(token.tag));
  addFeature(features, ASSERTION.cluster, clusterOf(clusters, token.hash), hashText(note.language));
  addFeature(features, ASSERTION.lastTwoWords, word(head - 2), word(head - 1));
  addFeature(features, ASSERTION.nextTwoWords, word(head + 1), word(head + 2));
  addFeature(features, ASSERTION.opener, word(opener));
  addFeature(features, ASSERTION.openerAndBefore, word(opener - 1), word(opener));
  addFeature(features, ASSERTION.firstWord, head === firstToken ? 0 : word(firstToken));
  addFeature(features, ASSERTION.label, labels[token.sentence]);
  addFeature(features, ASSERTION.topicAndKind, hashText(topicAt(note, head)), kind);
  addFeature(features, ASSERTION.nextAndTermSort, word(head + 1), termSorts[head]);
  for (let above = token.head, step = 0; above >= 0 && step < ANCESTORS; above = tokens[above]!.head) {
    addFeature(features, ASSERTION.ancestor, tokens[above]!.hash);
    if (tokens[above]!.relation !== "conj") step++;
  }
  if (!previous) return;
  const joint = jointOf(note, previous.head, head);
  addFeature(features, ASSERTION.previous, previous.value, joint);
  addFeature(features, ASSERTION.previousAndKind, previous.value, joint, kind);
  const isApart = tokens[previous.head]!.sentence !== token.sentence;
  addFeature(
    features,
    ASSERTION.previousAndOpener,
    previous.value,
    Number(isApart),
    word(isApart ? firstToken : opener),
  );
}

/** The features that one word of its sentence gives an event. They also tell which word a learned cue was. */
export function addWordFeatures(note: AnalysedNote, event: number, i: number, features: Features): void {
  const { hash, tag } = note.tokens[i]!;
  if (tag === "NUM") return;
  let isCutOff = false;
  for (let between = Math.min(i, event) + 1; between < Math.max(i, event); between++) {
    isCutOff ||= hasCue(note, between, CUE.turn);
  }
  const side = Number(i < event) + 2 * Number(isCutOff);
  addFeature(features, ASSERTION.wordInReach, side, hash);
  if (Math.abs(event - i) <= NEAR) addFeature(features, ASSERTION.nearWord, side, hash);
  if (Math.abs(event - i) === 1) addFeature(features, ASSERTION.adjacentWord, side, hash);
}

/** The token before an event's noun phrase. */
function phraseOpener({ tokens }: AnalysedNote, event: number): number {
  let i = event - 1;
  const modifies = (token: (typeof tokens)[number]) => isNominal(token) || token.tag === "ADJ";
  while (tokens[i]?.sentence === tokens[event]!.sentence && event - i < WORDS_BEFORE && modifies(tokens[i]!)) i--;
  return i;
}
