import { withFields } from "../../collections.ts";
import type { AnalysedText, Token } from "../../language/analysedText.ts";
import { clusterOf, coarseClusterOf, type WordClusters } from "../../language/syntax/wordClusters.ts";
import { roleOf } from "../../language/words/roleOf.ts";
import { hashText, mix } from "../../learning/hash.ts";
import type { AnalysedNote } from "../assertions/findReaches.ts";
import { findStops } from "../dating/ends/findStops.ts";
import type { Mention, Note } from "../timeline.ts";
import type { FoundTime } from "../times/foundTime.ts";
import { factOf, type SiteFact } from "./siteFact.ts";

/** What features read of each token, as hashes. Zero means none. */
export interface TokenColumns {
  /** With all numbers alike. */
  word: Int32Array;
  role: Int32Array;
  tag: Int32Array;
  relation: Int32Array;
  /** The preposition or conjunction that introduces it. */
  marker: Int32Array;
  /** Its form and its auxiliaries: "has been" and a gerund. */
  tense: Int32Array;
}

/** A mention, placed among the tokens. */
export interface Site extends SiteFact {
  mention: Mention;
  isTime: boolean;
  first: number;
  last: number;
  /** The token that the rest of the mention depends on. */
  head: number;
  /** The first of the conjuncts that `head` is among, since they share its place in the sentence. */
  conjunct: number;
  /** The head of its clause. */
  clause: number;
  sentence: number;
  /** An event's word, or a time's words. */
  word: number;
  cluster: number;
  coarseCluster: number;
  /** What kind of thing it names: its word's role, or else its kind of term or its part of speech; a time's sort. */
  kind: number;
  marker: number;
  /** An event's polarity and modality, or a time's class and where it lies from the note's date. */
  sort: number;
  /** Among the mentions of its kind in its sentence: how many come before it, and whether it is the last. */
  rank: number;
  isLast: boolean;
  /** The event nearest to the root of its sentence. */
  isMain: boolean;
}

export interface NoteView extends TokenColumns {
  analysed: AnalysedNote;
  sites: Site[];
  /** For each sentence, the first sentence on its line. */
  lineOf: number[];
  /** For each sentence, the hash of its section's topic. */
  topics: number[];
}

/** Parses of run-on text can be as deep as the sentence is long. */
export const DEEPEST = 12;
/** The sort of a date of birth, which says nothing of when anything else happened. */
export const BIRTH = hashText("birth");
const NUMBER = hashText("0");

export function viewNote(analysed: AnalysedNote, note: Note, mentions: Mention[], clusters: WordClusters): NoteView {
  const { tokens } = analysed;
  const columns = tokenColumns(analysed);
  const stopped = new Set(findStops(analysed, mentions).flatMap(({ events }) => events));
  let first = 0;
  const sites = mentions.map((mention, index): Site => {
    while (first < tokens.length - 1 && tokens[first]!.end <= mention.start) first++;
    const { sentence } = tokens[first]!;
    let last = first;
    while (tokens[last + 1]?.sentence === sentence && tokens[last + 1]!.start < mention.end) last++;
    const head = headOf(tokens, first, last);
    const conjunct = climb(tokens, head, (token) => tokens[token]!.relation !== "conj");
    const isTime = mention.kind === "time";
    const sort = isTime ? timeSort(mention, note) : mix(hashText(mention.polarity), hashText(mention.modality));
    const kind = isTime ? sort : columns.role[head] || analysed.kinds[head] || columns.tag[head]!;
    return {
      mention,
      isTime,
      first,
      last,
      head,
      conjunct,
      clause: climb(tokens, head, (token) => columns.tense[token] !== 0),
      sentence,
      word: isTime ? columns.word.subarray(first, last + 1).reduce(mix) : columns.word[head]!,
      cluster: clusterOf(clusters, tokens[head]!.hash),
      coarseCluster: coarseClusterOf(clusters, tokens[head]!.hash),
      kind,
      marker: columns.marker[head] || columns.marker[conjunct]!,
      sort,
      rank: 0,
      isLast: true,
      isMain: false,
      ...factOf(analysed, columns.word, { mention, first, head, kind }, stopped.has(index)),
    };
  });
  rankInSentences(sites, tokens);
  const topics = analysed.sentences.map(({ section }) => hashText(analysed.sections[section]?.topic ?? ""));
  return withFields(columns, { analysed, sites, lineOf: linesOf(analysed), topics });
}

/** The token or its nearest ancestor that passes the test, or else the highest within reach. */
export function climb(tokens: Token[], from: number, passes: (token: number) => boolean): number {
  let token = from;
  for (let step = 0; step < DEEPEST && !passes(token) && tokens[token]!.head >= 0; step++) token = tokens[token]!.head;
  return token;
}

/** Small counts as they are, and larger ones in ever wider bands. */
export function band(count: number): number {
  return count < 5 ? count : Math.floor(2 * Math.log2(count)) + 1;
}

function tokenColumns({ tokens, language }: AnalysedText): TokenColumns {
  const column = () => new Int32Array(tokens.length);
  const columns = {
    word: column(),
    role: column(),
    tag: column(),
    relation: column(),
    marker: column(),
    tense: column(),
  };
  tokens.forEach(({ text, hash, tag, form, head, relation }, token) => {
    columns.word[token] = text[0]! >= "0" && text[0]! <= "9" ? NUMBER : hash;
    columns.role[token] = roleOf(hash, language);
    columns.tag[token] = hashText(tag);
    columns.relation[token] = hashText(relation);
    if (tag === "VERB") columns.tense[token]! += hashText(form);
    if (head < 0) return;
    if (relation === "case" || relation === "mark") columns.marker[head] ||= hash;
    else if (relation === "aux" || relation === "cop") columns.tense[head]! += hash;
  });
  return columns;
}

function linesOf({ text, sentences }: AnalysedText): number[] {
  let line = 0;
  return sentences.map(({ start }, index) => {
    if (text.slice(sentences[index - 1]?.end ?? 0, start).includes("\n")) line = index;
    return line;
  });
}

function headOf(tokens: Token[], first: number, last: number): number {
  let head = last;
  for (let token = last; token >= first; token--) {
    const { head: above, relation } = tokens[token]!;
    if (above >= first && above <= last) continue;
    if (relation !== "punct" && relation !== "case" && relation !== "det") return token;
    head = token;
  }
  return head;
}

function timeSort({ class: timeClass, period, offset, measures, birth }: FoundTime, { createdAt }: Note): number {
  if (birth) return BIRTH;
  const side = (day: string | null | undefined) =>
    !day || !createdAt ? 0 : day < createdAt ? 1 : day > createdAt ? 3 : 2;
  return mix(
    hashText(timeClass),
    (offset ? 16 : measures === "soFar" ? 32 : 0) + 4 * side(period?.first) + side(period?.last),
  );
}

function rankInSentences(sites: Site[], tokens: Token[]): void {
  const previous: (Site | undefined)[] = [];
  let main: { site: Site; depth: number } | undefined;
  for (const site of sites) {
    const before = previous[Number(site.isTime)];
    if (before?.sentence === site.sentence) [site.rank, before.isLast] = [before.rank + 1, false];
    previous[Number(site.isTime)] = site;
    if (site.isTime) continue;

    let depth = 0;
    for (let token = site.head; depth < DEEPEST && tokens[token]!.head >= 0; token = tokens[token]!.head) depth++;
    if (site.rank > 0 && main!.depth <= depth) continue;
    if (site.rank > 0) main!.site.isMain = false;
    site.isMain = true;
    main = { site, depth };
  }
}
