import { addFeature, type Features } from "../../learning/features.ts";
import { hashText, mix } from "../../learning/hash.ts";
import { dependencyPath } from "./dependencyPath.ts";
import { band, climb, type NoteView, type Site } from "./noteView.ts";

const CONTEXT_WORDS = 12;
const NEAREST_MENTIONS = 8;

/** φdr: the event, the clauses above it, the times near it, and its place in the note. */
export function docTimeFeatures(view: NoteView): (site: number, features: Features) => void {
  const { sites, word, tag, relation, marker, tense, subject } = view;
  const { tokens, sentences, sections, text } = view.analysed;
  const rootOf = (token: number) => climb(tokens, token, () => false);
  const headings = sections.map(({ heading }) =>
    hashText(
      text
        .slice(heading.start, heading.end)
        .toLowerCase()
        .replace(/[\s:]+$/, ""),
    ),
  );
  const roots = sentences.map(({ firstToken }) => rootOf(firstToken));
  const lineOpeners: number[] = [];
  sentences.forEach(({ start, firstToken, endToken }, index) => {
    const opensLine = index === 0 || text.slice(sentences[index - 1]!.end, start).includes("\n");
    const first = tokens[firstToken]!.tag === "PUNCT" ? Math.min(firstToken + 1, endToken - 1) : firstToken;
    lineOpeners.push(opensLine ? mix(word[first]!, word[first + 1] ?? 0) : lineOpeners.at(-1)!);
  });

  return (index, features) => {
    const site = sites[index]!;
    const { head, conjunct, clause, mention } = site;
    const { firstToken, endToken, section } = sentences[site.sentence]!;
    const topic = hashText(sections[section]?.topic ?? "");
    const root = roots[site.sentence]!;
    const governor = tokens[conjunct]!.head;
    const outer =
      tokens[clause]!.head < 0 ? clause : climb(tokens, tokens[clause]!.head, (token) => tense[token] !== 0);
    const at = (column: Int32Array, token: number) => (token >= firstToken && token < endToken ? column[token]! : 0);
    const { lower } = tokens[head]!;
    let template = 100;
    const add = (a: number, b?: number, c?: number) => addFeature(features, template++, a, b, c);

    add(0);
    add(site.word);
    add(hashText(lower, Math.max(lower.length - 3, 0)));
    add(hashText(lower, 0, Math.min(lower.length, 5)));
    add(site.cluster);
    add(site.coarseCluster, topic);
    add(site.coarseCluster, tense[clause]!);
    add(site.word, tense[clause]!);
    add(site.word, topic);
    add(site.sort);
    add(site.sort, topic);
    add(site.sort, tense[clause]!);
    add(mention.kind === "event" ? hashText(mention.subject) : 0);
    add(tag[head]!, tense[head]!);
    add(tag[head]!, relation[conjunct]!, topic);
    add(topic);
    add(headings[section] ?? 0);
    add(lineOpeners[site.sentence]!);
    add(Math.floor((5 * site.sentence) / sentences.length), Number(sentences.length > 8));

    add(site.marker);
    add(site.marker, topic);
    add(site.marker, tense[clause]!);
    add(site.marker, at(word, governor));
    add(relation[conjunct]!, at(word, governor));
    add(relation[conjunct]!, tense[clause]!);
    add(at(word, governor));
    add(at(marker, governor), site.marker);
    add(tense[clause]!);
    add(tense[clause]!, topic);
    add(tense[clause]!, word[clause]!);
    add(hashText(tokens[clause]!.form), hashText(tokens[outer]!.form), Number(clause === head));
    add(word[clause]!, Number(clause === head));
    add(marker[clause]!, tense[clause]!);
    add(subject[clause]!, tense[clause]!);
    add(tense[outer]!, relation[clause]!);
    add(word[outer]!, relation[clause]!);
    add(tense[root]!, Number(root === clause));
    add(word[root]!);
    add(tense[roots[site.sentence - 1] ?? -1] ?? 0, tense[root]!);
    add(word[firstToken]!);
    add(at(word, head - 1));
    add(at(word, head + 1));
    add(at(word, head - 2), at(word, head - 1));
    add(at(word, head + 1), at(word, head + 2));
    add(at(word, head - 1), site.word);

    for (
      let token = Math.max(firstToken, head - CONTEXT_WORDS);
      token < Math.min(endToken, head + CONTEXT_WORDS);
      token++
    ) {
      if (token === head) continue;
      const { form, head: above } = tokens[token]!;
      if (above === head || above === clause) addFeature(features, 180, Number(above === head), word[token]!);
      if (token < head || token - head <= 4) addFeature(features, 181, Number(token < head), word[token]!);
      if (form) addFeature(features, 182, Number(token < head), hashText(form));
    }
    addNearestTime(view, index, features);
  };
}

function addNearestTime(view: NoteView, index: number, features: Features): void {
  const { sites, word } = view;
  const site = sites[index]!;
  let nearest: { time: Site; steps: number } | undefined;
  for (
    let other = Math.max(index - NEAREST_MENTIONS, 0);
    other < Math.min(index + NEAREST_MENTIONS, sites.length);
    other++
  ) {
    const time = sites[other]!;
    if (!time.isTime) continue;
    if (time.sentence === site.sentence - 1) addFeature(features, 190, time.sort);
    if (time.sentence !== site.sentence) continue;
    addFeature(features, 191, time.sort, Number(other < index));
    const path = dependencyPath(view, site.head, time.head);
    const steps = path ? path.up + path.down : 9;
    if (!nearest || steps < nearest.steps) nearest = { time, steps };
  }
  if (!nearest) return;
  const { time, steps } = nearest;
  addFeature(features, 192, time.sort);
  addFeature(features, 193, time.sort, band(steps));
  addFeature(features, 194, time.sort, word[time.first - 1] ?? 0);
  addFeature(features, 195, word[time.first - 1] ?? 0, Number(steps <= 2));
  addFeature(features, 196, time.word);
  addFeature(features, 197, time.sort, view.tense[site.clause]!);
  addFeature(features, 198, time.sort, band(Math.abs(time.head - site.head)), Number(time.head < site.head));
}
