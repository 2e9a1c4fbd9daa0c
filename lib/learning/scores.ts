export interface Counts {
  gold: number;
  predicted: number;
  /** Predictions that are right. */
  correct: number;
  /** Gold items that were found, where that differs from `correct`, as it does under temporal closure. */
  found?: number;
}

export interface Scores {
  precision: number;
  recall: number;
  f1: number;
}

/** As in Clinical TempEval's scorer, predicting nothing is fully precise and finding all of nothing is full recall. */
export function scoresOf({ gold, predicted, correct, found = correct }: Counts): Scores {
  const precision = predicted === 0 ? 1 : correct / predicted;
  const recall = gold === 0 ? 1 : found / gold;
  return { precision, recall, f1: precision + recall === 0 ? 0 : (2 * precision * recall) / (precision + recall) };
}

export function sumCounts(counts: Iterable<Counts>): Required<Counts> {
  const sum = { gold: 0, predicted: 0, correct: 0, found: 0 };
  for (const { gold, predicted, correct, found = correct } of counts) {
    sum.gold += gold;
    sum.predicted += predicted;
    sum.correct += correct;
    sum.found += found;
  }
  return sum;
}
