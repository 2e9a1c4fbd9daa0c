import { statfs } from "node:fs/promises";
import { ChronoscopeError } from "../../errors.ts";

/** One file of Postgres's log. It deletes one that it could not finish, so a disk can be too full without being at zero. */
const NEEDED_BYTES = 16 * 2 ** 20;

/** The embedded database does not say why a write failed, so a failure on a full disk is put down to the disk. */
export async function blameFullDisk(error: unknown, folder: string): Promise<never> {
  const disk = error instanceof ChronoscopeError ? undefined : await statfs(folder).catch(() => undefined);
  if (!disk || disk.blocks === 0 || disk.bavail * disk.bsize > NEEDED_BYTES) throw error;
  throw new ChronoscopeError(`The disk that holds ${folder} is full. Free some space, and run the command again.`);
}
