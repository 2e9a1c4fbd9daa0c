import { firstWhere } from "../../collections.ts";
import type { AnalysedText } from "../../language/analysedText.ts";
import type { Side, TimeCues } from "../../language/packs/timeGrammar.ts";
import type { Span } from "../../language/text/layout.ts";
import type { FoldedText } from "./foldText.ts";

/** Cues are looked for this near, so that the work for one expression does not grow with its sentence. */
const NEAR_CHARACTERS = 100;
const NEAR_TOKENS = 25;

export function textBefore(folded: string, { start }: Span): string {
  return folded.slice(Math.max(0, start - NEAR_CHARACTERS), start);
}

export function textAfter(folded: string, { end }: Span): string {
  return folded.slice(end, end + NEAR_CHARACTERS);
}

/** The index of the first of these sorted spans that ends after the offset. */
export function indexAt(spans: Span[], offset: number): number {
  return firstWhere(spans, ({ end }) => end > offset);
}

/**
 * Whether the clause of an expression tells of the past (-1) or the future (1), or does not say (0). The nearest
 * verb or cue before it decides, else the first after it, else the wording and heading of a plan.
 */
export function tenseAt(expression: Span, folded: FoldedText, analysed: AnalysedText, cues: TimeCues): Side {
  const before = textBefore(folded.text, expression);
  if (cues.since.test(before)) return -1;
  const offset = folded.origins[expression.start]!;
  const index = indexAt(analysed.tokens, offset);
  const sentence = analysed.sentences[analysed.tokens[index]?.sentence ?? -1];
  if (!sentence) return 0;

  const signs: { offset: number; tense: Side }[] = [];
  const windowStart = expression.start - before.length;
  const window = folded.text.slice(windowStart, expression.end + NEAR_CHARACTERS);
  for (const [cue, tense] of [[cues.past, -1] as const, [cues.future, 1] as const]) {
    for (const match of window.matchAll(cue)) signs.push({ offset: folded.origins[windowStart + match.index]!, tense });
  }
  const tokens = analysed.tokens.slice(
    Math.max(sentence.firstToken, index - NEAR_TOKENS),
    Math.min(sentence.endToken, index + NEAR_TOKENS),
  );
  let lastPresent = -1;
  for (const [position, { form, start, tag, text }] of tokens.entries()) {
    if (/\d/.test(text) || signs.some((sign) => sign.offset === start)) continue;
    if (form === "present" && tag === "VERB" && start < offset) lastPresent = start;
    const perfect = form === "participle" && cues.perfect.test(tokens[position - 1]?.lower ?? "");
    if (perfect || form === "past" || form === "future")
      signs.push({ offset: start, tense: form === "future" ? 1 : -1 });
  }
  const own = signs
    .filter((sign) => sign.offset >= sentence.start && sign.offset < sentence.end)
    // A verb in the present ends the past, but not a plan: "we will see how she does on Monday".
    .filter((sign) => sign.tense > 0 || sign.offset > lastPresent)
    .sort((a, b) => a.offset - b.offset);
  const verb = own.findLast((sign) => sign.offset < offset);
  const clause = before.slice(Math.max(0, before.length - (offset - sentence.start)));
  const sinceVerb = verb ? /[,;]([^,;]*)$/.exec(clause.slice(verb.offset - offset))?.[1] : undefined;
  if (verb) return sinceVerb && cues.plan.test(sinceVerb) ? 1 : verb.tense;
  // Notes drop their auxiliaries: "Seen on Monday", "Redon retiré lundi".
  const near = analysed.tokens.slice(Math.max(sentence.firstToken, index - 3), index);
  if (near.some(({ form, text }) => form === "participle" && /^\p{L}{3,}$/u.test(text))) return -1;
  if (own[0]) return own[0].tense;
  if (cues.plan.test(clause)) return 1;
  const topic = analysed.sections[sentence.section]?.topic;
  return topic === "plan" ? 1 : topic === "past-history" ? -1 : 0;
}
