import type { WordClusters } from "../../language/syntax/wordClusters.ts";
import { addScores, scoreClasses, type Weights } from "../../learning/weights.ts";
import { type Decision, DOC_TIME_LABELS, LINK_LABELS, NO_LINK, NOTE_DATE, type Problem } from "../decoding/problem.ts";
import { DOC_TIME_RELS } from "../timeline.ts";
import { BIGRAMS, linkDocTimeWeights, ngramWeights, TRIGRAMS } from "./features/globalFeatures.ts";
import type { NoteFeatures } from "./noteFeatures.ts";
import type { Settings } from "./settings.ts";

const AFTER = DOC_TIME_RELS.indexOf("AFTER");

/** λ, for one genre. */
export interface RelationWeights {
  docTimes: Weights;
  links: Weights;
}

export interface RelationModel {
  settings: Settings;
  /** In the order of GENRES; the paper's features have only the first. */
  genres: RelationWeights[];
  /** Those that its features were computed with. */
  clusters: WordClusters;
}

/** Scores every label of every decision: the events' DocTimeRels first, then the candidates. */
export function noteProblem(note: NoteFeatures, { genres, settings }: Omit<RelationModel, "clusters">): Problem {
  const { globalFeatures, linkBias, planBias = 0 } = settings;
  const { docTimes, links } = genres[note.genre]!;
  const scores = new Float64Array(LINK_LABELS.length);
  const copyOf = (labels: number) => {
    const copy: number[] = [];
    for (let label = 0; label < labels; label++) copy.push(scores[label]!);
    return copy;
  };
  const decisions: Decision[] = note.events.map(({ mention, features, genre }) => {
    scoreClasses(genres[genre]!.docTimes, features, scores);
    if (scores[AFTER] !== 0) scores[AFTER]! += planBias;
    return { source: mention, target: NOTE_DATE, scores: copyOf(DOC_TIME_LABELS) };
  });

  const { classes } = links;
  const ofEnds = new Float64Array(note.ends.length * classes);
  for (const [end, features] of note.ends.entries()) addScores(links, features, ofEnds, end * classes);
  for (const { source, target, features, sourceEnd, targetEnd } of note.candidates) {
    for (let label = 0; label < classes; label++) {
      scores[label] = ofEnds[sourceEnd * classes + label]! + ofEnds[targetEnd * classes + label]!;
    }
    addScores(links, features, scores);
    // A model that never saw a link, or a candidate of this kind, must not predict one.
    if (scores.some((score) => score !== 0)) scores[NO_LINK]! -= linkBias;
    decisions.push({ source, target, scores: copyOf(note.linkLabels) });
  }

  const [bigrams, trigrams] = [globalFeatures.includes("bigrams"), globalFeatures.includes("trigrams")];
  return {
    mentions: note.mentions,
    decisions,
    known: note.known,
    sequence:
      bigrams || trigrams
        ? {
            chains: note.chains,
            bigrams: ngramWeights(docTimes, BIGRAMS),
            trigrams: trigrams ? ngramWeights(docTimes, TRIGRAMS) : undefined,
          }
        : undefined,
    linkDocTimes: globalFeatures.includes("drtl") ? linkDocTimeWeights(links) : undefined,
  };
}
