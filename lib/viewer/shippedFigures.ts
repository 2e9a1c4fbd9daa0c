import { LANGUAGES } from "../language/languages.ts";
import { decodeModelFile, type Figures } from "../learning/modelFile.ts";
import { type ModelKind, shippedModelBytes, shippedModelName } from "../pipeline/registry/shippedModels.ts";

/** What the headers of the shipped models say of their accuracy. Languages that share a table show it once. */
export function shippedFigures(kind: ModelKind): Figures[] {
  const tables = LANGUAGES.flatMap(
    (language) =>
      decodeModelFile(shippedModelBytes(kind, language), shippedModelName(kind, language)).header.figures ?? [],
  );
  return [...new Map(tables.map((table) => [JSON.stringify(table), table])).values()];
}
