import type { LanguageModel } from "../language/syntax/languageModel.ts";
import { decodeModelFile, encodeModelFile, readingModel } from "../learning/modelFile.ts";
import { type Analysers, analyseNote } from "./analyseNote.ts";
import {
  decodeEventTraining,
  EVENT_EPOCHS,
  type EventTraining,
  encodeEventTraining,
  eventExamples,
  finishEventTraining,
  startEventTraining,
  trainEventEpoch,
  untrainedEvents,
} from "./events/trainEvents.ts";
import { findMentions } from "./findMentions.ts";
import type { NotesModel } from "./notesModel.ts";
import { noteFeatures } from "./relations/noteFeatures.ts";
import { DEFAULT_SETTINGS, type Settings } from "./relations/settings.ts";
import type { LabelledNote } from "./timeline.ts";
import { trainDates } from "./training/dateTraining.ts";
import { toExample } from "./training/examples.ts";
import {
  decodeRelationTraining,
  encodeRelationTraining,
  finishRelationTraining,
  type RelationTraining,
  relationPasses,
  startRelationTraining,
  trainRelationPass,
} from "./training/relationTraining.ts";

export interface TrainingOptions {
  /** Changes to the base's settings, or to the default ones. A base keeps its own `features`. */
  settings?: Partial<Settings> | undefined;
  /** A model to go on from. Layers that the notes do not label stay as they are in it. */
  base?: NotesModel | undefined;
  /** A chooser of dates to go on from where there is no base. Another language's will do. */
  dates?: NotesModel["dates"];
  /** Called after each pass over the notes. */
  onPass?: ((done: number, total: number) => void) | undefined;
}

export interface PausingOptions extends TrainingOptions {
  /** From a run with the same notes and options, which this one finishes exactly as if it had never paused. */
  checkpoint?: Uint8Array | undefined;
  /** Asked after each pass, so every call makes progress. */
  shouldPause: () => boolean;
}

export type TrainingOutcome = { model: NotesModel } | { checkpoint: Uint8Array };

interface Training {
  events: EventTraining;
  relations: RelationTraining;
}

const CHECKPOINT = "notes checkpoint";

/** Learns events, then DocTimeRel and links, then dates. The same notes, in the same order, give the same bytes. */
export function trainNotesModel(notes: LabelledNote[], analysers: Analysers, options: PausingOptions): TrainingOutcome;
export function trainNotesModel(
  notes: LabelledNote[],
  analysers: Analysers,
  options?: TrainingOptions,
): { model: NotesModel };
export function trainNotesModel(
  notes: LabelledNote[],
  analysers: Analysers,
  options: Partial<PausingOptions> = {},
): TrainingOutcome {
  const { base, checkpoint, shouldPause, onPass } = options;
  const settings = {
    ...(base?.settings ?? DEFAULT_SETTINGS),
    ...options.settings,
    ...(base && { features: base.settings.features }),
  };
  const { language } = analysers;
  const baseEvents = base?.events ?? untrainedEvents(language.clusters);
  const clusters = base?.clusters ?? language.clusters;
  const training = checkpoint
    ? decodeCheckpoint(checkpoint)
    : {
        events: startEventTraining(baseEvents, settings.seed),
        relations: startRelationTraining(settings, base),
      };
  const total = EVENT_EPOCHS + relationPasses(settings);
  const pausesHere = () => {
    const done = training.events.epoch + training.relations.passes;
    onPass?.(done, total);
    return done < total && shouldPause?.();
  };
  const analysed = notes.map((note) => analyseNote(note, analysers, settings, note.labels.mentions));

  if (training.events.epoch < EVENT_EPOCHS) {
    const examples = eventExamples(
      notes.map(({ labels, checked }, index) => ({ analysed: analysed[index]!, labels, checked })),
      baseEvents,
    );
    while (training.events.epoch < EVENT_EPOCHS) {
      trainEventEpoch(training.events, examples);
      if (pausesHere()) return { checkpoint: encodeCheckpoint(training, language) };
    }
  }
  const events = finishEventTraining(training.events, baseEvents);

  const related = notes.map((note, index) => {
    const found = findMentions(note, analysed[index]!, events, note.labels.mentions);
    return { note, found, example: toExample(noteFeatures(found, { clusters, settings }), note, settings) };
  });
  const examples = related.map(({ example }) => example);
  while (training.relations.passes < relationPasses(settings)) {
    trainRelationPass(training.relations, examples, settings);
    if (pausesHere()) return { checkpoint: encodeCheckpoint(training, language) };
  }
  const genres = finishRelationTraining(training.relations, settings);
  const dates = trainDates(related, { settings, clusters }, base, base?.dates ?? options.dates);
  return {
    model: { language: language.language, languageModel: language.version, events, settings, genres, clusters, dates },
  };
}

function encodeCheckpoint({ events, relations }: Training, { language }: LanguageModel): Uint8Array {
  const sections = { ...encodeEventTraining(events), ...encodeRelationTraining(relations) };
  return encodeModelFile({ header: { kind: CHECKPOINT, language }, sections });
}

function decodeCheckpoint(bytes: Uint8Array): Training {
  const { sections } = decodeModelFile(bytes, "The checkpoint", CHECKPOINT);
  return readingModel("The checkpoint", () => ({
    events: decodeEventTraining(sections),
    relations: decodeRelationTraining(sections),
  }));
}
