import { copyFeatures, type Features } from "../../../learning/features.ts";
import { choiceProbabilities, createRanker, finishRanker, learnChoice } from "../../../learning/logLinear.ts";
import { createRandom, shuffled } from "../../../learning/random.ts";
import type { Weights } from "../../../learning/weights.ts";
import { daysOfLabel } from "../../scoring/labelledDates.ts";
import type { EventLabel, LabelledNote } from "../../timeline.ts";
import type { Days } from "../../times/calendar.ts";
import type { Dating } from "../dating.ts";
import { followStory } from "./chooseStarts.ts";
import { type Evidence, readStory } from "./story.ts";

/** A labelled note, dated by rules from its labelled mentions and from relations that a model guessed. */
export interface DatingExample extends Evidence {
  note: LabelledNote;
  dating: Dating;
}

const EPOCHS = 2;
const RATE = 0.03;

interface Choice {
  options: Features[];
  right: boolean[];
}

export function trainDateChooser(examples: DatingExample[], seed: number, base?: Weights): Weights {
  const random = createRandom(seed);
  const choices = collectChoices(shuffled(examples, random), base);
  const ranker = createRanker(base);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { options, right } of shuffled(choices, random)) learnChoice(ranker, options, right, RATE);
  }
  return finishRanker(ranker);
}

/**
 * Each choice leans on those made around it, and must learn how far they can be trusted. So a note is read by weights
 * that have learned from the notes before it, and not from itself.
 */
function collectChoices(examples: DatingExample[], base?: Weights): Choice[] {
  const scout = createRanker(base);
  return examples.flatMap((example) => {
    const { note, dating } = example;
    const choices: Choice[] = [];
    followStory(readStory(dating, example), (fact, candidates, options) => {
      const days = labelledDays(note.labels.mentions[fact] as EventLabel, note.createdAt);
      const right = candidates.map(({ day }) => days !== undefined && days.first <= day && day <= days.last);
      if (!note.checked || note.checked.kept.has(fact)) choices.push({ options: options.map(copyFeatures), right });
      return choiceProbabilities(scout.weights, options);
    });
    for (const { options, right } of choices) learnChoice(scout, options, right, RATE);
    return choices;
  });
}

/** The days on which a fact may start by its label. What was seen or done at the visit needs none. */
function labelledDays({ starts, docTimeRel }: EventLabel, createdAt: string | undefined): Days | undefined {
  const when = starts ?? (docTimeRel === "OVERLAP" ? createdAt : undefined);
  return when === undefined ? undefined : daysOfLabel(when);
}
