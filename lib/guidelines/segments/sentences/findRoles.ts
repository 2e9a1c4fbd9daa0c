/** A tagger of sentences: each gives advice, holds only conditions, or does neither. */
import type { Weights } from "../../../learning/weights.ts";
import { isSureOrder } from "../../outline/force.ts";
import type { Outline, Statement } from "../../outline/outline.ts";
import { chancesOf, type Example, exampleOf, type Move, partialExample, type Step } from "../chainField.ts";
import { isAnalysed, possibleRoles, ROLES, type Role } from "./roles.ts";
import { sentenceFeatures } from "./sentenceFeatures.ts";

/** A sentence's own role, and the pairs of roles that go together. */
const EVENTS = [
  "advice",
  "conditions",
  "none none",
  "advice advice",
  "conditions conditions",
  "advice conditions",
  "conditions advice",
];
export const ROLE_EVENTS = EVENTS.length;

const moveOf = (from: number, to: number, events: string[]): Move => ({
  from,
  to,
  events: events.map((event) => EVENTS.indexOf(event)).filter((event) => event >= 0),
});
const FIRST_MOVES = ROLES.map((role, to) => moveOf(0, to, [role]));
const MOVES = ROLES.flatMap((last, from) => ROLES.map((role, to) => moveOf(from, to, [role, `${last} ${role}`])));

const SENTENCES_IN_EXCERPT = 80;

/**
 * The chance from which a role is given. Labelled excerpts are denser in advice than whole documents are, and a wrong
 * heading spoils all that is under it.
 */
function leastChance({ statements }: Outline, { part, force }: Statement): number {
  if (part.matter === "background") return isSureOrder(force) && part.numbered ? 0.45 : 0.95;
  if (part.block.kind === "heading") return Math.min(0.85, Math.max(0.45, part.extent / SENTENCES_IN_EXCERPT / 2));
  return statements.length > 3 * SENTENCES_IN_EXCERPT && !isSureOrder(force) ? 0.65 : 0.45;
}

/** Only the sentences of one paragraph or one list bear on each other. */
function chainsOf(outline: Outline): { statements: Statement[]; steps: Step[] }[] {
  const featuresOf = sentenceFeatures(outline);
  const chains: Statement[][] = [];
  for (const statement of outline.statements.filter((one) => isAnalysed(outline, one))) {
    const { part } = statement;
    if (chains.length > 0 && (part.opener || statement !== part.statements[0])) chains.at(-1)!.push(statement);
    else chains.push([statement]);
  }
  return chains.map((statements) => ({
    statements,
    steps: statements.map((one, at) => ({ features: featuresOf(one), moves: at === 0 ? FIRST_MOVES : MOVES })),
  }));
}

/** The role of each of the outline's sentences. */
export function findRoles(outline: Outline, weights: Weights): Role[] {
  const roles = outline.statements.map((): Role => "none");
  for (const { statements, steps } of chainsOf(outline)) {
    const allowed = steps.map(({ features, moves }, at) => {
      const possible = possibleRoles(statements[at]!);
      return { features, moves: moves.filter(({ to }) => possible.includes(ROLES[to]!)) };
    });
    chancesOf(allowed, weights).forEach((chances, at) => {
      const chanceOf = (role: Role) =>
        allowed[at]!.moves.reduce((sum, { to }, move) => sum + (ROLES[to] === role ? chances[move]! : 0), 0);
      const role = chanceOf("advice") > chanceOf("conditions") ? "advice" : "conditions";
      if (chanceOf(role) > leastChance(outline, statements[at]!)) roles[statements[at]!.index] = role;
    });
  }
  return roles;
}

export function roleExamples(outline: Outline, roles: Role[], weights: Weights): Example[] {
  return chainsOf(outline).map(({ statements, steps }) => {
    const path = statements.map(({ index }) => ROLES.indexOf(roles[index]!));
    const gold = steps.map(
      ({ moves }, at) => moves.find(({ from, to }) => from === (path[at - 1] ?? 0) && to === path[at])!,
    );
    return exampleOf(steps, gold, weights);
  });
}

/** `allowed` has the roles that each sentence may have. */
export function checkedRoleExamples(outline: Outline, allowed: Role[][], weights: Weights): Example[] {
  return chainsOf(outline).flatMap(({ statements, steps }) =>
    partialExample(steps, ({ to }, at) => allowed[statements[at]!.index]!.includes(ROLES[to]!), weights),
  );
}
