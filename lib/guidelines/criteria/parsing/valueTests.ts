import type { Concept } from "../../../terminology/terminology.ts";
import { allOf, anyOf, type Criteria, negated, testing, unanswerable, type ValueTest } from "../criteria.ts";
import { BLOOD_PRESSURE, DIASTOLIC, MEASURED_BY, MEASURED_IN, SYSTOLIC } from "../units/analytes.ts";
import { unitsOfBare } from "../units/conversions.ts";
import { boundsOf, figureOf, isExact, periodOf } from "./amounts.ts";
import type { Condition } from "./pieces.ts";
import { type Amount, type Piece, plays } from "./pieces.ts";

/** The measurement that a term names. */
export function measurementIn({ terminology }: Condition, piece: Piece | undefined): Concept | undefined {
  if (!plays(piece, "term")) return undefined;
  const { concepts } = piece;
  return (
    concepts.find(({ group }) => group === "measurement") ?? terminology.concept(MEASURED_BY[concepts[0]!.id] ?? "")
  );
}

/** A measurement against a threshold, or with a result in words. Undefined if the words say something else. */
export function valueCriteria(
  condition: Condition,
  words: string,
  said: Piece[],
  shared: Piece[],
): Criteria | undefined {
  const amount = said.find((piece) => plays(piece, "amount"));
  const result = said.find((piece) => plays(piece, "result"));
  const term = [...said, ...shared].find((piece) => measurementIn(condition, piece));
  const unit = amount && figureOf(amount.amount).unit;
  const concept = term ? measurementIn(condition, term) : condition.terminology.concept(MEASURED_IN[unit ?? ""] ?? "");
  if (!concept || (!amount && !(plays(term, "term") && term.concepts.includes(concept)))) return undefined;

  const window = [...said, ...shared].find((piece) => plays(piece, "window"));
  const last = Math.max(...[amount ?? result, term].map((piece) => said.indexOf(piece!)));
  const isRead = (piece: Piece) => [amount, result, term, window].includes(piece) || plays(piece, "present", "not");
  // "A fall in haemoglobin of 2 g/dL" is no level, and "3 times the upper limit" no threshold.
  if (!said.slice(0, last).every((piece) => isRead(piece) || plays(piece, "preposition", "to", "lasting")))
    return undefined;
  const rest = said.slice(last + 1).filter((piece) => !isRead(piece));
  if (rest.length > 0 && (!plays(rest[0], "preposition", "duration") || !unit)) return undefined;

  const base = { kind: "value", words, ...(window && { within: periodOf(window.amount.most!) }) } as const;
  const value = amount
    ? thresholds(condition, base, concept, amount.amount)
    : testing({ ...base, concept: { id: concept.id, name: concept.name }, result: result!.result });
  if (!value) return undefined;
  const unread =
    rest.length > 0
      ? [unanswerable(condition.words.slice(rest[0]!.start, rest.at(-1)!.end), "words around a term")]
      : [];
  const narrowed = allOf([value, ...unread]);
  return said.slice(0, last).some((piece) => plays(piece, "not")) ? negated(narrowed) : narrowed;
}

type Base = Omit<ValueTest, "concept">;

function thresholds(condition: Condition, base: Base, { id }: Concept, amount: Amount): Criteria | undefined {
  const figure = figureOf(amount);
  if (
    figure.timeUnit ||
    (amount.least && amount.most && (amount.least.unit !== figure.unit || amount.least.value > figure.value))
  )
    return undefined;
  if (id !== BLOOD_PRESSURE)
    return figure.second === undefined ? threshold(condition, base, id, amount, "value") : undefined;
  if (figure.second === undefined || isExact(amount) || (amount.least && amount.most)) return undefined;
  const pair = [
    threshold(condition, base, SYSTOLIC, amount, "value"),
    threshold(condition, base, DIASTOLIC, amount, "second"),
  ];
  // A pressure is above 140/90 if either figure is, and below it if both are.
  return pair[0] && pair[1] && (amount.least ? anyOf : allOf)(pair as Criteria[]);
}

function threshold(
  { terminology, language: { language } }: Condition,
  base: Base,
  id: string,
  amount: Amount,
  part: "value" | "second",
): Criteria | undefined {
  const figure = figureOf(amount);
  // "Degrees" may be of either scale.
  const written = figure.unit === "deg" ? undefined : figure.unit;
  const units = written ? [written] : unitsOfBare(id, figure[part]!, language);
  if (units && units.length !== 1) return undefined;
  const bounds = boundsOf(amount, (each) => each[part]!);
  return testing({
    ...base,
    concept: { id, name: terminology.concept(id)!.name },
    bounds,
    ...(units && { unit: units[0] }),
  });
}
