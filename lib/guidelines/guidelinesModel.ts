import { ModelFileError } from "../errors.ts";
import type { Language } from "../language/languages.ts";
import { parseTree, printTree } from "../learning/c45Text.ts";
import type { DecisionTree } from "../learning/c45Tree.ts";
import {
  canDrive,
  currentVersions,
  decodeModelFile,
  encodeModelFile,
  type Figures,
  type ModelHeader,
  readingModel,
} from "../learning/modelFile.ts";
import { decodeWeights, encodeWeights } from "../learning/weightsFile.ts";
import { CUES } from "./scope/cues.ts";
import { type CueTable, cueTableOf } from "./scope/cueTable.ts";
import { SCOPE_VOCABULARY } from "./scope/findScopes.ts";
import { FEATURE_VERSIONS, forEachLayer, type Segmenter } from "./segments/segmenter.ts";

export interface GuidelinesModel {
  language: Language;
  /** The version of the language model that it was trained with, if known. */
  languageModel?: string;
  segmenter: Segmenter;
  tree: DecisionTree;
  cueTable: CueTable;
}

interface Header extends ModelHeader {
  language: Language;
  cues: string[];
  tree: string;
}

export function encodeGuidelinesModel(
  { language, languageModel, segmenter, tree, cueTable }: GuidelinesModel,
  figures?: Figures,
): Uint8Array {
  return encodeModelFile<Header>({
    header: {
      kind: "guidelines",
      language,
      featureVersions: currentVersions(FEATURE_VERSIONS),
      languageModel,
      figures,
      cues: cueTable.cues,
      tree: printTree(tree, SCOPE_VOCABULARY),
    },
    sections: { ...forEachLayer((layer) => encodeWeights(segmenter[layer])), cueRows: cueTable.rows },
  });
}

/** A layer that today's features cannot drive is taken from the `shipped` model of the same language. */
export function decodeGuidelinesModel(
  bytes: Uint8Array,
  name: string,
  shipped?: (language: Language) => GuidelinesModel,
): GuidelinesModel {
  const { header, sections } = decodeModelFile<Header>(bytes, name, "guidelines");
  const { language, languageModel } = header;
  return readingModel(name, () => ({
    language,
    languageModel,
    segmenter: forEachLayer((layer) => {
      if (canDrive(header, layer, FEATURE_VERSIONS[layer])) return decodeWeights(sections[layer]!);
      if (shipped) return shipped(language).segmenter[layer];
      throw new ModelFileError(`${name} was trained with other features than this version of Chronoscope has`);
    }),
    tree: parseTree(header.tree, SCOPE_VOCABULARY, name),
    // The first release did not compress its table.
    cueTable: sections.cueRows
      ? { cues: header.cues, rows: sections.cueRows.slice() }
      : cueTableOf(header.cues, sections.cueTable!),
  }));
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
    '# Cues, in which "it" is the target and "this condition" the governor:',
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
