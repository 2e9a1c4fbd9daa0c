import { posix } from "node:path";
import type { Bytes } from "../streams.ts";

/** A file in an archive, under the name that the archive gives it. */
export interface Member {
  name: string;
  /** Nothing is read until this is iterated. */
  bytes: Bytes;
}

export const LINK_MESSAGE = "The file is a link, and links in archives are not followed: pack the file itself";

/**
 * Gives each member of one archive a path of its own, inside the archive. Paths only name documents: nothing is
 * written under them. A second `a.txt` becomes `a (2).txt`.
 */
export function memberPaths(): (name: string) => string {
  const copies = new Map<string, number>();
  return (name) => {
    const segments = name
      .normalize()
      .replace(/\p{Cc}/gu, "_")
      .split(/[\\/]/);
    const wanted = segments.filter((segment) => !/^(\.{0,2}|[a-z]:)$/i.test(segment)).join("/") || "unnamed";
    const folderLength = wanted.length - posix.basename(wanted).length;
    const dot = wanted.indexOf(".", folderLength + 1);
    const [stem, extensions] = dot < 0 ? [wanted, ""] : [wanted.slice(0, dot), wanted.slice(dot)];
    let path = wanted;
    while (copies.has(path)) {
      copies.set(wanted, copies.get(wanted)! + 1);
      path = `${stem} (${copies.get(wanted)})${extensions}`;
    }
    copies.set(path, 1);
    return path;
  };
}
