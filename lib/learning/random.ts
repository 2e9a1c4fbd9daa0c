/** A seeded generator. It is plain data, so a checkpoint can hold it. */
export interface Random {
  state: number;
}

export function createRandom(seed: number): Random {
  return { state: seed | 0 };
}

/** A number in [0, 1), by Mulberry32. */
export function nextRandom(random: Random): number {
  random.state = (random.state + 0x6d2b79f5) | 0;
  let bits = Math.imul(random.state ^ (random.state >>> 15), random.state | 1);
  bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
  return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
}

/** An integer in [0, end). */
export function randomBelow(random: Random, end: number): number {
  return Math.floor(nextRandom(random) * end);
}

/** A shuffled copy. */
export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = randomBelow(random, i + 1);
    [result[i], result[j]] = [result[j]!, result[i]!];
  }
  return result;
}
