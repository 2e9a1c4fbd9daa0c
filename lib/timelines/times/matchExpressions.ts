import type { Form, Slot, TimeGrammar } from "../../language/packs/timeGrammar.ts";
import type { Span } from "../../language/text/layout.ts";

export type Slots = Partial<Record<Slot, string>>;

/** A match of a pattern. Its offsets are in the folded text. */
export interface Expression extends Span {
  form: Form;
  slots: Slots;
}

interface Rule {
  form: Form;
  pattern: RegExp;
  /** The slot of each capturing group. Patterns may name a slot twice, which Node 20 does not allow. */
  slots: Slot[];
}

const NAMED_GROUP = /\(\?<(\w+)>/g;
const compiled = new Map<TimeGrammar, Rule[]>();

function rulesOf(grammar: TimeGrammar): Rule[] {
  let rules = compiled.get(grammar);
  if (!rules) {
    rules = Object.entries(grammar.patterns).flatMap(([form, patterns]) =>
      patterns.map((source) => ({
        form: form as Form,
        pattern: new RegExp(`\\b(?:${source.replace(NAMED_GROUP, "(")})(?![a-z0-9])`, "g"),
        slots: [...source.matchAll(NAMED_GROUP)].map((group) => group[1] as Slot),
      })),
    );
    compiled.set(grammar, rules);
  }
  return rules;
}

/** The leftmost, longest matches that `accept` allows. Of equal ones, one that names its event wins and bare figures lose; else the first listed wins. */
export function matchExpressions(
  folded: string,
  grammar: TimeGrammar,
  accept: (expression: Expression) => boolean,
): Expression[] {
  const candidates: Expression[] = [];
  for (const { form, pattern, slots } of rulesOf(grammar)) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(folded); match; match = pattern.exec(folded)) {
      const filled: Slots = {};
      for (let group = 0; group < slots.length; group++) {
        if (match[group + 1] !== undefined) filled[slots[group]!] ??= match[group + 1]!;
      }
      candidates.push({ form, start: match.index, end: pattern.lastIndex, slots: filled });
      pattern.lastIndex = match.index + 1;
    }
  }
  const marks = ({ form, slots }: Expression) => Number(slots.named !== undefined) - Number(form === "bareDate");
  candidates.sort((a, b) => a.start - b.start || b.end - a.end || marks(b) - marks(a));

  const chosen: Expression[] = [];
  for (const candidate of candidates) {
    if (candidate.start >= (chosen.at(-1)?.end ?? 0) && accept(candidate)) chosen.push(candidate);
  }
  return chosen;
}
