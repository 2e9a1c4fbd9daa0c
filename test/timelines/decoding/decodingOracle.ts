/** The decoder's specification, written apart from it: the objective, what is allowed, and the whole ILP for HiGHS. */
import { createRandom, nextRandom, randomBelow } from "../../../lib/learning/random.ts";
import { linkOf, NOTE_DATE } from "../../../lib/timelines/decoding/problem.ts";
import { DOC_TIME_RELS } from "../../../lib/timelines/timeline.ts";

const ORDER = {
  BEFORE: (a, b) => [[`e${a}`, `s${b}`]],
  AFTER: (a, b) => [[`e${b}`, `s${a}`]],
  CONTAINS: (a, b) => [
    [`s${a}`, `s${b}`],
    [`e${b}`, `e${a}`],
  ],
  OVERLAP: (a, b) => [
    [`s${a}`, `e${b}`],
    [`s${b}`, `e${a}`],
  ],
  "BEFORE/OVERLAP": (a, b) => [
    [`s${a}`, `s${b}`],
    [`s${b}`, `e${a}`],
  ],
  "BEGINS-ON": (a, b) => [
    [`s${b}`, `s${a}`],
    [`s${a}`, `e${b}`],
  ],
  "ENDS-ON": (a, b) => [
    [`s${b}`, `e${a}`],
    [`e${a}`, `e${b}`],
  ],
};
const name = (mention) => (mention === NOTE_DATE ? "d" : mention);

function orderOf(decision, label) {
  if (decision.target === NOTE_DATE) return ORDER[DOC_TIME_RELS[label]](decision.source, "d");
  const link = linkOf(decision, label);
  return link ? ORDER[link.type](link.source, link.target) : [];
}

function fixedOrder({ mentions, known }) {
  const point = ({ mention, end }) => `${end ? "e" : "s"}${name(mention)}`;
  return [
    ...["d", ...Array(mentions).keys()].map((mention) => [`s${mention}`, `e${mention}`]),
    ...known.flatMap((a) => known.filter((b) => a.at < b.at).map((b) => [point(a), point(b)])),
  ];
}

export function isPossible(problem, labelling) {
  return hasNoCycle([
    ...fixedOrder(problem),
    ...problem.decisions.flatMap((decision, i) => orderOf(decision, labelling[i])),
  ]);
}

export function isPossibleTimeline({ mentions, links }) {
  return hasNoCycle([
    ...fixedOrder({ mentions: mentions.length, known: [] }),
    ...mentions.flatMap(({ kind, docTimeRel }, index) => (kind === "event" ? ORDER[docTimeRel](index, "d") : [])),
    ...links.flatMap(({ source, type, target }) => ORDER[type](source, target)),
  ]);
}

function hasNoCycle(edges) {
  const waiting = new Map(edges.flat().map((point) => [point, { before: 0, after: [] }]));
  for (const [from, to] of edges) {
    waiting.get(from).after.push(waiting.get(to));
    waiting.get(to).before++;
  }
  const placed = [...waiting.values()].filter((point) => point.before === 0);
  for (const point of placed) for (const next of point.after) if (--next.before === 0) placed.push(next);
  return placed.length === waiting.size;
}

/** Table 3, as [premise, premise, conclusion] of [decision, label]. */
export function implications({ decisions }) {
  const docTime = (mention, relation) => {
    const decision = decisions.findIndex(({ source, target }) => source === mention && target === NOTE_DATE);
    return decision < 0 ? undefined : [decision, DOC_TIME_RELS.indexOf(relation)];
  };
  const links = decisions
    .flatMap((decision, i) => decision.scores.map((_, label) => ({ ...linkOf(decision, label), choice: [i, label] })))
    .filter(({ type }) => type === "CONTAINS" || type === "BEFORE");
  return links
    .flatMap(({ source: i, type, target: j, choice }) => [
      ...links
        .filter((second) => second.type === type && second.source === j)
        .map((second) => [
          choice,
          second.choice,
          links.find((third) => third.type === type && third.source === i && third.target === second.target)?.choice,
        ]),
      [choice, docTime(i, "AFTER"), docTime(j, "AFTER")],
      type === "CONTAINS"
        ? [choice, docTime(i, "BEFORE"), docTime(j, "BEFORE")]
        : [choice, docTime(j, "BEFORE"), docTime(i, "BEFORE")],
    ])
    .filter((row) => row.every(Boolean));
}

/** Every term of the objective, as a weight and the [decision, label]s that earn it together. */
export function terms({ decisions, sequence, linkDocTimes }) {
  const all = decisions.flatMap(({ scores }, i) => scores.map((weight, label) => ({ weight, choices: [[i, label]] })));
  const digits = (index, length) => [...index.toString(4).padStart(length, "0")].map(Number);
  for (const [length, weights] of [
    [2, sequence?.bigrams],
    [3, sequence?.trigrams],
  ]) {
    for (const { start, end } of weights ? sequence.chains : []) {
      for (let first = start; first + length <= end; first++) {
        all.push(
          ...weights.map((weight, index) => ({
            weight,
            choices: digits(index, length).map((label, k) => [first + k, label]),
          })),
        );
      }
    }
  }
  decisions.forEach(({ source, target, scores }, i) => {
    const ends = [source, target].map((end) => decisions.findIndex((d) => d.source === end && d.target === NOTE_DATE));
    if (!linkDocTimes || ends.includes(-1)) return;
    for (let index = 16; index < scores.length * 16; index++) {
      const [a, b] = digits(index % 16, 2);
      all.push({
        weight: linkDocTimes[index],
        choices: [
          [i, index >> 4],
          [ends[0], a],
          [ends[1], b],
        ],
      });
    }
  });
  return all;
}

const holds =
  (labelling) =>
  ([decision, label]) =>
    labelling[decision] === label;

export const objectiveOf = (allTerms, labelling) =>
  allTerms.reduce((sum, { weight, choices }) => (choices.every(holds(labelling)) ? sum + weight : sum), 0);

export const obeys = (rows, labelling) =>
  rows.every(([a, b, c]) => ![a, b].every(holds(labelling)) || holds(labelling)(c));

/** In LP format. Each endpoint gets a position on a line, so there is no need to list cycles. */
export function wholeProgram(problem, rules) {
  const x = ([decision, label]) => `x${decision}_${label}`;
  const binaries = problem.decisions.map(({ scores }, i) => scores.map((_, label) => x([i, label])));
  const rows = binaries.map((variables) => `${variables.join(" + ")} = 1`);
  const objective = [];
  const products = new Map();
  terms(problem).forEach(({ weight, choices }, index) => {
    const variable = choices.length === 1 ? x(choices[0]) : `z${index}`;
    objective.push(`${weight < 0 ? "-" : "+"} ${Math.abs(weight)} ${variable}`);
    if (choices.length === 1) return;
    rows.push(`${choices.map(x).join(" + ")} - ${variable} <= ${choices.length - 1}`);
    for (const choice of choices) {
      const key = `${x(choice)} ${choices.map(([decision]) => decision)}`;
      products.set(key, [...(products.get(key) ?? []), variable]);
    }
  });
  for (const [key, variables] of products) rows.push(`${variables.join(" + ")} - ${key.split(" ")[0]} <= 0`);
  if (rules.constraints.length > 0) {
    for (const [a, b, c] of implications(problem)) rows.push(`${x(c)} - ${x(a)} - ${x(b)} >= -1`);
  }
  const length = 2 * problem.mentions + 2;
  if (rules.cycleCuts) {
    for (const [from, to] of fixedOrder(problem)) rows.push(`p${to} - p${from} >= 1`, `p${to} <= ${length - 1}`);
    problem.decisions.forEach((decision, i) => {
      for (const label of decision.scores.keys()) {
        for (const [from, to] of orderOf(decision, label))
          rows.push(`p${to} - p${from} - ${length} ${x([i, label])} >= ${1 - length}`);
      }
    });
  }
  return ["Maximize", objective.join("\n"), "Subject To", ...rows, "Binary", ...binaries.flat(), "End"].join("\n");
}

/** Whole-number scores, so that ties are common and sums exact. */
export function randomProblem(
  seed,
  { events, times, pairs, reach, labels, ngrams = 0, couplings = false, noLink = 0 },
) {
  const random = createRandom(seed);
  const weights = (length, size) => Array.from({ length }, () => randomBelow(random, 2 * size + 1) - size);
  const mentions = events + times;
  const decisions = Array.from({ length: events }, (_, source) => ({
    source,
    target: NOTE_DATE,
    scores: weights(4, 9),
  }));
  const taken = new Set();
  while (taken.size < pairs) {
    const source = randomBelow(random, mentions);
    const target = (source + 1 + randomBelow(random, Math.min(reach, mentions - 1))) % mentions;
    const key = String(labels === 6 ? [source, target] : [source, target].sort());
    if (taken.has(key)) continue;
    taken.add(key);
    decisions.push({ source, target, scores: weights(labels, 9).map((score, label) => (label ? score : noLink)) });
  }
  const known = [NOTE_DATE, ...Array.from({ length: times }, (_, time) => events + time)]
    .filter(() => nextRandom(random) < 0.8)
    .flatMap((mention) => {
      const at = randomBelow(random, 4);
      return [
        { mention, end: false, at },
        { mention, end: true, at: at + randomBelow(random, 2) },
      ];
    });
  const cut = randomBelow(random, events);
  const chains = [
    { start: 0, end: cut },
    { start: cut, end: events },
  ];
  return {
    mentions,
    decisions,
    known,
    sequence: ngrams
      ? { chains, bigrams: weights(16, 4), trigrams: ngrams === 3 ? weights(64, 4) : undefined }
      : undefined,
    linkDocTimes: couplings ? weights(160, 4) : undefined,
  };
}
