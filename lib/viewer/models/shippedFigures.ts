import { LANGUAGES } from "../../language/languages.ts";
import { decodeModelFile, type Figures } from "../../learning/modelFile.ts";
import { type ModelKind, shippedModelBytes, shippedModelName } from "../../pipeline/registry/shippedModels.ts";

/** Checking a model's file takes far longer than the page's queries, so it is done once. */
const known = new Map<ModelKind, (Figures & { language: string })[]>();

/** What the headers of the shipped models say of their accuracy. */
export function shippedFigures(kind: ModelKind) {
  if (!known.has(kind)) {
    const tables = LANGUAGES.flatMap((language) => {
      const { figures } = decodeModelFile(shippedModelBytes(kind, language), shippedModelName(kind, language)).header;
      return figures ? { ...figures, language } : [];
    });
    known.set(kind, tables);
  }
  return known.get(kind)!;
}
