import { addFeature, type Features } from "../../../learning/features.ts";
import { hashText, mix } from "../../../learning/hash.ts";
import { FORWARD_LABELS } from "../../decoding/problem.ts";
import { paperCandidates } from "../candidates.ts";
import { dependencyPath } from "../dependencyPath.ts";
import type { NoteView, Site } from "../noteView.ts";
import type { FeatureSet } from "./featureSet.ts";
import { PAPER } from "./templates.ts";

const WINDOWS = [3, 5];
const LONGEST_NGRAM = 3;
const [EVENT_ROLE, SOURCE_ROLE, TARGET_ROLE] = [0, 1, 2];

/** Table 1, with the paper's candidates. */
export function paperFeatures(view: NoteView): FeatureSet {
  const { sites, tag } = view;
  const { tokens, sentences } = view.analysed;
  const word = Int32Array.from(tokens, (token) => token.hash);
  const ofSpan = (column: Int32Array, { first, last }: Site) => column.subarray(first, last + 1).reduce(mix);

  function ofEntity(index: number, role: number, features: Features): void {
    const site = sites[index]!;
    addFeature(features, PAPER.words, role, ofSpan(word, site));
    addFeature(features, PAPER.tags, role, ofSpan(tag, site));
    for (const size of WINDOWS) {
      for (let step = 1; step <= size; step++) {
        [site.first - step, site.last + step].forEach((token, side) => {
          addFeature(features, PAPER.windowWord, role, size, side, word[token] ?? 0);
          addFeature(features, PAPER.windowTag, role, size, side, tag[token] ?? 0);
        });
      }
    }
    const { mention } = site;
    const attributes =
      mention.kind === "event"
        ? [mention.polarity, mention.modality, mention.degree, mention.eventType]
        : [mention.class];
    attributes.forEach((value, attribute) => {
      // Only some corpora have Degree and Type, so "N/A" must look the same as their absence.
      if (value && value !== "N/A") addFeature(features, PAPER.attribute, role, attribute, hashText(value));
    });
  }

  function closestVerb({ head, sentence }: Site): number {
    const { firstToken, endToken } = sentences[sentence]!;
    for (let step = 0; head - step >= firstToken || head + step < endToken; step++) {
      const verb = [head - step, head + step].find(
        (token) => tokens[token]?.sentence === sentence && tokens[token].form,
      );
      if (verb !== undefined) return verb;
    }
    return -1;
  }

  return {
    candidates: paperCandidates(view),
    linkLabels: FORWARD_LABELS,
    contextOf: (_, isTarget) => (isTarget ? TARGET_ROLE : SOURCE_ROLE),
    ofEnd: ofEntity,

    ofEvent(index, features) {
      ofEntity(index, EVENT_ROLE, features);
      const verb = tokens[closestVerb(sites[index]!)];
      addFeature(features, PAPER.verb, verb?.hash ?? 0);
      // The paper's Penn Treebank tags hold the tense, which universal tags leave to the form.
      addFeature(features, PAPER.verbTag, hashText(verb?.tag ?? ""), hashText(verb?.form ?? ""));
      [sites[index - 1], sites[index + 1]].forEach((neighbour, side) => {
        addFeature(features, PAPER.neighbourWords, side, neighbour ? ofSpan(word, neighbour) : 0);
        addFeature(features, PAPER.neighbourTags, side, neighbour ? ofSpan(tag, neighbour) : 0);
      });
    },

    ofPair({ source, target }, features) {
      const [left, right] = [sites[Math.min(source, target)]!, sites[Math.max(source, target)]!];
      for (let start = left.last + 1; start < right.first; start++) {
        let [words, tags] = [0, 0];
        for (let token = start; token < Math.min(start + LONGEST_NGRAM, right.first); token++) {
          [words, tags] = [mix(words, word[token]!), mix(tags, tag[token]!)];
          addFeature(features, PAPER.wordNgram, words);
          addFeature(features, PAPER.tagNgram, tags);
        }
      }
      addFeature(features, PAPER.path, dependencyPath(view, sites[source]!.head, sites[target]!.head)?.full ?? 0);
      addFeature(features, PAPER.order, Number(source < target));
    },
  };
}
