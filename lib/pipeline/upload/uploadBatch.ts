import { createReadStream } from "node:fs";
import { access, constants, stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { ListObjectsV2Command, type S3Client } from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import { UsageError } from "../../errors.ts";
import { s3Store, s3Version } from "../../store/objects/s3Store.ts";
import type { BatchReport } from "../../store/queue/batchStatus.ts";
import { inboxKey } from "../intake/inboxKeys.ts";
import type { LocalFile } from "../local/localBatches.ts";
import type { BatchRef } from "../services.ts";
import { reportKey, reportsBucketOf } from "./reportLocation.ts";

export interface Destination {
  client: S3Client;
  bucket: string;
  ref: BatchRef;
}

/** The version that each path was given. */
export type Uploaded = Map<string, string>;

const FILES_AT_ONCE = 8;
const PART_BYTES = 8 * 2 ** 20;
const MAX_PARTS = 10_000;
const POLL_MS = 2000;

/** So that a batch is not left half sent for a file that could have been named at the start. */
export async function checkReadable(files: LocalFile[]): Promise<void> {
  for (const { location } of files) {
    await access(location, constants.R_OK).catch(() => {
      throw new UsageError(`${location} cannot be read, so nothing was sent.`);
    });
  }
}

/** Streams each file, a large one in parts. */
export async function uploadBatch(
  { client, bucket, ref }: Destination,
  files: LocalFile[],
  metadata: Record<string, string>,
  onProgress: (sent: number) => void,
): Promise<Uploaded> {
  const uploaded: Uploaded = new Map();
  const waiting = files.toReversed();
  async function sendWaiting(): Promise<void> {
    for (let file = waiting.pop(); file; file = waiting.pop()) {
      const partSize = Math.max(PART_BYTES, Math.ceil((await stat(file.location)).size / MAX_PARTS));
      const params = {
        Bucket: bucket,
        Key: inboxKey(ref, file.path),
        Body: createReadStream(file.location),
        Metadata: metadata,
      };
      uploaded.set(file.path, s3Version(await new Upload({ client, params, partSize }).done()));
      onProgress(uploaded.size);
    }
  }
  // After a failure, the other senders find nothing more to do.
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, sendWaiting)).finally(() => waiting.splice(0));
  return uploaded;
}

/** The first report in which these very versions are unpacked and nothing is pending; undefined past the deadline. */
export async function awaitReport(
  { client, bucket, ref }: Destination,
  uploaded: Uploaded,
  deadline: number,
  onReport: (report: BatchReport) => void,
): Promise<BatchReport | undefined> {
  const [Bucket, key] = [reportsBucketOf(bucket), reportKey(ref)];
  for (let seen: string | undefined; Date.now() < deadline; await sleep(POLL_MS)) {
    // Listed first: to a role that may list only its own prefix, a missing object looks like a refusal.
    const { Contents: [listed] = [] } = await client.send(
      new ListObjectsV2Command({ Bucket, Prefix: key, MaxKeys: 1 }),
    );
    if (listed?.Key !== key || listed.ETag === seen) continue;
    seen = listed.ETag;
    const bytes = await s3Store(client, Bucket).get(key);
    if (!bytes) continue;
    const report: BatchReport = JSON.parse(new TextDecoder().decode(bytes));
    onReport(report);
    const arrived = report.sources.filter(({ path, version, unpacked }) => unpacked && uploaded.get(path) === version);
    if (arrived.length === uploaded.size && report.counts.pending === 0) return report;
  }
  return undefined;
}
