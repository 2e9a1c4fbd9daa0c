import { firstWhere, groupBy, withFields } from "../../../collections.ts";
import type { AnalysedText } from "../../../language/analysedText.ts";
import type { Language } from "../../../language/languages.ts";
import type { Span } from "../../../language/text/layout.ts";
import type { EventMention, Quantity, TimeMention } from "../../timeline.ts";
import { indexAt } from "../../times/surroundings.ts";
import { cellBelow } from "./cellBelow.ts";
import { type Named, pairFigures } from "./pairFigures.ts";
import { dosingOf } from "./readDosing.ts";
import { type Figure, type Passage, passageOf, readFigures } from "./readFigures.ts";

interface Amount {
  amount?: string;
  quantity?: Quantity;
}

/** A class, a stage or a blood group, which only its capitals tell from a word: "NYHA III", "A neg", "pT1". */
const GRADE = /^[ \t:=]{1,4}((?:(IV|I{1,3})|AB?|[BCO]|[cpy]{1,2}[TNM][\dX]\w{0,8})(?![\w/'’&.-]\w|\w))/;
const ROMAN = ["I", "II", "III", "IV"];

const hasAmount = ({ domain }: EventMention) => domain === "measurement" || domain === "drug";

/** The events, with the result of each measurement and the dose of each drug. A label's own amount is kept. */
export function withAmounts(analysed: AnalysedText, events: EventMention[], times: TimeMention[]): EventMention[] {
  const { text, sentences } = analysed;
  // A visit takes no figure, and must not cut one off: "hemoglobin on admission was 8.8".
  const facts = events.filter(({ domain }) => domain && domain !== "visit").sort((a, b) => a.start - b.start);
  const timesBySentence = groupBy(times, ({ start }) => indexAt(sentences, start));
  const found = new Map<EventMention, Amount>();
  for (const [index, inSentence] of groupBy(facts, ({ start }) => indexAt(sentences, start))) {
    const sentence = sentences[index];
    if (!sentence || !inSentence.some(hasAmount)) continue;
    // "Pulse:" may have its value on the next line.
    const last = text[sentence.end - 1] === ":" && sentences[index + 1] ? index + 1 : index;
    const near = [...new Set([index, last])].flatMap((n) => timesBySentence.get(n) ?? []);
    const amounts = amountsIn({ start: sentence.start, end: sentences[last]!.end }, analysed, inSentence, near);
    for (const [n, fact] of inSentence.entries()) found.set(fact, amounts[n]!);
  }
  return events.map((event) => (found.has(event) ? withFields(event, found.get(event)!) : event));
}

function amountsIn(
  span: Span,
  { text, language }: AnalysedText,
  facts: EventMention[],
  times: TimeMention[],
): Amount[] {
  const passage = passageOf(text.slice(span.start, span.end));
  const origins = passage.origins.subarray(0, passage.text.length + 1);
  const at = (offset: number) => firstWhere(origins, (origin) => origin >= offset - span.start);
  const folded = ({ start, end }: Span) => ({ start: at(start), end: at(end) });
  const named = facts.map(
    (fact): Named => withFields(folded(fact), { domain: fact.domain!, phrase: folded(fact.phrase) }),
  );

  // Neither a date nor the 125 of "CA-125" is an amount, and the K of "Na 133 K 4.1" is no unit.
  const hidden = [...passage.text];
  const dates = times.filter((time) => time.class === "DATE" || time.class === "TIME");
  for (const { start, end } of [...named, ...dates.map(folded)]) hidden.fill("~", start, end);
  for (const { end, phrase } of named)
    if (/^-\d+$/.test(passage.text.slice(end, phrase.end))) hidden.fill("~", end, phrase.end);
  const pairs = pairFigures(
    passage.text,
    named,
    readFigures({ ...passage, text: hidden.join("") }, language),
    language,
  );

  return facts.map((fact, n) => {
    if (!hasAmount(fact)) return {};
    const figure = pairs.get(named[n]!);
    let read = figure && amountOf(passage, figure);
    if (fact.amount) read = { ...firstAmount(fact.amount, language), amount: fact.amount };
    else if (fact.domain === "measurement") {
      read =
        gradeAfter(text, fact, figure && span.start + origins[figure.start]!, read) ??
        read ??
        firstAmount(cellBelow(text, fact) ?? "", language);
    }
    const quantity = { ...read?.quantity, ...(fact.domain === "drug" && dosingOf(passage.text, named, n, language)) };
    return { ...(read && { amount: read.amount }), ...(Object.keys(quantity).length > 0 && { quantity }) };
  });
}

function amountOf({ original, origins }: Passage, { start, end, value, secondValue, unit }: Figure): Amount {
  return {
    amount: original
      .slice(origins[start], origins[end])
      .replace(/[\s|]+/g, " ")
      .trim(),
    quantity: {
      ...(value !== undefined && { value }),
      ...(secondValue !== undefined && { secondValue }),
      ...(unit && { unit }),
    },
  };
}

function firstAmount(written: string, language: Language): Amount | undefined {
  if (!written) return undefined;
  const passage = passageOf(written);
  const [figure] = readFigures(passage, language);
  return figure && amountOf(passage, figure);
}

/** A grade counts only where no number was found. A result in words right after it is part of it. */
function gradeAfter(text: string, { end }: Span, resultStart: number | undefined, result?: Amount): Amount | undefined {
  const [whole, grade, roman] = GRADE.exec(text.slice(end, end + 20)) ?? [];
  if (!whole || result?.quantity?.value !== undefined) return undefined;
  if (roman) return { amount: grade, quantity: { value: ROMAN.indexOf(roman) + 1 } };
  return { amount: resultStart === end + whole.length + 1 ? `${grade} ${result!.amount}` : grade };
}
