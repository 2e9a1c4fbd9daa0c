import { perLanguage } from "../../language/languages.ts";
import type { Domain } from "../../terminology/domains.ts";
import { passageOf } from "../../timelines/facts/amounts/readFigures.ts";
import type { Action } from "./criteria.ts";
import { MOST_CHARACTERS } from "./parsing/parseCondition.ts";
import { type CriteriaModels, plays, readPieces, whole } from "./parsing/pieces.ts";

const DONE: (Domain | null)[] = ["drug", "procedure", "measurement", "visit"];

const patternOf = perLanguage(({ criteria: { actions } }) => {
  const groups = Object.entries(actions).map(([name, source]) => `(?<${name}>${whole(source)})`);
  return new RegExp(`(?:(?<![a-z])|(?![a-z]))(?:${groups.join("|")})`, "g");
});

/** The drugs, procedures, tests and visits that a recommendation asks for. Advice against something has none. */
export function readActions(advice: string, models: CriteriaModels): Action[] {
  const words = advice.slice(0, MOST_CHARACTERS);
  const { text, origins } = passageOf(words);
  const cues = Array.from(text.matchAll(patternOf(models.language.language)), ({ index, groups }) => ({
    start: origins[index]!,
    role: Object.keys(groups!).find((name) => groups![name] !== undefined),
  }));
  const pieces = readPieces(words, models);
  // "Stop metformin and start insulin" asks for two things, while "stop aspirin and clopidogrel" asks for one.
  const turns = pieces.filter((piece, at) => {
    const next = pieces[at + 1];
    const asks = cues.some(({ start, role }) => start === next?.start && (role === "start" || role === "stop"));
    return (
      plays(piece, "but") || (plays(piece, "and", "comma") && (asks || (plays(next, "word") && next.tag === "VERB")))
    );
  });
  const actions = pieces.flatMap((piece): Action[] => {
    if (!plays(piece, "term") || (!piece.isSure && piece.folded.length <= 3)) return [];
    const concept = piece.concepts[0]!;
    const from = turns.findLast(({ start }) => start < piece.start)?.start ?? 0;
    const to = turns.find(({ start }) => start > piece.start)?.start ?? Infinity;
    const own = cues.filter(({ start }) => start >= from && start < to && (start < piece.start || start >= piece.end));
    const setting = own.findLast(({ start, role }) => start < piece.start && (role === "aside" || role === "resumes"));
    const stops = own.some(({ role }) => role === "stop");
    if (setting?.role === "aside" || own.some(({ role }) => role === "against")) return [];
    if (!(stops ? concept.domain === "drug" || concept.domain === "habit" : DONE.includes(concept.domain))) return [];
    const { id, name, domain } = concept;
    return [{ words: words.slice(piece.start, piece.end).trim(), concept: { id, name }, domain: domain!, stops }];
  });
  return [...new Map(actions.map((action) => [action.concept.id, action])).values()];
}
