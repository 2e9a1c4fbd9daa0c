/** The two-sided P-value of Student's t-test that the differences have a mean of zero. */
export function pairedTTest(differences: number[]): number {
  const count = differences.length;
  const mean = differences.reduce((sum, value) => sum + value, 0) / count;
  const variance = differences.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (count - 1);
  if (count < 2 || mean === 0) return 1;

  // For whole degrees of freedom the distribution is a finite series in the cosine of this angle.
  const freedom = count - 1;
  const angle = Math.atan(Math.abs(mean) / Math.sqrt((variance / count) * freedom));
  const isOdd = freedom % 2 === 1;
  let series = 0;
  for (let power = Number(isOdd), term = Math.cos(angle) ** power; power < freedom - 1; power += 2) {
    series += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  const within = isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
  return Math.max(1 - within, 0);
}
