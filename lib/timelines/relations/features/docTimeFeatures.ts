import type { Token } from "../../../language/analysedText.ts";
import { addFeature, type Features } from "../../../learning/features.ts";
import { hashText } from "../../../learning/hash.ts";
import type { Candidate } from "../candidates.ts";
import { dependencyPath } from "../dependencyPath.ts";
import { BIRTH, band, climb, type NoteView, type Site } from "../noteView.ts";
import { storyFeatures } from "./storyFeatures.ts";
import { DOC_TIME } from "./templates.ts";

const WORDS_BEFORE = 12;
const WORDS_AFTER = 4;
const NEAREST_MENTIONS = 8;

/** φdr: the event, the clauses above it, the times near it, and its place in the note. */
export function docTimeFeatures(view: NoteView, candidates: Candidate[]): (site: number, features: Features) => void {
  const { sites, word, role, tag, relation, marker, tense, topics } = view;
  const { tokens, sentences } = view.analysed;
  const { headings, roots, finiteForms, noteTense, repeats } = wholeNote(view);
  const datedBy = new Int32Array(sites.length);
  for (const { source, target, frame } of candidates) {
    if (frame === "opener" && sites[source]!.isTime && sites[source]!.sort !== BIRTH)
      datedBy[target] = sites[source]!.sort;
  }

  const outerOf = ({ clause }: Site) => {
    const above = tokens[clause]!.head;
    return above < 0 ? clause : climb(tokens, above, (token) => tense[token] !== 0);
  };
  const finiteOf = (site: Site) =>
    finiteForms[site.clause] || finiteForms[outerOf(site)] || finiteForms[roots[site.sentence]!]!;
  const addStory = storyFeatures(view, finiteOf);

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
    const outer = outerOf(site);
    const clauseTense = tense[clause]!;
    const finite = finiteOf(site);
    let verbBefore = head;
    while (verbBefore >= firstToken && !(tense[verbBefore] && tokens[verbBefore]!.form !== "gerund")) verbBefore--;
    const add = (template: number, a: number, b?: number, c?: number) => addFeature(features, template, a, b, c);

    // The event, and the words beside it.
    add(DOC_TIME.bias, 0);
    add(DOC_TIME.word, site.word);
    add(DOC_TIME.suffix, hashText(lower, Math.max(lower.length - 3, 0)));
    add(DOC_TIME.stem, hashText(lower, 0, Math.min(lower.length, 5)));
    add(DOC_TIME.cluster, site.cluster);
    add(DOC_TIME.kind, kind);
    add(DOC_TIME.sort, sort);
    add(DOC_TIME.kindAndSort, kind, sort);
    add(DOC_TIME.subject, mention.kind === "event" ? hashText(mention.subject) : 0);
    add(DOC_TIME.tagAndTense, tag[head]!, tense[head]!);
    add(DOC_TIME.lastWord, at(word, head - 1));
    add(DOC_TIME.lastTwoWords, at(word, head - 2), at(word, head - 1));
    add(DOC_TIME.nextTwoWords, at(word, head + 1), at(word, head + 2));
    add(DOC_TIME.lastKind, kind, kindAt(index - 1));
    add(DOC_TIME.nextKind, kind, kindAt(index + 1));

    // What it hangs from.
    add(DOC_TIME.marker, site.marker);
    add(DOC_TIME.markerAndKind, site.marker, kind);
    add(DOC_TIME.markerAndGovernor, site.marker, at(word, governor));
    add(DOC_TIME.governor, at(word, governor));
    add(DOC_TIME.relationAndGovernor, relation[conjunct]!, at(word, governor));
    add(DOC_TIME.governorRole, relation[conjunct]!, at(role, governor), kind);
    add(DOC_TIME.clauseWord, word[clause]!, Number(clause === head));
    add(DOC_TIME.outerWord, word[outer]!, relation[clause]!);
    add(DOC_TIME.rootWord, word[root]!);
    add(DOC_TIME.firstWord, word[firstToken]!);

    // Tense.
    add(DOC_TIME.tense, clauseTense);
    add(DOC_TIME.tenseAndKind, clauseTense, kind);
    add(DOC_TIME.tenseAndSort, clauseTense, sort);
    add(DOC_TIME.tenseAndCluster, clauseTense, site.coarseCluster);
    add(DOC_TIME.tenseAndMarker, clauseTense, site.marker);
    add(DOC_TIME.tenseAndRelation, clauseTense, relation[conjunct]!);
    add(DOC_TIME.tenseAndClauseWord, clauseTense, word[clause]!);
    add(DOC_TIME.tenseAndClauseMarker, clauseTense, marker[clause]!);
    add(DOC_TIME.tenseAndClauseRole, clauseTense, role[clause]!, kind);
    add(DOC_TIME.clauseForms, hashText(tokens[clause]!.form), hashText(tokens[outer]!.form), Number(clause === head));
    add(DOC_TIME.tenseBefore, at(tense, verbBefore));
    add(DOC_TIME.lastRootTense, tense[roots[sentence - 1] ?? -1] ?? 0, tense[root]!);

    // Its section, and the whole note.
    add(DOC_TIME.topic, topic);
    add(DOC_TIME.topicAndWord, topic, site.word);
    add(DOC_TIME.topicAndKind, topic, kind);
    add(DOC_TIME.topicAndSort, topic, sort);
    add(DOC_TIME.topicAndMarker, topic, site.marker);
    add(DOC_TIME.topicAndTense, topic, clauseTense);
    add(DOC_TIME.topicAndFinite, topic, finite, sort);
    add(DOC_TIME.heading, headings[section] ?? 0);
    add(DOC_TIME.noteTenseAndKind, noteTense, kind);
    add(DOC_TIME.noteAndClauseTense, noteTense, clauseTense);
    add(DOC_TIME.noteTenseAndFinite, noteTense, finite, kind);
    add(DOC_TIME.repeats, kind, Math.min(repeats.get(site.word)!, 3));
    add(DOC_TIME.opensNote, kind, Math.min(sentence, 2));
    add(DOC_TIME.fifthOfNote, Math.floor((5 * sentence) / sentences.length), Number(sentences.length > 8));
    add(DOC_TIME.closesNote, Math.min(sentences.length - sentence, 4), Number(sentences.length > 4));
    add(DOC_TIME.closesNoteAndFinite, Math.min(sentences.length - sentence, 3), finite);

    addStory(index, features);
    addSentenceWords(view, site, features);
    addNearestTime(view, index, features);
    if (datedBy[index] === 0) return;
    add(DOC_TIME.opener, datedBy[index]!);
    add(DOC_TIME.openerAndFinite, datedBy[index]!, finite);
    add(DOC_TIME.openerAndSort, datedBy[index]!, sort);
    add(DOC_TIME.openerAndTopic, datedBy[index]!, topic);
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
    if (token - head <= WORDS_AFTER) addFeature(features, DOC_TIME.nearWord, side, word[token]!);
    if (form) addFeature(features, DOC_TIME.nearForm, side, hashText(form));
    if (!role[token]) continue;
    const isClose = Number(Math.abs(token - head) <= 3);
    addFeature(features, DOC_TIME.nearRole, side, isClose, role[token]!);
    addFeature(features, DOC_TIME.nearRoleAndKind, side, isClose, role[token]!, kind);
  }
}

function addNearestTime(view: NoteView, index: number, features: Features): void {
  const { sites, word, role } = view;
  const site = sites[index]!;
  let nearest: { time: Site; steps: number } | undefined;
  const end = Math.min(index + NEAREST_MENTIONS, sites.length);
  for (let other = Math.max(index - NEAREST_MENTIONS, 0); other < end; other++) {
    const time = sites[other]!;
    if (!time.isTime || time.sort === BIRTH) continue;
    if (time.sentence === site.sentence - 1) addFeature(features, DOC_TIME.timeInLastSentence, time.sort);
    if (time.sentence !== site.sentence) continue;
    addFeature(features, DOC_TIME.timeInSentence, time.sort, Number(other < index));
    const path = dependencyPath(view, site.head, time.head);
    const steps = path ? path.up + path.down : 9;
    if (!nearest || steps < nearest.steps) nearest = { time, steps };
  }
  if (!nearest) return;
  const { time, steps } = nearest;
  addFeature(features, DOC_TIME.timeWords, time.word);
  addFeature(features, DOC_TIME.timeSort, time.sort);
  addFeature(features, DOC_TIME.timeDistance, time.sort, band(steps));
  addFeature(features, DOC_TIME.timeMarker, time.sort, word[time.first - 1] ?? 0);
  addFeature(features, DOC_TIME.timeRole, time.sort, role[time.first - 1] ?? 0, site.kind);
  addFeature(features, DOC_TIME.timeAndTense, time.sort, view.tense[site.clause]!);
  addFeature(features, DOC_TIME.timeMarkerAndDistance, word[time.first - 1] ?? 0, Number(steps <= 2));
}
