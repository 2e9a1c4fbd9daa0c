import { analyseNote } from "./analyseNote.ts";
import { assembleTimeline } from "./assembleTimeline.ts";
import type { DecodingRules } from "./decoding/decode.ts";
import { findMentions } from "./findMentions.ts";
import type { NoteModels } from "./notesModel.ts";
import { noteFeatures } from "./relations/noteFeatures.ts";
import { predictRelations } from "./relations/predictRelations.ts";
import type { Note, NoteLabels, Timeline } from "./timeline.ts";

export interface ExtractionOptions extends Partial<DecodingRules> {
  /** Its mentions are taken as they are. Its links and DocTimeRels are not read. */
  given?: NoteLabels | undefined;
}

/** From a note's text to its dated timeline. */
export function extractTimeline(note: Note, models: NoteModels, options: ExtractionOptions = {}): Timeline {
  const { notes } = models;
  const given = options.given?.mentions;
  const found = findMentions(note, analyseNote(note, models, notes.settings, given), notes.events, given);
  const features = noteFeatures(found, notes);
  return assembleTimeline(found, predictRelations(features, notes, options), notes.dates);
}
