import { statfs } from "node:fs/promises";
import { expect, test, vi } from "vitest";
import { UsageError } from "../../../lib/errors.ts";
import { blameFullDisk } from "../../../lib/pipeline/local/fullDisk.ts";

vi.mock("node:fs/promises");

test.each([
  [new Error("Aborted"), 10, /disk that holds data is full/],
  [new Error("Aborted"), 1e6, /Aborted/],
  [new UsageError("No such batch"), 10, /No such batch/],
])("%s with %d free blocks is told as %s", async (error, bavail, message) => {
  statfs.mockResolvedValue({ blocks: 1e7, bsize: 4096, bavail });
  await expect(blameFullDisk(error, "data")).rejects.toThrow(message);
});
