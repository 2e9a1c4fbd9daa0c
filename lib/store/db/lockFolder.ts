import { mkdir, readdir, readFile, realpath, rm, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { UsageError } from "../../errors.ts";

const heldHere = new Set<string>();
const ownClaim = `${process.pid}@${hostname()}`;

/**
 * Two processes on one PGlite folder lose rows silently. Each leaves a claim and then looks for others, so two that
 * start together cannot both win. A claim names its process, so that one left by kill -9 is cleared at once.
 */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  await mkdir(join(folder, "lock"), { recursive: true, mode: 0o700 });
  const claims = await realpath(join(folder, "lock"));
  if (heldHere.has(claims)) throw inUse(folder, ownClaim);
  heldHere.add(claims);
  const unlock = async () => {
    await rm(join(claims, ownClaim), { force: true });
    heldHere.delete(claims);
  };

  await writeFile(join(claims, ownClaim), "");
  for (const claim of await readdir(claims)) {
    if (claim === ownClaim || !/^\d+@/.test(claim)) continue;
    if (mayBeAlive(claim)) {
      await unlock();
      throw (await servedAt(folder)) ? isServed(folder, claim) : inUse(folder, claim);
    }
    await rm(join(claims, claim), { force: true });
  }
  return unlock;
}

/** Tells commands that only read where this process, which holds the lock, serves the database. */
export function announce(folder: string, url: string): Promise<void> {
  return writeFile(join(folder, "lock", ownClaim), url);
}

/** The address that a live process of this machine has announced. */
export async function servedAt(folder: string): Promise<string | undefined> {
  for (const claim of await readdir(join(folder, "lock")).catch(() => [])) {
    if (!/^\d+@/.test(claim) || !claim.endsWith(`@${hostname()}`) || !mayBeAlive(claim)) continue;
    const url = await readFile(join(folder, "lock", claim), "utf8").catch(() => "");
    if (url) return url;
  }
  return undefined;
}

function mayBeAlive(claim: string): boolean {
  const [pid, host] = claim.split("@");
  if (host !== hostname()) return true;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function inUse(folder: string, claim: string): UsageError {
  return new UsageError(
    `The embedded database in ${folder} is in use by process ${claim}, and takes one process at a time. ` +
      "Wait for it or stop it, or set DATABASE_URL to share a Postgres server. " +
      `If that process has ended, delete ${join(folder, "lock")}.`,
  );
}

function isServed(folder: string, claim: string): UsageError {
  return new UsageError(
    `The embedded database in ${folder} is in use by process ${claim}, which is chronoscope serve. ` +
      "Only commands that read, such as sql, status and export, work meanwhile. " +
      "Stop serve with Ctrl-C, and run this command again.",
  );
}
