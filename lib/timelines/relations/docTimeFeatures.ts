import type { Token } from "../../language/analysedText.ts";
import { addFeature, type Features } from "../../learning/features.ts";
import { hashText, mix } from "../../learning/hash.ts";
import { dependencyPath } from "./dependencyPath.ts";
import { band, climb, type NoteView, type Site } from "./noteView.ts";

const CONTEXT_WORDS = 12;
const NEAREST_MENTIONS = 8;

/** φdr: the event, the clauses above it, the times near it, and its place in the note. */
export function docTimeFeatures(view: NoteView): (site: number, features: Features) => void {
  const { sites, word, role, tag, relation, marker, tense, subject } = view;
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
  const lineOpeners = view.lineOf.map((line) => {
    const { firstToken } = sentences[line]!;
    const first = firstToken + Number(tokens[firstToken]!.tag === "PUNCT");
    return mix(word[first] ?? 0, word[first + 1] ?? 0);
  });
  const finiteForms = tokens.map(({ form }) => (isTensed(form) ? form : ""));
  for (const { form, head, relation } of tokens) {
    if ((relation === "aux" || relation === "cop") && head >= 0 && isTensed(form)) finiteForms[head] = form;
  }
  const pastVerbs = tokens.filter(({ form }) => form === "past").length;
  const noteTense = Math.floor(
    (4 * pastVerbs) / (pastVerbs + tokens.filter(({ form }) => form === "present").length + 2),
  );
  const repeats = new Map<number, number>();
  for (const site of sites) repeats.set(site.word, (repeats.get(site.word) ?? 0) + 1);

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
    let verb = head;
    while (verb >= firstToken && !(tense[verb] && tokens[verb]!.form !== "gerund")) verb--;
    const finite = finiteForms[clause] || finiteForms[outer] || finiteForms[root]!;
    const nearestVerbTense = at(tense, verb);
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

    add(site.kind);
    add(site.kind, topic);
    add(site.kind, site.sort);
    add(site.kind, tense[clause]!);
    add(site.kind, site.marker);
    add(site.kind, role[clause]!, topic);
    add(site.kind, at(role, governor), relation[conjunct]!);
    add(site.kind, role[clause]!, tense[clause]!);
    add(site.kind, role[outer]!, tense[outer]!);
    add(site.kind, noteTense);
    add(tense[clause]!, noteTense);
    add(site.kind, sites[index - 1]?.sentence === site.sentence ? sites[index - 1]!.kind : 0);
    add(site.kind, sites[index + 1]?.sentence === site.sentence ? sites[index + 1]!.kind : 0);
    add(site.kind, Math.min(repeats.get(site.word) ?? 0, 3));
    add(site.kind, nearestVerbTense, topic);
    add(nearestVerbTense);
    add(Math.min(sentences.length - site.sentence, 4), Number(sentences.length > 4));
    add(Math.min(sentences.length - site.sentence, 3), hashText(finite));
    add(hashText(finite), noteTense);
    add(hashText(finite), site.kind, noteTense);
    add(hashText(finite), site.sort, topic);
    add(Math.min(site.sentence, 2), site.kind);

    for (
      let token = Math.max(firstToken, head - CONTEXT_WORDS);
      token < Math.min(endToken, head + CONTEXT_WORDS);
      token++
    ) {
      if (token === head) continue;
      const { form, head: above } = tokens[token]!;
      if (above === head || above === clause) addFeature(features, 190, Number(above === head), word[token]!);
      if (token < head || token - head <= 4) addFeature(features, 191, Number(token < head), word[token]!);
      if (role[token])
        addFeature(features, 193, role[token]!, Number(token < head), Number(Math.abs(token - head) <= 3), site.kind);
      if (role[token])
        addFeature(features, 194, role[token]!, Number(token < head), Number(Math.abs(token - head) <= 3));
      if (form) addFeature(features, 192, Number(token < head), hashText(form));
    }
    addNearestTime(view, index, features);
  };
}

function isTensed(form: Token["form"]): boolean {
  return form !== "" && form !== "participle" && form !== "gerund" && form !== "infinitive";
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
    if (time.sentence === site.sentence - 1) addFeature(features, 180, time.sort);
    if (time.sentence !== site.sentence) continue;
    addFeature(features, 181, time.sort, Number(other < index));
    const path = dependencyPath(view, site.head, time.head);
    const steps = path ? path.up + path.down : 9;
    if (!nearest || steps < nearest.steps) nearest = { time, steps };
  }
  if (!nearest) return;
  const { time, steps } = nearest;
  addFeature(features, 182, time.sort);
  addFeature(features, 183, time.sort, band(steps));
  addFeature(features, 184, time.sort, word[time.first - 1] ?? 0);
  addFeature(features, 185, word[time.first - 1] ?? 0, Number(steps <= 2));
  addFeature(features, 189, time.sort, site.kind, view.role[time.first - 1] ?? 0);
  addFeature(features, 186, time.word);
  addFeature(features, 187, time.sort, view.tense[site.clause]!);
  addFeature(features, 188, time.sort, band(Math.abs(time.head - site.head)), Number(time.head < site.head));
}
