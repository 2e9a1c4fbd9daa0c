import { isFiniteVerb, isInjunctive } from "../../outline/force.ts";
import { above, type Outline, type Part, type Statement } from "../../outline/outline.ts";
import { is, type Word } from "../../outline/words.ts";
import { bucket } from "../featureList.ts";
import { gradeIn } from "../grades.ts";

const MOST_WORDS = 60;

export const isTerm = ({ tag, connector }: Word) => !connector && (tag === "NOUN" || tag === "PROPN" || tag === "ADJ");
export const coreOf = ({ words, coreEnd }: Statement) => words.slice(0, Math.min(coreEnd, MOST_WORDS));
export const moodOf = (statement: Statement) =>
  isInjunctive(statement.force) ? "order" : coreOf(statement).some(isFiniteVerb) ? "clause" : "phrase";
export const thirds = <T>(items: T[], test: (item: T) => boolean) =>
  items.length === 0 ? -1 : Math.ceil((3 * items.filter(test).length) / items.length);

/** The terms by which a sentence describes patients: those after "if", "in case of" or "people with". */
function statesIn({ words }: Statement): string[] {
  return words.flatMap((word, at) =>
    is(word, "inCase", "if", "when", "among", "person")
      ? words
          .slice(Math.max(0, at - 1), at + 8)
          .filter(isTerm)
          .map(({ stem }) => stem)
      : [],
  );
}

/** What a document as a whole tells about each of its sentences. */
export function contextOf({ text, language, statements }: Outline) {
  const graded = statements.map(
    (one) => one.part.block.label !== undefined || gradeIn(text, one, language) !== undefined,
  );
  const states = statements.map(statesIn);
  const under = new Map<Part, Statement[]>();
  for (const statement of statements)
    for (const heading of above(statement.part, "heading")) {
      if (!under.has(heading)) under.set(heading, []);
      if (under.get(heading)!.length < MOST_WORDS) under.get(heading)!.push(statement);
    }
  const titleWords = statements
    .filter(({ part }) => part === statements[0]!.part)
    .flatMap(({ words }) => words.slice(0, MOST_WORDS));
  // "Chronic kidney disease" in the title is "CKD" in the headings.
  const initials = titleWords.map(({ lower }) => lower[0]).join("");
  const stems = new Set(titleWords.map(({ stem }) => stem));
  const isInTitle = ({ stem, text }: Word) =>
    stems.has(stem) || (/^\p{Lu}{2,}$/u.test(text) && initials.includes(text.toLowerCase()));
  const uses = new Map<string, number>();
  for (const { words } of statements)
    for (const stem of new Set(words.filter(isTerm).map(({ stem }) => stem))) uses.set(stem, (uses.get(stem) ?? 0) + 1);
  /** How common a word is outside a heading's own section. The guideline's subject is common everywhere. */
  function spreadOf({ stem }: Word, heading: Part): number {
    const own = [...heading.statements, ...(under.get(heading) ?? [])];
    const inside = own.filter(({ words }) => words.some((word) => word.stem === stem && isTerm(word))).length;
    return bucket(Math.round((40 * ((uses.get(stem) ?? 0) - inside)) / (statements.length - own.length + 10)));
  }
  return { statements, graded, states, allStates: new Set(states.flat()), under, isInTitle, spreadOf };
}
export type Context = ReturnType<typeof contextOf>;
