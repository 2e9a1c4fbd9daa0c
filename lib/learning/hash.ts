// Model files are keyed by these hashes: changing either function needs a new format version.

/** A 32-bit hash (FNV-1a) of a string, or of a slice of it without copying. */
export function hashText(text: string, start = 0, end = text.length): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

/** The hash of an ordered pair of hashes or small integers. */
export function mix(a: number, b: number): number {
  const hash = Math.imul(Math.imul(a, 0x9e3779b1) ^ (a >>> 15) ^ Math.imul(b + 0x7f4a7c15, 0xc2b2ae35), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}
