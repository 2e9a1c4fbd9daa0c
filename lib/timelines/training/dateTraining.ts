import type { Weights } from "../../learning/weights.ts";
import { type DatingExample, trainDateChooser } from "../dating/chooser/trainDateChooser.ts";
import { dateByRules } from "../dating/dateEvents.ts";
import type { NoteWithMentions } from "../findMentions.ts";
import type { RelationModel } from "../relations/noteProblem.ts";
import { predictRelations } from "../relations/predictRelations.ts";
import type { EventLabel, LabelledNote, NoteLabels, TimeLabel } from "../timeline.ts";
import { findTimes } from "../times/findTimes.ts";
import type { Example } from "./examples.ts";
import { finishRelationTraining, startRelationTraining, trainRelationPass } from "./relationTraining.ts";

export interface TrainedNote {
  note: LabelledNote;
  found: NoteWithMentions;
  example: Example;
}

const GUESSING_PASSES = 3;
/** The features of every choice are held at once, about 100 kB for a note. The last notes are the newest. */
const MOST_NOTES = 1500;

const hasStarts = ({ mentions }: NoteLabels) => mentions.some((mention) => mention.kind === "event" && mention.starts);

/** With no `Starts`, a note shows what stays undated only if nothing in it could have been dated. */
function teachesDates({ labels, checked }: LabelledNote): boolean {
  if (checked) return checked.kept.size > 0;
  const { mentions, links } = labels;
  const isFact = (index: number) => (mentions[index] as EventLabel).domain !== undefined;
  const isDate = (index: number) => ["DATE", "DURATION"].includes((mentions[index] as TimeLabel).class!);
  const couldBeDated = links.some(
    ({ source, target }) => [source, target].some(isFact) && [source, target].some(isDate),
  );
  return hasStarts(labels) || (!couldBeDated && mentions.some((_, index) => isFact(index)));
}

/**
 * Learns to choose dates from the notes that label `Starts`, going on from `chooser`, or leaves it as it is if none
 * does. It must learn how far to trust links that are predicted, so each half of the notes is linked by a quick model
 * of the other half.
 */
export function trainDates(
  notes: TrainedNote[],
  model: Omit<RelationModel, "genres">,
  base: RelationModel | undefined,
  chooser: Weights | undefined,
): Weights | undefined {
  if (model.settings.features === "paper" || !notes.some(({ note }) => hasStarts(note.labels))) return chooser;
  const settings = { ...model.settings, localIterations: GUESSING_PASSES, iterations: 0 };
  const dated = new Set(notes.filter(({ note }) => teachesDates(note) && note.text.trim()).slice(-MOST_NOTES));
  const examples = [0, 1].flatMap((half) => {
    const training = startRelationTraining(settings, base);
    const others = notes.filter((_, index) => index % 2 !== half).map(({ example }) => example);
    for (let pass = 0; pass < GUESSING_PASSES; pass++) trainRelationPass(training, others, settings);
    const guesser = { ...model, settings, genres: finishRelationTraining(training, settings) };
    return notes
      .filter((note, index) => index % 2 === half && dated.has(note))
      .map((note) => datingExample(note, guesser));
  });
  return trainDateChooser(examples, settings.seed, chooser);
}

function datingExample(
  { note, found: { analysed, mentions }, example }: TrainedNote,
  guesser: RelationModel,
): DatingExample {
  const { docTimeRels, presence, links } = predictRelations(example, guesser);
  // A labelled value may hold what the grammar cannot read.
  const spans = mentions.flatMap(({ kind, start, end }) => (kind === "time" ? [{ kind, start, end }] : []));
  const times = findTimes(analysed, note, spans).values();
  const guessed = mentions.map((mention, index) =>
    mention.kind === "time" ? times.next().value! : { ...mention, docTimeRel: docTimeRels.get(index) ?? "OVERLAP" },
  );
  return { note, analysed, presence, dating: dateByRules(analysed, note, guessed, links).dating };
}
