import { solve } from "../../lib/ilp/solve.ts";
import type { Language } from "../../lib/language/languages.ts";
import { shippedNoteModels } from "../../lib/pipeline/registry/loadModel.ts";
import { analyseNote } from "../../lib/timelines/analyseNote.ts";
import { decode } from "../../lib/timelines/decoding/decode.ts";
import { CONSTRAINTS } from "../../lib/timelines/decoding/labelConstraints.ts";
import type { Problem } from "../../lib/timelines/decoding/problem.ts";
import { findMentions } from "../../lib/timelines/findMentions.ts";
import { noteFeatures } from "../../lib/timelines/relations/noteFeatures.ts";
import { noteProblem } from "../../lib/timelines/relations/noteProblem.ts";
import { NOTE_DATE } from "../speed/corpus.ts";
import { wholeProgram } from "./wholeProgram.ts";

export interface DecodingComparison {
  notes: number;
  /** The processor time of the whole ILP, over that of the decoder. */
  ratio: number;
  sameObjective: boolean;
  /** Notes whose whole ILP glpk.js did not finish. Their time counts, and their objective need only be matched. */
  unfinished: number;
}

/** What the shipped model asks of the decoder for each text. */
export function* problemsOf(texts: Iterable<string>, language: Language = "en"): Generator<Problem> {
  const { notes: model, ...analysers } = shippedNoteModels(language);
  for (const text of texts) {
    const note = { text, language, createdAt: NOTE_DATE };
    const found = findMentions(note, analyseNote(note, analysers, model.settings), model.events);
    const features = noteFeatures(found, model);
    yield noteProblem(features, model);
  }
}

/** Both sides get the same scores and the six constraints of Table 3, with no global features or cycle cuts. */
export function compareDecoding(texts: string[]): DecodingComparison {
  const problems = [...problemsOf(texts)].map((problem) => ({ ...problem, sequence: undefined }));
  const programs = problems.map(wholeProgram);
  const decodeAll = () => problems.map((problem) => decode(problem, { constraints: CONSTRAINTS, cycleCuts: false }));
  // The whole ILP goes first and the decoder runs twice, so that neither is timed while it is being compiled.
  for (const program of programs.slice(0, 10)) solve(program);
  const whole = timed(() => programs.map((program) => solve(program)));
  decodeAll();
  const lazy = timed(decodeAll);

  const sameObjective = problems.every(({ decisions }, note) => {
    const { labelling, optimal } = lazy.result[note]!;
    const objective = decisions.reduce((sum, { scores }, decision) => sum + scores[labelling[decision]!]!, 0);
    const solution = whole.result[note];
    const gain = objective - (solution?.objective ?? -Infinity);
    return optimal && (solution?.optimal ? Math.abs(gain) < 0.01 : gain > -0.01);
  });
  const unfinished = whole.result.filter((solution) => !solution?.optimal).length;
  return { notes: problems.length, ratio: whole.time / lazy.time, sameObjective, unfinished };
}

function timed<Result>(run: () => Result): { result: Result; time: number } {
  const start = process.cpuUsage();
  const result = run();
  const { user, system } = process.cpuUsage(start);
  return { result, time: user + system };
}
