import { writeFile } from "node:fs/promises";
import { LANGUAGES, type Language } from "../lib/language/languages.ts";
import { packagePath } from "../lib/packagePath.ts";
import { rebuildGuidelinesModels } from "./rebuildGuidelines.ts";
import { rebuildLanguageModel } from "./rebuildLanguage.ts";
import { rebuildNotesModel } from "./rebuildNotes.ts";
import { rebuildTerminology } from "./rebuildTerminology.ts";

const forEachLanguage =
  (kind: string, rebuild: (data: string, language: Language) => Uint8Array | Promise<Uint8Array>) =>
  async (data: string) => {
    for (const language of LANGUAGES)
      await writeFile(packagePath("models", `${kind}-${language}.model`), await rebuild(data, language));
  };

/** In this order, since the later ones are trained on what the earlier make of their texts. */
const PARTS = {
  language: forEachLanguage("language", rebuildLanguageModel),
  terminology: (data: string) => writeFile(packagePath("models", "terminology.model"), rebuildTerminology(data)),
  notes: forEachLanguage("notes", rebuildNotesModel),
  guidelines: rebuildGuidelinesModels,
};

const [data, ...wanted] = process.argv.slice(2);
if (!data || wanted.some((part) => !Object.hasOwn(PARTS, part))) {
  console.error(`Usage: npm run models -- DATA [${Object.keys(PARTS).join("] [")}]`);
  process.exit(2);
}
for (const [part, rebuild] of Object.entries(PARTS)) {
  if (wanted.length > 0 && !wanted.includes(part)) continue;
  console.error(`Rebuilding the ${part} models`);
  await rebuild(data);
}
