import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import type { ObjectStore } from "./objectStore.ts";

function undefinedIfMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

export function folderStore(folder: string): ObjectStore {
  const root = resolve(folder);
  function pathOf(key: string): string {
    const path = join(root, key);
    if (!path.startsWith(root + sep)) throw new RangeError("An object key must stay inside its folder.");
    return path;
  }

  return {
    async head(key) {
      const file = await stat(pathOf(key), { bigint: true }).catch(undefinedIfMissing);
      return file && { version: `${file.ino}-${file.mtimeNs}-${file.size}`, modifiedAt: file.mtime, metadata: {} };
    },
    open: async (key) => createReadStream(pathOf(key)),
    get: async (key) => readFile(pathOf(key)).catch(undefinedIfMissing),
    async put(key, bytes) {
      const path = pathOf(key);
      const draft = `${path}.${randomUUID()}.part`;
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      await writeFile(draft, bytes);
      await rename(draft, path);
    },
    delete: async (key) => rm(pathOf(key), { force: true }),
  };
}
