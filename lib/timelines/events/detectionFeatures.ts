import type { Token } from "../../language/analysedText.ts";
import { clusterOf, coarseClusterOf, type WordClusters } from "../../language/syntax/wordClusters.ts";
import { lacksSmallLetters, prefixOf, shapeOf, suffixOf } from "../../language/text/wordShape.ts";
import { addFeature, type Features } from "../../learning/features.ts";
import { hashText, mix } from "../../learning/hash.ts";
import { isNominal, type Reading } from "./reading.ts";

/** Numbers for each token that the features of its neighbours read too. */
export interface DetectionContext {
  reading: Reading;
  tags: Int32Array;
  clusters: Int32Array;
  coarseClusters: Int32Array;
  shapes: Int32Array;
  /** The word that introduces each token's phrase: its preposition, else its determiner or auxiliary. */
  markers: Int32Array;
  /** The first object or complement of each token, or -1. */
  complements: Int32Array;
  topics: number[];
}

const CLOSED_TAGS = new Set(["PUNCT", "DET", "ADP", "PRON", "CCONJ", "SCONJ", "PART", "AUX", "NUM", "SYM"]);

/** An event starts with a letter, is more than that letter, and is no function word, unless it looks mistagged ("AS", "TA", a long word). */
export function isCandidate({ tag, text }: Token): boolean {
  return (CLOSED_TAGS.has(tag) ? /^\p{L}(?:[\p{L}\d-]{6}|[\p{Lu}\d])/u : /^\p{L}./u).test(text);
}

export function detectionContext(reading: Reading, wordClusters: WordClusters): DetectionContext {
  const { tokens, sentences, sections } = reading;
  const column = () => new Int32Array(tokens.length);
  const [tags, clusters, coarseClusters, shapes, markers] = [column(), column(), column(), column(), column()];
  const complements = column().fill(-1);
  for (const { firstToken, endToken } of sentences) {
    const ignoreCase = lacksSmallLetters(tokens, firstToken, endToken);
    for (let i = firstToken; i < endToken; i++) {
      const token = tokens[i]!;
      const { head, relation } = token;
      tags[i] = mix(hashText(token.tag === "PROPN" ? "NOUN" : token.tag), token.form.length);
      clusters[i] = clusterOf(wordClusters, token.hash);
      coarseClusters[i] = coarseClusterOf(wordClusters, token.hash);
      shapes[i] = shapeOf(token, ignoreCase);
      if (head < 0) continue;
      const introduces = relation === "det" || relation === "aux" || relation === "cop" || relation === "mark";
      if (relation === "case" || (introduces && markers[head] === 0)) markers[head] = token.hash;
      const completes = relation === "obj" || relation === "nmod" || relation === "xcomp" || relation === "ccomp";
      if (completes && i > head && complements[head]! < 0) complements[head] = i;
    }
  }
  const topics = sections.map(({ topic }) => hashText(topic));
  return { reading, tags, clusters, coarseClusters, shapes, markers, complements, topics };
}

export function detectionFeatures(context: DetectionContext, i: number, features: Features): void {
  const { reading, tags, clusters, coarseClusters, shapes, markers, complements, topics } = context;
  const { tokens, sentences, sections, terms, style } = reading;
  const token = tokens[i]!;
  const sentence = sentences[token.sentence]!;
  const at = (column: Int32Array | Uint8Array, j: number) =>
    j >= sentence.firstToken && j < sentence.endToken ? column[j]! : -1;
  const word = (j: number) => (j >= sentence.firstToken && j < sentence.endToken ? tokens[j]!.hash : 0);
  const { head, hash } = token;
  const [tag, term, cluster, complement] = [tags[i]!, terms[i]!, clusters[i]!, complements[i]!];
  const relation = hashText(token.relation);
  const stem = prefixOf(token, 5);
  const isHeading = token.end <= (sections[sentence.section]?.heading.end ?? 0) ? 1 : 0;
  const endsNounPhrase = i + 1 < sentence.endToken && isNominal(tokens[i + 1]!) ? 0 : 1;
  features.length = 0;

  addFeature(features, 1, style);
  addFeature(features, 2, hash);
  addFeature(features, 3, hash, style);
  addFeature(features, 4, stem);
  addFeature(features, 5, stem, tag);
  addFeature(features, 6, suffixOf(token, 2), tag);
  addFeature(features, 7, suffixOf(token, 3));
  addFeature(features, 8, suffixOf(token, 4));
  addFeature(features, 9, shapes[i], tag);
  addFeature(features, 10, cluster);
  addFeature(features, 11, cluster, style);
  addFeature(features, 12, coarseClusters[i], tag);
  addFeature(features, 13, term);
  addFeature(features, 14, term, tag, style);
  addFeature(features, 15, term, endsNounPhrase);

  addFeature(features, 20, word(i - 1));
  addFeature(features, 21, word(i + 1));
  addFeature(features, 22, word(i - 1), hash);
  addFeature(features, 23, hash, word(i + 1));
  addFeature(features, 24, tag, at(tags, i - 1));
  addFeature(features, 25, tag, at(tags, i + 1));
  addFeature(features, 26, tag, at(tags, i - 1), at(tags, i + 1));
  addFeature(features, 27, tag, at(tags, i + 1), at(tags, i + 2));
  addFeature(features, 28, term, at(terms, i + 1));
  addFeature(features, 29, term, at(terms, i - 1));
  addFeature(features, 30, at(clusters, i - 1));
  addFeature(features, 31, at(clusters, i + 1));
  addFeature(features, 32, coarseClusters[i], at(coarseClusters, i + 1));
  addFeature(features, 33, coarseClusters[i], at(coarseClusters, i - 1));
  addFeature(features, 34, word(i - 2), word(i - 1));
  addFeature(features, 35, tag, at(terms, i + 1), endsNounPhrase);

  addFeature(features, 40, relation, tag);
  addFeature(features, 41, relation, tag, style);
  addFeature(features, 42, relation, hash);
  addFeature(features, 43, relation, word(head));
  addFeature(features, 44, relation, term, at(terms, head));
  addFeature(features, 45, relation, at(clusters, head));
  addFeature(features, 46, markers[i], tag);
  addFeature(features, 47, markers[i], term, style);
  addFeature(features, 48, markers[i], relation, at(terms, head));
  addFeature(features, 49, tag, at(terms, complement), at(markers, complement));
  addFeature(features, 50, stem, at(tags, complement));
  addFeature(features, 51, isHeading, topics[sentence.section] ?? 0, endsNounPhrase);
  addFeature(
    features,
    52,
    isHeading,
    word(sentence.endToken - 1),
    Math.min(sentence.endToken - sentence.firstToken, 6),
  );
}
