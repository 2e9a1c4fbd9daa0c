import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import * as parser from "../../lib/language/syntax/parserState.ts";
import { describeWords, MARGIN, tagFeatures } from "../../lib/language/syntax/tagger.ts";
import { ARC, MOVE, TAG } from "../../lib/language/syntax/templates.ts";
import { RELATIONS, WORD_CLASSES } from "../../lib/language/syntax/universalLabels.ts";
import { decodeWordClusters } from "../../lib/language/syntax/wordClusters.ts";
import { segment } from "../../lib/language/text/segment.ts";
import { createFeatures, templates } from "../../lib/learning/features.ts";
import { decodeModelFile } from "../../lib/learning/modelFile.ts";
import { createWeights } from "../../lib/learning/weights.ts";
import { withOwnTerms } from "../../lib/terminology/ownTerms.ts";
import { assertionFeatures, FAMILIES } from "../../lib/timelines/assertions/assertionFeatures.ts";
import { withReaches } from "../../lib/timelines/assertions/findReaches.ts";
import { ASSERTION } from "../../lib/timelines/assertions/templates.ts";
import { DATES } from "../../lib/timelines/dating/chooser/templates.ts";
import { dateEvents } from "../../lib/timelines/dating/dateEvents.ts";
import { cuedNote } from "../../lib/timelines/events/cuedNote.ts";
import { detectionContext, detectionFeatures } from "../../lib/timelines/events/detectionFeatures.ts";
import { DETECTION } from "../../lib/timelines/events/templates.ts";
import { domainFeatures } from "../../lib/timelines/facts/domainFeatures.ts";
import { DOMAIN } from "../../lib/timelines/facts/templates.ts";
import { BIGRAMS, LINK_DOC_TIMES, TRIGRAMS } from "../../lib/timelines/relations/features/globalFeatures.ts";
import { DOC_TIME, LINK, PAPER } from "../../lib/timelines/relations/features/templates.ts";
import { noteFeatures } from "../../lib/timelines/relations/noteFeatures.ts";
import { parseDay } from "../../lib/timelines/times/calendar.ts";
import { oneDay, placeWithin } from "../../lib/timelines/times/timeValues.ts";

// Stored models are keyed by feature ids. A new template adds a line to featureIds.txt. If a line changes, undo the
// change and add a template instead, or raise that layer's `oldestUsable` version.
const digests = vi.hoisted(() => new Map());
vi.mock("../../lib/learning/features.ts", async (original) => {
  const real = await original();
  const addFeature = (features, template, ...values) => {
    real.addFeature(features, template, ...values);
    digests.set(template, ((digests.get(template) ?? 0) + features.ids[features.length - 1]) >>> 0);
  };
  return { ...real, addFeature };
});

// Tagged by hand, as word/class/head/relation, so that a new tagger moves nothing. An event ends in !, a time in @.
const TAGGED = `Plan/NOUN/0/root
  Yesterday@/NOUN/4/obl she/PRON/4/nsubj had/past/4/aux reported!/participle/0/root severe/ADJ/6/amod pain!/NOUN/4/obj
    after/ADP/8/case surgery!/NOUN/4/obl ,/PUNCT/12/punct but/CCONJ/12/cc no/DET/12/det fever!/NOUN/6/conj ./PUNCT/4/punct
  Her/PRON/2/nmod mother/NOUN/4/nsubj probably/ADV/4/advmod takes/present/0/root aspirin!/NOUN/4/obj ./PUNCT/4/punct
  Repeat!/imperative/0/root the/DET/3/det scan!/NOUN/1/obj if/SCONJ/6/mark bleeding!/NOUN/6/nsubj recurs/present/1/advcl`;
const text = `Plan
Yesterday she had reported severe pain after surgery, but no fever. Her mother probably takes aspirin.
Repeat the scan if bleeding recurs`;

const FACTS = {
  pain: "condition",
  fever: "condition",
  bleeding: "condition",
  surgery: "visit",
  aspirin: "drug",
  scan: "procedure",
};

const analysed = segment(text, "en");
const { tokens } = analysed;
const mentions = [];
for (const [i, entry] of TAGGED.split(/\s+/).entries()) {
  const [word, name, head, relation] = entry.split("/");
  const isVerb = /^[a-z]/.test(name);
  const { firstToken } = analysed.sentences[tokens[i].sentence];
  const tag = relation === "aux" ? "AUX" : isVerb ? "VERB" : name;
  Object.assign(tokens[i], { tag, form: isVerb ? name : "", relation, head: head > 0 ? firstToken + (head - 1) : -1 });
  const span = { start: tokens[i].start, end: tokens[i].end };
  const usual = { phrase: span, polarity: "POS", modality: "ACTUAL", subject: "PATIENT" };
  const period = { first: "2021-06-14", last: "2021-06-14" };
  const domain = FACTS[tokens[i].lower];
  const fact = domain && { domain, concept: { id: domain === "condition" ? "pain" : tokens[i].lower } };
  if (word.endsWith("!")) mentions.push({ kind: "event", ...span, ...usual, ...fact });
  if (word.endsWith("@")) mentions.push({ kind: "time", ...span, class: "DATE", period });
}
const { sections } = decodeModelFile(readFileSync("test/released/notes-en.model"), "released");
const clusters = decodeWordClusters(sections["events.clusters"]);
const features = createFeatures();

const words = describeWords(tokens, clusters);
for (const [i, { tag, form }] of tokens.entries()) {
  words.classes[i + MARGIN] = 1 + WORD_CLASSES.findIndex((each) => each.tag === tag && each.form === form);
}

/** Visits the states of a parse whose moves follow a fixed pattern. */
function parse(visit) {
  const state = parser.createState();
  parser.startSentence(state, tokens.length);
  for (let step = 0; state.next < state.root; step++) {
    const move = [parser.SHIFT, parser.SHIFT, parser.SHIFT, parser.RIGHT, parser.LEFT][step % 5];
    if (state.top >= MARGIN) visit(state, parser.headAfter(state, move));
    if (move === parser.SHIFT) parser.shift(state);
    else parser.attach(state, parser.headAfter(state, move), step % RELATIONS.length);
  }
}

// A terminology of the test's own, so that the shipped one can grow.
const broad = { id: "broad", name: "Broad", group: "condition", domain: "condition", parents: [], descendants: 99 };
const terminology = withOwnTerms(
  {
    concept: (id) => (id === broad.id ? broad : undefined),
    termsWithHash: () => [],
    termsOf: () => [],
    hasWord: () => true,
  },
  Object.entries(FACTS).map(([term, domain]) => ({ term, conceptId: term, name: term, domain, parents: [broad.id] })),
);
const note = withReaches(cuedNote(analysed, terminology));
const inTurn = (head) => ({ head, previous: head > 0 ? { head: head - 1, value: 1 } : undefined });

const eachToken = (visit) => [...tokens.keys()].map(visit);
const relations = (set) =>
  noteFeatures(
    { note: { text, language: "en", createdAt: "2021-06-15" }, analysed: note, mentions },
    { clusters, settings: { features: set } },
  );

function chooseDates() {
  const whole = { text, language: "en", createdAt: "2021-06-15" };
  const placement = placeWithin(oneDay(parseDay("2021-06-14")));
  const related = mentions.map((mention) =>
    mention.kind === "time" ? { ...mention, placement } : { ...mention, docTimeRel: "BEFORE" },
  );
  const chooser = { weights: createWeights(1), note: whole, analysed: note, presence: new Map() };
  dateEvents(note, whole, related, [{ source: 0, type: "CONTAINS", target: 2 }], chooser);
}

const LAYERS = {
  tagger: [TAG, () => eachToken((i) => tagFeatures(tokens[i], words, i + MARGIN, false, features))],
  moves: [MOVE, () => parse((state) => parser.moveFeatures(state, words, features))],
  arcs: [ARC, () => parse((state, head) => parser.relationFeatures(state, words, head, features))],
  detection: [
    DETECTION,
    () => eachToken((i) => detectionFeatures(detectionContext(note, clusters), i, i - 2, features)),
  ],
  domain: [DOMAIN, () => eachToken((i) => domainFeatures(note, inTurn(i), clusters, features))],
  assertions: [
    ASSERTION,
    () =>
      Object.keys(FAMILIES).map((assertion) =>
        eachToken((i) => assertionFeatures(note, assertion, inTurn(i), clusters, features)),
      ),
  ],
  docTimes: [DOC_TIME, () => relations("wide")],
  links: [LINK, () => relations("wide")],
  paper: [PAPER, () => relations("paper")],
  dates: [DATES, chooseDates],
};

test("each template gives a fixed text the ids that stored models know", async () => {
  const lines = Object.entries(LAYERS).flatMap(([layer, [ids, run]]) => {
    digests.clear();
    run();
    return Object.entries(ids).map(([name, id]) => `${layer} ${id} ${name} ${digests.get(id)?.toString(16) ?? "-"}`);
  });
  const global = [BIGRAMS, TRIGRAMS, LINK_DOC_TIMES].map((contexts) => contexts.at(-1).ids[0]);
  await expect([...lines, `global ${global.join(" ")}`, ""].join("\n")).toMatchFileSnapshot("featureIds.txt");
});

test("two templates cannot share an id", () => {
  expect(() => templates({ word: 1, stem: 2, suffix: 1 })).toThrow("the id 1");
});
