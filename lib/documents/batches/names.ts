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

const CLUTTER_FOLDER = /^(\.(?!\.?$).*|__MACOSX|\$RECYCLE\.BIN|System Volume Information)$/is;
const CLUTTER_FILE = /^(|(eh)?thumbs\.db|desktop\.ini|_SUCCESS|Icon[\r_]|~\$.*|.*~)$/is;
const TOOL_SETTINGS = /^((annotation|visual|tools|kb_shortcuts)\.conf|(typesystem|.+\.schema)\.xml)$/i;

/** Whether a path is what operating systems, editors and annotation tools leave in a folder. */
export function isClutter(path: string): boolean {
  const segments = path.split("/");
  const name = segments.at(-1)!;
  return (
    segments.some((segment) => CLUTTER_FOLDER.test(segment)) || CLUTTER_FILE.test(name) || TOOL_SETTINGS.test(name)
  );
}

export function isArchive(path: string): boolean {
  return /^(zip|tar|tgz|gz)$/.test(extensionOf(path));
}

/** "Seen by Dr. Lee" and "note.001" have a dot but no extension. */
export function extensionOf(path: string): string {
  return /\.([a-z][a-z0-9]{0,7}|7z)$/i.exec(path)?.[1]?.toLowerCase() ?? "";
}
