import { clusterOf, coarseClusterOf, type WordClusters } from "../../language/syntax/wordClusters.ts";
import { lacksSmallLetters, prefixOf, shapeOf, suffixOf } from "../../language/text/wordShape.ts";
import { addCopies, addFeature, type Features } from "../../learning/features.ts";
import { hashText, mix } from "../../learning/hash.ts";
import { type CuedNote, isNominal } from "./cuedNote.ts";
import { classesOf } from "./knownTerms.ts";
import { DETECTION } from "./templates.ts";

/** Numbers for each token that the features of its neighbours read too. */
export interface DetectionContext {
  note: CuedNote;
  /** The tag with the length of the verb form's name, which is all that released weights know of the form. */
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
export function isCandidate({ tokens, termAt }: CuedNote, i: number): boolean {
  const { tag, text } = tokens[i]!;
  if (termAt[i]?.first === i && termAt[i].last === i && !/^(?:DET|PRON|CCONJ|AUX)$/.test(tag)) return true;
  return (CLOSED_TAGS.has(tag) ? /^\p{L}(?:[\p{L}\d-]{6}|[\p{Lu}\d])/u : /^\p{L}./u).test(text);
}

export function detectionContext(note: CuedNote, wordClusters: WordClusters): DetectionContext {
  const { tokens, sentences, sections } = note;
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
  return { note, tags, clusters, coarseClusters, shapes, markers, complements, topics };
}

/** `previous` is the head of the last event before this token, or -1. */
export function detectionFeatures(context: DetectionContext, i: number, previous: number, features: Features): void {
  const { note, tags, clusters, coarseClusters, shapes, markers, complements, topics } = context;
  const { tokens, sentences, sections, kinds, style } = note;
  const token = tokens[i]!;
  const sentence = sentences[token.sentence]!;
  const at = (column: Int32Array | Uint8Array, j: number) =>
    j >= sentence.firstToken && j < sentence.endToken ? column[j]! : -1;
  const word = (j: number) => (j >= sentence.firstToken && j < sentence.endToken ? tokens[j]!.hash : 0);
  const { head, hash } = token;
  const [tag, kind, cluster, complement] = [tags[i]!, kinds[i]!, clusters[i]!, complements[i]!];
  const relation = hashText(token.relation);
  const stem = prefixOf(token, 5);
  const isHeading = token.end <= (sections[sentence.section]?.heading.end ?? 0) ? 1 : 0;
  const endsNounPhrase = i + 1 < sentence.endToken && isNominal(tokens[i + 1]!) ? 0 : 1;
  features.length = 0;

  addFeature(features, DETECTION.style, style);
  addFeature(features, DETECTION.word, hash);
  addFeature(features, DETECTION.wordAndStyle, hash, style);
  addFeature(features, DETECTION.stem, stem);
  addFeature(features, DETECTION.stemAndTag, stem, tag);
  addFeature(features, DETECTION.suffix2AndTag, suffixOf(token, 2), tag);
  addFeature(features, DETECTION.suffix3, suffixOf(token, 3));
  addFeature(features, DETECTION.suffix4, suffixOf(token, 4));
  addFeature(features, DETECTION.shapeAndTag, shapes[i], tag);
  addFeature(features, DETECTION.cluster, cluster);
  addFeature(features, DETECTION.clusterAndStyle, cluster, style);
  addFeature(features, DETECTION.coarseAndTag, coarseClusters[i], tag);
  addFeature(features, DETECTION.kind, kind);
  addFeature(features, DETECTION.kindTagAndStyle, kind, tag, style);
  addFeature(features, DETECTION.kindAndPhraseEnd, kind, endsNounPhrase);

  addFeature(features, DETECTION.lastWord, word(i - 1));
  addFeature(features, DETECTION.nextWord, word(i + 1));
  addFeature(features, DETECTION.wordAndLast, word(i - 1), hash);
  addFeature(features, DETECTION.wordAndNext, hash, word(i + 1));
  addFeature(features, DETECTION.tagAndLast, tag, at(tags, i - 1));
  addFeature(features, DETECTION.tagAndNext, tag, at(tags, i + 1));
  addFeature(features, DETECTION.tagsAround, tag, at(tags, i - 1), at(tags, i + 1));
  addFeature(features, DETECTION.tagAndNextTwo, tag, at(tags, i + 1), at(tags, i + 2));
  addFeature(features, DETECTION.kindAndNext, kind, at(kinds, i + 1));
  addFeature(features, DETECTION.kindAndLast, kind, at(kinds, i - 1));
  addFeature(features, DETECTION.lastCluster, at(clusters, i - 1));
  addFeature(features, DETECTION.nextCluster, at(clusters, i + 1));
  addFeature(features, DETECTION.coarseAndNext, coarseClusters[i], at(coarseClusters, i + 1));
  addFeature(features, DETECTION.coarseAndLast, coarseClusters[i], at(coarseClusters, i - 1));
  addFeature(features, DETECTION.lastTwoWords, word(i - 2), word(i - 1));
  addFeature(features, DETECTION.tagAndNextKind, tag, at(kinds, i + 1), endsNounPhrase);

  addFeature(features, DETECTION.relationAndTag, relation, tag);
  addFeature(features, DETECTION.relationTagAndStyle, relation, tag, style);
  addFeature(features, DETECTION.relationAndWord, relation, hash);
  addFeature(features, DETECTION.headWord, relation, word(head));
  addFeature(features, DETECTION.kindAndHeadKind, relation, kind, at(kinds, head));
  addFeature(features, DETECTION.headCluster, relation, at(clusters, head));
  addFeature(features, DETECTION.markerAndTag, markers[i], tag);
  addFeature(features, DETECTION.markerAndKind, markers[i], kind, style);
  addFeature(features, DETECTION.markerAndHeadKind, markers[i], relation, at(kinds, head));
  addFeature(features, DETECTION.complementKind, tag, at(kinds, complement), at(markers, complement));
  addFeature(features, DETECTION.stemAndComplement, stem, at(tags, complement));
  addFeature(features, DETECTION.headingAndTopic, isHeading, topics[sentence.section] ?? 0, endsNounPhrase);
  addFeature(
    features,
    DETECTION.sentenceShape,
    isHeading,
    word(sentence.endToken - 1),
    Math.min(sentence.endToken - sentence.firstToken, 6),
  );

  const add = (template: number, a: number, b?: number, c?: number) => addFeature(features, template, a, b, c);
  const { termAt, termSorts, labels, terminology } = note;
  const [term, sort, topic] = [termAt[i], termSorts[i]!, topics[sentence.section] ?? 0];
  const form = hashText(token.form);
  if (token.form) {
    add(DETECTION.form, form, relation);
    add(DETECTION.formAndKind, form, kind, topic);
    add(DETECTION.formAndStem, form, stem);
  }
  add(DETECTION.termSort, sort, endsNounPhrase);
  add(DETECTION.termSortAndTag, sort, tag, relation);
  add(DETECTION.termSortAndNext, sort, at(termSorts, i + 1), at(kinds, i + 1));
  add(DETECTION.termSortAndLast, sort, at(termSorts, i - 1));
  add(DETECTION.termSortAndNextWord, sort, word(i + 1));
  add(DETECTION.termSortAndHead, sort, relation, at(termSorts, head));
  add(DETECTION.termSortAndTopic, sort, topic, isHeading);
  add(DETECTION.wordAndTermSort, hash, sort);
  add(DETECTION.complementSort, stem, at(termSorts, complement) >> 3);
  if (term) {
    add(DETECTION.concept, hashText(term.concept.id), sort);
    for (const broader of classesOf(terminology, term.concept)) add(DETECTION.conceptClass, broader, sort);
  }
  add(DETECTION.wordAndTopic, hash, topic);
  add(DETECTION.tagAndTopic, tag, topic, kind);
  add(DETECTION.tagAndLabel, tag, labels[token.sentence]!);
  add(DETECTION.wordAndNextTag, hash, at(tags, i + 1));
  add(DETECTION.wordAndLastTag, hash, at(tags, i - 1));
  add(DETECTION.wordAndHeadWord, hash, word(head));
  add(DETECTION.wordAndMarker, hash, markers[i]!);
  add(DETECTION.nextTwoWords, word(i + 1), word(i + 2));
  add(DETECTION.wordsAround, word(i - 1), word(i + 1));
  add(DETECTION.secondNextCluster, tag, at(clusters, i + 2));
  add(DETECTION.secondLastCluster, tag, at(clusters, i - 2));
  add(DETECTION.clusterAndNextWord, coarseClusters[i]!, word(i + 1));
  add(DETECTION.clusterAndLastWord, coarseClusters[i]!, word(i - 1));
  add(DETECTION.nextShape, sort || kind, at(shapes, i + 1), at(shapes, i + 2));

  const gap = previous < sentence.firstToken ? 0 : Math.min(i - previous, 5);
  add(DETECTION.gap, gap, tag, gap > 1 ? word(i - 1) : 0);
  add(DETECTION.gapAndWord, Math.min(gap, 3), hash);
  add(DETECTION.gapAndTermSort, gap, sort, Number(term !== undefined && previous >= term.first));
  if (gap > 0)
    add(DETECTION.previousAndHead, Number(previous === head), Number(tokens[previous]!.head === i), relation);
  if (style) addCopies(features, DETECTION.narrative);
}
