import { bestClass } from "./weights.ts";

const PASSES = 8;

/** Symbols and how often each was seen next to a given one. */
type Neighbours = Map<number, number>;

/**
 * The exchange algorithm (Kneser and Ney, 1993): moves each symbol in turn to the class that most raises the likelihood
 * of `sequence` under a class bigram model. Symbols are numbered from the most frequent. Returns the class of each.
 */
export function exchangeClusters(sequence: Int32Array, symbols: number, classes: number): Int32Array {
  const classOf = Int32Array.from({ length: symbols }, (_, symbol) => symbol % classes);
  const after = Array.from({ length: symbols }, (): Neighbours => new Map());
  const before = Array.from({ length: symbols }, (): Neighbours => new Map());
  const counts = new Int32Array(symbols);
  const sizes = new Int32Array(classes);
  const bigrams = new Int32Array(classes * classes);
  for (let i = 1; i < sequence.length; i++) {
    const [left, right] = [sequence[i - 1]!, sequence[i]!];
    // Leaving out a symbol's repeats keeps the two directions of a move apart.
    if (left === right) continue;
    after[left]!.set(right, (after[left]!.get(right) ?? 0) + 1);
    before[right]!.set(left, (before[right]!.get(left) ?? 0) + 1);
    counts[right]!++;
    sizes[classOf[right]!]!++;
    bigrams[classOf[left]! * classes + classOf[right]!]!++;
  }
  const nLogN = Float64Array.from({ length: sequence.length + 1 }, (_, n) => (n === 0 ? 0 : n * Math.log(n)));
  const gains = new Float64Array(classes);

  const byClass = (neighbours: Neighbours): Neighbours => {
    const totals: Neighbours = new Map();
    for (const [symbol, count] of neighbours) totals.set(classOf[symbol]!, (totals.get(classOf[symbol]!) ?? 0) + count);
    return totals;
  };
  const addGains = (firstCell: number, stride: number, count: number) => {
    for (let to = 0, cell = firstCell; to < classes; to++, cell += stride) {
      gains[to]! += nLogN[bigrams[cell]! + count]! - nLogN[bigrams[cell]!]!;
    }
  };

  for (let pass = 0; pass < PASSES; pass++) {
    for (let symbol = 0; symbol < symbols; symbol++) {
      const [next, previous, count] = [byClass(after[symbol]!), byClass(before[symbol]!), counts[symbol]!];
      const move = (to: number, sign: number) => {
        sizes[to]! += sign * count;
        for (const [other, times] of next) bigrams[to * classes + other]! += sign * times;
        for (const [other, times] of previous) bigrams[other * classes + to]! += sign * times;
      };
      move(classOf[symbol]!, -1);
      for (let to = 0; to < classes; to++) gains[to] = -2 * (nLogN[sizes[to]! + count]! - nLogN[sizes[to]!]!);
      for (const [other, times] of next) addGains(other, classes, times);
      for (const [other, times] of previous) addGains(other * classes, 1, times);
      classOf[symbol] = bestClass(gains);
      move(classOf[symbol]!, 1);
    }
  }
  return classOf;
}
