import { mix } from "../../learning/hash.ts";
import { DEEPEST, type NoteView } from "./noteView.ts";

/** The way from one token to another through their sentence's parse, hashed at several levels of detail. */
export interface DependencyPath {
  /** Every edge label and part of speech, as in the paper. */
  full: number;
  /** The rest leave out `conj` steps, so that all the items of a list look alike. */
  relations: number;
  /** With the preposition or conjunction at each step. */
  marked: number;
  up: number;
  down: number;
  /** How many `conj` steps were left out on each side, up to two. */
  conjuncts: number;
}

export function dependencyPath(view: NoteView, from: number, to: number): DependencyPath | undefined {
  const { tokens } = view.analysed;
  let top = -1;
  for (let a = from, up = 0; a >= 0 && up < DEEPEST && top < 0; a = tokens[a]!.head, up++) {
    for (let b = to, down = 0; b >= 0 && down < DEEPEST; b = tokens[b]!.head, down++) if (a === b) top = a;
  }
  if (top < 0) return undefined;

  const path = { full: view.tag[top]!, relations: 0, marked: 0, up: 0, down: 0, conjuncts: 0 };
  for (const side of SIDES) {
    let conjuncts = 0;
    for (let token = side === "up" ? from : to; token !== top; token = tokens[token]!.head) {
      const step = view.relation[token]! + side.length;
      path.full = mix(mix(path.full, step), view.tag[token]!);
      if (tokens[token]!.relation === "conj") {
        conjuncts++;
        continue;
      }
      path[side]++;
      path.relations = mix(path.relations, step);
      path.marked = mix(mix(path.marked, step), view.marker[token]!);
    }
    path.conjuncts = 3 * path.conjuncts + Math.min(conjuncts, 2);
  }
  return path;
}

const SIDES = ["up", "down"] as const;
