import { fileNamer } from "../../documents/batches/fileNamer.ts";
import { isManifest, stemName } from "../../documents/batches/names.ts";
import type { StoredDocument } from "../../exports/storedResults.ts";

/**
 * Names files as `predict` does, but so that they can be uploaded again: a dot would read as the start of an extension,
 * and "manifest" as a manifest.
 */
export function documentNamer(): (document: StoredDocument) => string {
  const unique = fileNamer();
  return (document) => {
    const name = titleOf(document).replaceAll(".", "_");
    return unique(isManifest(`${name}.txt`) ? `_${name}` : name);
  };
}

export function titleOf({ name, hasId }: StoredDocument): string {
  return hasId ? name : stemName(name);
}
