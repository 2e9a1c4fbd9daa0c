import { InputError } from "../../errors.ts";

/** Bounds the text of a formula whose conditions cannot each be named just once. */
const MAX_MENTIONS = 4096;

export interface Conditions {
  isAbove(a: number, b: number): boolean;
  wordsOf(condition: number): string;
  /** The end of a lead-in that reverses the conditions of its list: "unless", "in the absence of". */
  denialOf(condition: number): string | undefined;
}

interface Formula {
  text: string;
  operator?: "AND" | "OR";
}

/**
 * How a set of conditions combines. They are taken apart in series (AND) and in parallel (OR), so each is named once
 * however many alternatives follow one another. `conditions` are outermost first.
 */
export function logicOf(conditions: number[], { isAbove, wordsOf, denialOf }: Conditions): string {
  let mentions = 0;
  let isDenied = false;

  function join(operator: "AND" | "OR", parts: number[][]): Formula {
    const texts = parts
      .map(formulaOf)
      .map((part) => (part.operator && part.operator !== operator ? `(${part.text})` : part.text));
    return { text: texts.join(` ${operator} `), operator };
  }

  function formulaOf(set: number[]): Formula {
    const denial = denialOf(set[0]!);
    if (denial === undefined || isDenied || set.some((other) => denialOf(other) !== denial)) return combine(set);
    isDenied = true;
    const { text } = combine(set);
    isDenied = false;
    return { text: `${denial} (${text})` };
  }

  function combine(set: number[]): Formula {
    if (set.length === 1) {
      if (++mentions > MAX_MENTIONS)
        throw new InputError(
          `The conditions of a segment are too tangled to state in ${MAX_MENTIONS} terms, which is the limit`,
        );
      return { text: wordsOf(set[0]!) };
    }
    const stages = stagesOf(set);
    if (stages.length > 1) return join("AND", stages);
    const branches = branchesOf(set);
    if (branches.length > 1) return join("OR", branches);
    const nearest = set.filter((a) => !set.some((b) => isAbove(a, b)));
    return join(
      "OR",
      nearest.map((b) => set.filter((a) => a === b || isAbove(a, b))),
    );
  }

  /** Cuts wherever all that comes before is above all that comes after. */
  function stagesOf(set: number[]): number[][] {
    const stages: number[][] = [];
    let reach = -1;
    set.forEach((a, at) => {
      if (at > reach) stages.push([]);
      stages.at(-1)!.push(a);
      reach = Math.max(
        reach,
        set.findLastIndex((b) => !isAbove(a, b)),
      );
    });
    return stages;
  }

  function branchesOf(set: number[]): number[][] {
    const left = new Set(set);
    return set.flatMap((start) => {
      if (!left.delete(start)) return [];
      const branch = new Set([start]);
      for (const a of branch)
        for (const b of left) if ((isAbove(a, b) || isAbove(b, a)) && left.delete(b)) branch.add(b);
      return [set.filter((member) => branch.has(member))];
    });
  }

  return formulaOf(conditions).text;
}
