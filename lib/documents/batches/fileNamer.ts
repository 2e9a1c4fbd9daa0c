/** Leaves room, within 255 bytes, for Anafora's suffix. */
const MAX_NAME_BYTES = 180;

/**
 * Gives each name a file name that stays in its folder, is valid on any system, and was not given before, whatever its
 * letter case.
 */
export function fileNamer(): (name: string) => string {
  const uses = new Map<string, number>();
  return (name) => {
    const safe = name.replace(/[\p{Cc}/\\:*?"<>|]|^\.|[. ]$/gu, "_") || "_";
    const short = Buffer.from(safe)
      .subarray(0, MAX_NAME_BYTES)
      .toString()
      .replace(/\uFFFD+$/, "");
    let unique = short;
    while (uses.has(unique.toLowerCase())) {
      const count = uses.get(short.toLowerCase())! + 1;
      uses.set(short.toLowerCase(), count);
      unique = `${short}-${count}`;
    }
    uses.set(unique.toLowerCase(), 1);
    return unique;
  };
}
