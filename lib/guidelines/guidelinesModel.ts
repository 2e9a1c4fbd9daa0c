import { ModelFileError } from "../errors.ts";
import type { Language } from "../language/languages.ts";
import { parseTree, printTree } from "../learning/c45Text.ts";
import type { Case, DecisionTree } from "../learning/c45Tree.ts";
import { decodeModelFile, encodeModelFile, type ModelHeader, readingModel } from "../learning/modelFile.ts";
import { decodeWeights, encodeWeights } from "../learning/weightsFile.ts";
import { CUES } from "./scope/cues.ts";
import { SCOPE_VOCABULARY } from "./scope/findScopes.ts";
import { forEachLayer, type Segmenter } from "./segments/segmenter.ts";

export interface GuidelinesModel {
  language: Language;
  segmenter: Segmenter;
  tree: DecisionTree;
  /** The cue vectors that the tree was learned from, a byte a cue and one for the class. They hold no text. */
  cueTable: Uint8Array;
}

interface Header extends ModelHeader {
  language: Language;
  cues: string[];
  tree: string;
}

const CUE_NAMES = CUES.map(({ name, values }) => [name, ...(values ?? [])].join(" "));
const ROW = CUES.length + 1;

export function packCases(cases: Case[]): Uint8Array {
  const table = new Uint8Array(cases.length * ROW);
  cases.forEach(({ values, positive }, row) => {
    table.set(values, row * ROW);
    table[row * ROW + CUES.length] = Number(positive);
  });
  return table;
}

export function unpackCases(table: Uint8Array): Case[] {
  return Array.from({ length: table.length / ROW }, (_, row) => ({
    values: table.subarray(row * ROW, row * ROW + CUES.length),
    positive: table[row * ROW + CUES.length] === 1,
  }));
}

export function encodeGuidelinesModel({ language, segmenter, tree, cueTable }: GuidelinesModel): Uint8Array {
  return encodeModelFile<Header>({
    header: { kind: "guidelines", language, cues: CUE_NAMES, tree: printTree(tree, SCOPE_VOCABULARY) },
    sections: { ...forEachLayer((layer) => encodeWeights(segmenter[layer])), cueTable },
  });
}

export function decodeGuidelinesModel(bytes: Uint8Array, name: string): GuidelinesModel {
  const { header, sections } = decodeModelFile<Header>(bytes, name, "guidelines");
  return readingModel(name, () => {
    if (header.cues.join() !== CUE_NAMES.join()) {
      throw new ModelFileError(
        `${name} was trained with other cues than this version of Chronoscope has: train it again`,
      );
    }
    return {
      language: header.language,
      segmenter: forEachLayer((layer) => decodeWeights(sections[layer]!)),
      tree: parseTree(header.tree, SCOPE_VOCABULARY, name),
      cueTable: sections.cueTable!.slice(),
    };
  });
}

/** The tree as a file to edit, with a key to its cues. */
export function printScopeRules({ language, tree }: GuidelinesModel): string {
  const key = CUES.map(
    ({ name, meaning, values }) => `#   ${name}: ${meaning}${values ? ` (${values.join(", ")})` : ""}`,
  );
  return [
    `# language: ${language}`,
    "# Does a condition (the governor) govern a recommendation or another condition (the target)?",
    '# A leaf says "governs" or "does not govern". (40/3) means 40 training pairs, 3 of which went the other way.',
    "# A leaf without counts is taken as all but certain. Every value of a tested cue needs its branch.",
    "# Cues:",
    ...key,
    "",
    printTree(tree, SCOPE_VOCABULARY),
  ].join("\n");
}

/** Tells a tree file from a model file, whose magic ends in a zero byte. */
export const isTreeFile = (bytes: Uint8Array) => !Buffer.from(bytes.subarray(0, 11)).equals(Buffer.from("CHRONOSCOPE"));

/** The language that a tree file names in the comment that `printScopeRules` wrote, if that is still there. */
export const languageOfTree = (treeText: string) => /^\W{0,4}language: ?(\w+)/im.exec(treeText)?.[1]?.toLowerCase();

export function withEditedTree(base: GuidelinesModel, treeText: string, name: string): GuidelinesModel {
  return { ...base, tree: parseTree(treeText, SCOPE_VOCABULARY, name) };
}
