import { InputError } from "../../errors.ts";
import { GENRES, genreOf } from "../../language/genre.ts";
import type { WordRole } from "../../language/packs/wordRoles.ts";
import type { WordClusters } from "../../language/syntax/wordClusters.ts";
import type { Features } from "../../learning/features.ts";
import { hashText } from "../../learning/hash.ts";
import { knownPoints } from "../decoding/knownPoints.ts";
import type { Chain, KnownPoint } from "../decoding/problem.ts";
import type { NoteWithMentions } from "../findMentions.ts";
import type { Note } from "../timeline.ts";
import { END_CONTEXTS } from "./features/featureSet.ts";
import { paperFeatures } from "./features/paperFeatures.ts";
import { wideFeatures } from "./features/wideFeatures.ts";
import { type NoteView, viewNote } from "./noteView.ts";
import type { Settings } from "./settings.ts";

/** A megabyte of clinical prose has about 130,000. */
const MOST_CANDIDATES = 300_000;
/** A row that touches a chain brings all of it into the ILP. */
const LONGEST_CHAIN = 50;
const USUAL_FEATURES = 130;
const ORDER = hashText("order" satisfies WordRole);

export interface EventFeatures {
  mention: number;
  features: Features;
  /** Case reports have too few plans to learn from, so a sentence that looks ahead is read as a note of care. */
  genre: number;
}

export interface CandidateFeatures {
  source: number;
  target: number;
  features: Features;
  /** Indexes in the note's `ends`. */
  sourceEnd: number;
  targetEnd: number;
}

/** All that scoring needs of a note: X, in the paper. */
export interface NoteFeatures {
  /** Index in GENRES. */
  genre: number;
  mentions: number;
  events: EventFeatures[];
  candidates: CandidateFeatures[];
  ends: Features[];
  linkLabels: number;
  chains: Chain[];
  known: KnownPoint[];
}

export function noteFeatures(
  { note, analysed, mentions }: NoteWithMentions,
  { clusters, settings }: { clusters: WordClusters; settings: Pick<Settings, "features"> },
): NoteFeatures {
  const isPaper = settings.features === "paper";
  // A label can lie on white space, in a note that has nothing else.
  const view = viewNote(analysed, note, analysed.tokens.length > 0 ? mentions : [], clusters);
  const featureSet = isPaper ? paperFeatures(view) : wideFeatures(view);
  if (featureSet.candidates.length > MOST_CANDIDATES) {
    const limit = MOST_CANDIDATES.toLocaleString("en");
    throw new InputError(`The note has more than ${limit} pairs of mentions that could be linked: split it`);
  }

  // Every list is a view of one array, since allocating each would take longer than scoring it.
  const scratch = { ids: new Int32Array(USUAL_FEATURES * (mentions.length + featureSet.candidates.length)), length: 0 };
  let start = 0;
  const taken = (): Features => {
    const ids = scratch.ids.subarray(start, scratch.length);
    start = scratch.length;
    return { ids, length: ids.length };
  };
  const genre = isPaper ? 0 : GENRES.indexOf(genreOf(analysed));
  const ahead = sentencesLookingAhead(view, note);
  const events = view.sites.flatMap(({ isTime, sentence }, mention) => {
    if (isTime) return [];
    featureSet.ofEvent(mention, scratch);
    return [{ mention, features: taken(), genre: ahead.has(sentence) ? GENRES.indexOf("care") : genre }];
  });

  const ends: Features[] = [];
  const endIndexes = new Int32Array(mentions.length * END_CONTEXTS).fill(-1);
  const endOf = (site: number, context: number) => {
    if (endIndexes[site * END_CONTEXTS + context]! < 0) {
      featureSet.ofEnd(site, context, scratch);
      endIndexes[site * END_CONTEXTS + context] = ends.push(taken()) - 1;
    }
    return endIndexes[site * END_CONTEXTS + context]!;
  };
  const candidates = featureSet.candidates.map((candidate) => {
    const { source, target } = candidate;
    const sourceEnd = endOf(source, featureSet.contextOf(candidate, false));
    const targetEnd = endOf(target, featureSet.contextOf(candidate, true));
    featureSet.ofPair(candidate, scratch);
    return { source, target, features: taken(), sourceEnd, targetEnd };
  });

  return {
    genre,
    mentions: mentions.length,
    events,
    candidates,
    ends,
    linkLabels: featureSet.linkLabels,
    chains: chainsOf(view, events),
    known: knownPoints(note, mentions),
  };
}

/** Those with a verb in the future, "is planned" and the like, or no past tense and a date after the note's. */
function sentencesLookingAhead({ analysed: { tokens }, sites, role }: NoteView, { createdAt }: Note): Set<number> {
  const ahead = new Set<number>();
  const inPast = new Set<number>();
  tokens.forEach(({ form, tag, sentence }, token) => {
    const isPlanned = tag === "AUX" && form === "present" && role[token + 1] === ORDER;
    if (form === "future" || isPlanned) ahead.add(sentence);
    if (form === "past") inPast.add(sentence);
  });
  for (const { mention, sentence } of sites) {
    const first = mention.kind === "time" ? mention.period?.first : undefined;
    if (first && createdAt && first > createdAt && !inPast.has(sentence)) ahead.add(sentence);
  }
  return ahead;
}

/** As in the paper's code, n-grams stop at paragraphs. */
function chainsOf({ sites, analysed }: NoteView, events: EventFeatures[]): Chain[] {
  const paragraphOf = (event: number) => analysed.sentences[sites[events[event]!.mention]!.sentence]!.paragraph;
  const chains: Chain[] = [];
  for (let event = 0; event < events.length; event++) {
    const chain = chains.at(-1);
    if (chain && paragraphOf(chain.start) === paragraphOf(event) && event - chain.start < LONGEST_CHAIN) chain.end++;
    else chains.push({ start: event, end: event + 1 });
  }
  return chains;
}
