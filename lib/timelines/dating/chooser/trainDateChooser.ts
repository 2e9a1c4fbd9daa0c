import { copyFeatures, type Features } from "../../../learning/features.ts";
import { choiceProbabilities, createRanker, finishRanker, learnChoice } from "../../../learning/logLinear.ts";
import { createRandom, shuffled } from "../../../learning/random.ts";
import type { Weights } from "../../../learning/weights.ts";
import type { EventLabel, LabelledNote } from "../../timeline.ts";
import { type Days, parseDay } from "../../times/calendar.ts";
import { daysOfValue, oneDay } from "../../times/timeValues.ts";
import type { Dating } from "../dating.ts";
import { followStory } from "./chooseStarts.ts";
import { readStory } from "./story.ts";

/** A labelled note, dated by rules from its labelled mentions and from relations that a model guessed. */
export interface DatingExample {
  note: LabelledNote;
  dating: Dating;
  presence: Map<number, number>;
}

/** "~" allows a week about a day, a month about a month and a year about a year: days, by the length of the date. */
const SLACK: Record<number, number> = { 10: 7, 7: 31, 4: 365 };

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
  return examples.flatMap(({ note, dating, presence }) => {
    const choices: Choice[] = [];
    followStory(readStory(dating, note, presence), (fact, candidates, options) => {
      const days = labelledDays(note.labels.mentions[fact] as EventLabel, note.createdAt);
      const right = candidates.map(({ day }) => days !== undefined && days.first <= day && day <= days.last);
      choices.push({ options: options.map(copyFeatures), right });
      return choiceProbabilities(scout.weights, options);
    });
    for (const { options, right } of choices) learnChoice(scout, options, right, RATE);
    return choices;
  });
}

/** The days on which a fact may start by its label. What was seen or done at the visit needs none. */
export function labelledDays({ starts, docTimeRel }: EventLabel, createdAt: string | undefined): Days | undefined {
  if (!starts) return docTimeRel === "OVERLAP" && createdAt ? oneDay(parseDay(createdAt)) : undefined;
  const [from = "", to = from] = starts.replace("~", "").split("..");
  const slack = starts.startsWith("~") ? (SLACK[from.length] ?? 0) : 0;
  const [first, last] = [daysOfValue(from)?.first, daysOfValue(to)?.last];
  return first === undefined || last === undefined ? undefined : { first: first - slack, last: last + slack };
}
