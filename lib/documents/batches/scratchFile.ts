import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** For what cannot be read as a stream. With no name, the file leaves no notes on the disk even if the process is killed. */
export async function* withScratchFile<Result>(
  use: (file: FileHandle) => AsyncIterable<Result>,
): AsyncGenerator<Result> {
  const path = join(tmpdir(), `chronoscope-${randomUUID()}`);
  const file = await open(path, "wx+", 0o600);
  try {
    await unlink(path);
    yield* use(file);
  } finally {
    await file.close();
  }
}

export async function readAt(file: FileHandle, start: number, length: number): Promise<Buffer<ArrayBuffer>> {
  const buffer = Buffer.alloc(length);
  await file.read(buffer, 0, length, start);
  return buffer;
}
