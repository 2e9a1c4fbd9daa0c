import { groupBy } from "../../../collections.ts";
import { addFeature, type Features } from "../../../learning/features.ts";
import { hashText, mix } from "../../../learning/hash.ts";
import { BIRTH, type NoteView, type Site } from "../noteView.ts";
import { DOC_TIME } from "./templates.ts";

/** The sections that tell a discharge summary, an operative report and a visit apart. */
const TELLING_TOPICS = ["course", "procedure", "examination", "plan", "present-illness", "results"];
const MOST_ECHOES = 4;
const MOST_HEADING_WORDS = 12;
const CIRCUMSTANCES = ["planned", "past", "allergen"] as const;

/**
 * More of φdr: what kind of fact an event is, what kind of note tells it, where the story has got to, and what the note
 * says of the same thing elsewhere. `finite` is the tense of an event's clause.
 */
export function storyFeatures(
  view: NoteView,
  finiteOf: (site: Site) => number,
): (site: number, features: Features) => void {
  const { sites, topics, word, role, tense, analysed } = view;
  const { tokens, sentences, sections, labels, reaches } = analysed;
  const noteKind = TELLING_TOPICS.reduce(
    (bits, name) => 2 * bits + Number(sections.some(({ topic }) => topic === name)),
    0,
  );
  const headingWords = headingWordsOf(view);
  const firstLabel = labels.find((label) => label !== 0) ?? 0;
  const stays = new Set(
    sites.flatMap(({ mention, concept }) => (mention.kind === "event" && mention.domain === "visit" ? concept : [])),
  );
  const echoes = groupBy(sites, ({ concept, word }) => concept || word);
  const noteTopics = new Set(topics);
  const visitWords = [...new Set(word.filter((_, token) => role[token] === VISIT))].slice(0, MOST_HEADING_WORDS);
  const sectionTenses = sectionTensesOf(view);
  const clocks = clocksOf(view);

  return (index, features) => {
    const site = sites[index]!;
    const { head, clause, sentence, fact, domain, sort, concept } = site;
    const [topic, label, finite] = [topics[sentence]!, labels[sentence]!, finiteOf(site)];
    const { firstToken } = sentences[sentence]!;
    const add = (template: number, a: number, b?: number, c?: number) => addFeature(features, template, a, b, c);

    add(DOC_TIME.fact, fact, sort);
    add(DOC_TIME.factAndTopic, fact, topic);
    add(DOC_TIME.factTopicAndFinite, domain, topic, finite);
    add(DOC_TIME.factTopicAndSort, domain, topic, sort);
    add(DOC_TIME.factAndTense, fact, tense[clause]!);
    add(DOC_TIME.factAndClauseWord, domain, word[clause]!);
    add(DOC_TIME.factAndMarker, domain, site.marker, role[clause]!);
    add(DOC_TIME.factAndOpener, domain, site.opener);
    add(DOC_TIME.factAndFirstWord, domain, word[firstToken]!);
    add(DOC_TIME.factAndNextWord, domain, word[site.last + 1] ?? 0);
    add(DOC_TIME.wordAndFinite, site.word, finite);
    add(DOC_TIME.label, label);
    add(DOC_TIME.labelAndFact, label, domain);
    add(DOC_TIME.labelAndFinite, label, finite);
    if (concept) add(DOC_TIME.concept, concept);
    for (const broader of site.classes) {
      add(DOC_TIME.conceptClass, broader);
      add(DOC_TIME.conceptClassAndTopic, broader, topic);
    }
    for (const [family, name] of CIRCUMSTANCES.entries()) {
      const { reach, cue } = reaches[name];
      if (!reach[head]) continue;
      const how = mix(family, reach[head]);
      add(DOC_TIME.circumstance, how);
      add(DOC_TIME.circumstanceAndFact, how, domain);
      add(DOC_TIME.circumstanceAndCue, how, tokens[cue[head]!]!.hash);
      add(DOC_TIME.circumstanceCueAndFact, family, tokens[cue[head]!]!.hash, domain);
    }
    if (site.isStopped) add(DOC_TIME.stopped, domain, finite);
    if (site.isStopped) add(DOC_TIME.stoppedAtAll, 0);

    add(DOC_TIME.noteKindAndFinite, noteKind, finite);
    add(DOC_TIME.noteKindAndTopic, noteKind, topic);
    add(DOC_TIME.noteKindAndFact, noteKind >> 4, domain, topic);
    for (const other of noteTopics) add(DOC_TIME.noteTopicAndTopic, other, topic, Number(finite === PAST));
    add(DOC_TIME.sectionTense, sectionTenses[sentences[sentence]!.section + 1]!, topic, finite);
    for (const visit of visitWords) add(DOC_TIME.visitWordAndTopic, visit, topic);
    add(DOC_TIME.firstLabel, firstLabel, finite);
    for (const stay of stays) add(DOC_TIME.stayAndTopic, stay, topic, Number(finite === PAST));
    for (const heading of headingWords) add(DOC_TIME.headingWordAndTopic, heading, topic);

    const { inSection, inNote, lastFinite } = clocks[sentence]!;
    add(DOC_TIME.clock, inSection, finite);
    add(DOC_TIME.clockAndFact, inSection, domain);
    add(DOC_TIME.clockAndTopic, inNote, topic);
    add(DOC_TIME.lastFinite, lastFinite, finite, topic);

    const others = echoes.get(concept || site.word)!;
    for (const other of others.slice(0, MOST_ECHOES)) {
      if (other === site || !domain) continue;
      add(DOC_TIME.echo, domain, topics[other.sentence]!, Number(other.first < site.first));
      add(DOC_TIME.echoAndTopic, topic, topics[other.sentence]!, finiteOf(other));
    }
  };

  function clocksOf({ sites }: NoteView) {
    const bySentence = groupBy(sites, ({ sentence }) => sentence);
    const clock = { inSection: 0, inNote: 0, lastFinite: 0 };
    return sentences.map(({ section }, index) => {
      if (section !== sentences[index - 1]?.section) clock.inSection = clock.lastFinite = 0;
      const before = { ...clock };
      for (const site of bySentence.get(index) ?? []) {
        if (site.mention.kind === "event") clock.lastFinite = finiteOf(site) || clock.lastFinite;
        else if (site.mention.class === "DATE" && site.sort !== BIRTH) clock.inSection = clock.inNote = site.sort;
      }
      return before;
    });
  }
}

const PAST = hashText("past");
const VISIT = hashText("visit");

/** How much of each section is in the past tense, from 0 to 3. The text before the first comes first. */
function sectionTensesOf({ analysed: { tokens, sentences, sections } }: NoteView): number[] {
  const counts = Array.from({ length: sections.length + 1 }, () => ({ past: 0, present: 0 }));
  for (const { form, sentence } of tokens) {
    if (form === "past" || form === "present") counts[sentences[sentence]!.section + 1]![form]++;
  }
  return counts.map(({ past, present }) => Math.floor((4 * past) / (past + present + 1)));
}

/** The first distinct words of the note's headings, such as "discharge" and "preoperative". */
function headingWordsOf({ analysed: { tokens, sentences, sections } }: NoteView): number[] {
  const words = new Set<number>();
  for (const { firstToken, section } of sentences) {
    const { start, end } = sections[section]?.heading ?? { start: -1, end: -1 };
    if (tokens[firstToken]!.start >= start && tokens[firstToken]!.end <= end) words.add(tokens[firstToken]!.hash);
  }
  return [...words].slice(0, MOST_HEADING_WORDS);
}
