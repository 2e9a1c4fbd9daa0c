import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { labelStem } from "../../annotations/labelFiles.ts";
import { groupBy } from "../../collections.ts";
import { hasLabelExtension, isClutter, isManifest } from "../../documents/batches/names.ts";
import { formatOf } from "../../documents/formats/formats.ts";
import { UsageError } from "../../errors.ts";
import { checkBatchName } from "../intake/inboxKeys.ts";

export interface LocalFile {
  /** Within the batch, with forward slashes. */
  path: string;
  location: string;
}

export interface LocalBatch {
  name: string;
  /** The folder or file that it is named after; undefined when the user named it. */
  origin?: string | undefined;
  /** Manifests and a FHIR export's patients first, so that no document need be read twice. */
  files: LocalFile[];
}

/**
 * The files under these paths. Unless they are given one name, each folder, table and archive is a batch named after
 * itself, and loose documents belong to the batch of their folder.
 */
export async function localBatches(paths: string[], name?: string): Promise<LocalBatch[]> {
  const parts = await Promise.all([...new Set(paths.map((path) => resolve(path)))].map(describePath));
  const folders = new Set(parts.map((part) => part.folder));
  if (name !== undefined) {
    const prefixOf = (folder: string) => (folders.size > 1 ? `${basename(folder)}/` : "");
    const files = parts.flatMap(({ folder, files }) =>
      files.map((file) => ({ ...file, path: prefixOf(folder) + file.path })),
    );
    return [{ name: checkBatchName(name), files: inOrder(files) }];
  }
  const withManifest = new Set(
    parts.filter((part) => part.files.some((file) => isManifest(file.path))).map((part) => part.folder),
  );
  const originOf = ({ container, folder }: (typeof parts)[number]) =>
    withManifest.has(folder) ? folder : (container ?? folder);
  return [...groupBy(parts, originOf)].map(([origin, members]) => ({
    name: checkBatchName(
      (folders.has(origin) ? basename(origin) : basename(origin).replace(/(\.\w+)?\.gz$|\.\w+$/i, "")) || "batch",
    ),
    origin,
    files: inOrder(members.flatMap((member) => member.files)),
  }));
}

/** A path, with the label files beside it if it is one document's. */
export async function withLabelFiles(path: string): Promise<string[]> {
  const isFile = await stat(path).then(
    (found) => found.isFile(),
    () => false,
  );
  const names = isFile ? await readdir(dirname(path)) : [];
  const beside = names.filter((name) => hasLabelExtension(name) && labelStem(name) === labelStem(basename(path)));
  return [path, ...beside.map((name) => join(dirname(path), name))];
}

async function describePath(location: string): Promise<{ folder: string; container?: string; files: LocalFile[] }> {
  const found = await stat(location).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ENOENT" ? new UsageError(`There is no file or folder ${location}.`) : error;
  });
  if (found.isDirectory()) {
    const files: LocalFile[] = [];
    await walk(location, "", files, []);
    if (files.length === 0) throw new UsageError(`The folder ${location} holds no files.`);
    return { folder: location, files };
  }
  if (!found.isFile()) throw new UsageError(`${location} is a pipe or a device. Save it as a file first.`);
  const path = basename(location);
  const isLoose = formatOf(path) !== undefined || hasLabelExtension(path);
  return { folder: dirname(location), container: isLoose ? undefined : location, files: [{ path, location }] };
}

/** Follows links, but not back into a folder above. Hidden files and folders, such as a data folder, are passed over. */
async function walk(folder: string, prefix: string, files: LocalFile[], above: string[]): Promise<void> {
  const real = await realpath(folder);
  if (above.includes(real)) return;
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (isClutter(entry.name)) continue;
    const location = join(folder, entry.name);
    // A broken link is listed, so that it fails by name when it is read.
    const target = entry.isSymbolicLink() ? await stat(location).catch(() => undefined) : entry;
    if (target?.isDirectory()) await walk(location, `${prefix}${entry.name}/`, files, [...above, real]);
    else if (!target || target.isFile()) files.push({ path: prefix + entry.name, location });
  }
}

function inOrder(files: LocalFile[]): LocalFile[] {
  const distinct = [...groupBy(files, (file) => file.path.normalize()).values()].map(([first, ...others]) => {
    const clash = others.find((other) => other.location !== first!.location);
    if (clash) throw new UsageError(`${first!.location} and ${clash.location} would have the same path in one batch.`);
    return first!;
  });
  const describesOthers = ({ path }: LocalFile) =>
    Number(isManifest(path) || /(^|[/.])Patient\b[^/]*\.ndjson/.test(path));
  return distinct.sort((a, b) => describesOthers(b) - describesOthers(a) || (a.path < b.path ? -1 : 1));
}
