import type { Token } from "../../language/analysedText.ts";
import { addFeature, type Features } from "../../learning/features.ts";
import { hashText } from "../../learning/hash.ts";
import type { Candidate } from "./candidates.ts";
import { dependencyPath } from "./dependencyPath.ts";
import { band, climb, type NoteView, type Site } from "./noteView.ts";

const WORDS_BEFORE = 12;
const WORDS_AFTER = 4;
const NEAREST_MENTIONS = 8;

/** φdr: the event, the clauses above it, the times near it, and its place in the note. */
export function docTimeFeatures(view: NoteView, candidates: Candidate[]): (site: number, features: Features) => void {
  const { sites, word, role, tag, relation, marker, tense, topics } = view;
  const { tokens, sentences } = view.analysed;
  const { headings, roots, finiteForms, noteTense, repeats } = wholeNote(view);
  const datedBy = new Int32Array(sites.length);
  for (const { source, target, underOpener } of candidates) {
    if (underOpener && sites[source]!.isTime) datedBy[target] = sites[source]!.sort;
  }

  return (index, features) => {
    const site = sites[index]!;
    const { head, conjunct, clause, mention, kind, sort, sentence } = site;
    const { firstToken, endToken, section } = sentences[sentence]!;
    const at = (column: Int32Array, token: number) => (token >= firstToken && token < endToken ? column[token]! : 0);
    const kindAt = (other: number) => (sites[other]?.sentence === sentence ? sites[other].kind : 0);
    const { lower } = tokens[head]!;
    const topic = topics[sentence]!;
    const root = roots[sentence]!;
    const governor = tokens[conjunct]!.head;
    const above = tokens[clause]!.head;
    const outer = above < 0 ? clause : climb(tokens, above, (token) => tense[token] !== 0);
    const clauseTense = tense[clause]!;
    const finite = finiteForms[clause] || finiteForms[outer] || finiteForms[root]!;
    let verbBefore = head;
    while (verbBefore >= firstToken && !(tense[verbBefore] && tokens[verbBefore]!.form !== "gerund")) verbBefore--;
    let template = 100;
    const add = (a: number, b?: number, c?: number) => addFeature(features, template++, a, b, c);

    // The event, and the words beside it.
    add(0);
    add(site.word);
    add(hashText(lower, Math.max(lower.length - 3, 0)));
    add(hashText(lower, 0, Math.min(lower.length, 5)));
    add(site.cluster);
    add(kind);
    add(sort);
    add(kind, sort);
    add(mention.kind === "event" ? hashText(mention.subject) : 0);
    add(tag[head]!, tense[head]!);
    add(at(word, head - 1));
    add(at(word, head - 2), at(word, head - 1));
    add(at(word, head + 1), at(word, head + 2));
    add(kind, kindAt(index - 1));
    add(kind, kindAt(index + 1));

    // What it hangs from.
    add(site.marker);
    add(site.marker, kind);
    add(site.marker, at(word, governor));
    add(at(word, governor));
    add(relation[conjunct]!, at(word, governor));
    add(relation[conjunct]!, at(role, governor), kind);
    add(word[clause]!, Number(clause === head));
    add(word[outer]!, relation[clause]!);
    add(word[root]!);
    add(word[firstToken]!);

    // Tense.
    add(clauseTense);
    add(clauseTense, kind);
    add(clauseTense, sort);
    add(clauseTense, site.coarseCluster);
    add(clauseTense, site.marker);
    add(clauseTense, relation[conjunct]!);
    add(clauseTense, word[clause]!);
    add(clauseTense, marker[clause]!);
    add(clauseTense, role[clause]!, kind);
    add(hashText(tokens[clause]!.form), hashText(tokens[outer]!.form), Number(clause === head));
    add(at(tense, verbBefore));
    add(tense[roots[sentence - 1] ?? -1] ?? 0, tense[root]!);

    // Its section, and the whole note.
    add(topic);
    add(topic, site.word);
    add(topic, kind);
    add(topic, sort);
    add(topic, site.marker);
    add(topic, clauseTense);
    add(topic, finite, sort);
    add(headings[section] ?? 0);
    add(noteTense, kind);
    add(noteTense, clauseTense);
    add(noteTense, finite, kind);
    add(kind, Math.min(repeats.get(site.word)!, 3));
    add(kind, Math.min(sentence, 2));
    add(Math.floor((5 * sentence) / sentences.length), Number(sentences.length > 8));
    add(Math.min(sentences.length - sentence, 4), Number(sentences.length > 4));
    add(Math.min(sentences.length - sentence, 3), finite);

    addSentenceWords(view, site, features);
    addNearestTime(view, index, features);
    if (datedBy[index] === 0) return;
    add(datedBy[index]!);
    add(datedBy[index]!, finite);
    add(datedBy[index]!, sort);
    add(datedBy[index]!, topic);
  };
}

function wholeNote({ analysed, sites }: NoteView) {
  const { tokens, sentences, sections, text } = analysed;
  const finiteForms = new Int32Array(tokens.length);
  let [past, present] = [0, 0];
  tokens.forEach(({ form, head, relation }, token) => {
    if (!isTensed(form)) return;
    if (form === "past") past++;
    if (form === "present") present++;
    finiteForms[token] ||= hashText(form);
    if ((relation === "aux" || relation === "cop") && head >= 0) finiteForms[head] = hashText(form);
  });
  const repeats = new Map<number, number>();
  for (const { word } of sites) repeats.set(word, (repeats.get(word) ?? 0) + 1);
  return {
    headings: sections.map(({ heading }) =>
      hashText(text.slice(heading.start, heading.end).toLowerCase().replaceAll(":", "").trim()),
    ),
    roots: sentences.map(({ firstToken }) => climb(tokens, firstToken, () => false)),
    /** For each verb, the tense or mood of itself or its auxiliary. */
    finiteForms,
    /** How much of the note is in the past tense, from 0 to 3. */
    noteTense: Math.floor((4 * past) / (past + present + 2)),
    repeats,
  };
}

function isTensed(form: Token["form"]): boolean {
  return form !== "" && form !== "participle" && form !== "gerund" && form !== "infinitive";
}

function addSentenceWords(
  { analysed, word, role }: NoteView,
  { head, sentence, kind }: Site,
  features: Features,
): void {
  const { firstToken, endToken } = analysed.sentences[sentence]!;
  const end = Math.min(endToken, head + WORDS_BEFORE);
  for (let token = Math.max(firstToken, head - WORDS_BEFORE); token < end; token++) {
    if (token === head) continue;
    const side = Number(token < head);
    const { form } = analysed.tokens[token]!;
    if (token - head <= WORDS_AFTER) addFeature(features, 170, side, word[token]!);
    if (form) addFeature(features, 171, side, hashText(form));
    if (!role[token]) continue;
    const isClose = Number(Math.abs(token - head) <= 3);
    addFeature(features, 172, side, isClose, role[token]!);
    addFeature(features, 173, side, isClose, role[token]!, kind);
  }
}

function addNearestTime(view: NoteView, index: number, features: Features): void {
  const { sites, word, role } = view;
  const site = sites[index]!;
  let nearest: { time: Site; steps: number } | undefined;
  const end = Math.min(index + NEAREST_MENTIONS, sites.length);
  for (let other = Math.max(index - NEAREST_MENTIONS, 0); other < end; other++) {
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
  addFeature(features, 182, time.word);
  addFeature(features, 183, time.sort);
  addFeature(features, 184, time.sort, band(steps));
  addFeature(features, 185, time.sort, word[time.first - 1] ?? 0);
  addFeature(features, 186, time.sort, role[time.first - 1] ?? 0, site.kind);
  addFeature(features, 187, time.sort, view.tense[site.clause]!);
  addFeature(features, 188, word[time.first - 1] ?? 0, Number(steps <= 2));
}
