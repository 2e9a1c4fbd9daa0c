import { analyse } from "../language/analyse.ts";
import type { LanguageModel } from "../language/syntax/languageModel.ts";
import type { Terminology } from "../terminology/terminology.ts";
import { type AnalysedNote, withReaches } from "./assertions/findReaches.ts";
import { cuedNote } from "./events/cuedNote.ts";
import type { Settings } from "./relations/settings.ts";
import type { MentionLabel, Note } from "./timeline.ts";

/** What reads a note before any notes model does. */
export interface Analysers {
  language: LanguageModel;
  terminology: Terminology;
}

/** Parses a note, and finds its terms and cues. No token straddles the edge of a `given` mention. */
export function analyseNote(
  note: Note,
  { language, terminology }: Analysers,
  settings: Pick<Settings, "features">,
  given?: MentionLabel[],
): AnalysedNote {
  const options = { blocks: note.blocks, boundaries: given, paperTokens: settings.features === "paper" };
  return withReaches(cuedNote(analyse(note.text, language, options), terminology));
}
