import { posix } from "node:path";

/** A row (`#12`), a row of a later sheet (`#Sheet2!12`), or a resource in a Bundle (`#1.3`, `#1.3-part2`). */
const PLACE_IN_FILE = /(?<=\.\w{1,8})#(?:[\d.]+(?:-part\d+)?|[^/]*!\d+)$/;

/** The file that an entry is or comes from: `notes.csv` for `notes.csv#12`. */
export function fileOfEntry(path: string): string {
  return path.replace(PLACE_IN_FILE, "");
}

/** A file's name without its folder and its extension. A table's row keeps its number: `notes#12`. */
export function stemName(path: string): string {
  const file = fileOfEntry(path);
  return posix.basename(file).replace(/(?<=.)\.[a-z][a-z0-9]{0,7}$/i, "") + path.slice(file.length);
}

export function hasLabelExtension(path: string): boolean {
  return /\.(xml|xmi|ann)$/i.test(path);
}

export function isManifest(path: string): boolean {
  return /^manifest( \(\d+\))?\.\w+(\.gz)?$/i.test(posix.basename(path));
}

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
