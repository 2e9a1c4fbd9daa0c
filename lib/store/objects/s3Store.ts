import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  NoSuchKey,
  NotFound,
  PutObjectCommand,
  type S3Client,
} from "@aws-sdk/client-s3";
import type { ObjectStore } from "./objectStore.ts";

/** An object's version id or, in a bucket that keeps no versions, its ETag, which S3 writes in quotes. */
export function s3Version({ VersionId, ETag }: { VersionId?: string; ETag?: string }): string {
  return VersionId && VersionId !== "null" ? VersionId : ETag!;
}

export function s3Store(client: S3Client, Bucket: string): ObjectStore {
  return {
    async head(Key) {
      const head = await unlessMissing(client.send(new HeadObjectCommand({ Bucket, Key })));
      return head && { version: s3Version(head), modifiedAt: head.LastModified!, metadata: head.Metadata ?? {} };
    },
    async open(Key, version) {
      const pin = version.startsWith('"') ? { IfMatch: version } : { VersionId: version };
      const { Body } = await client.send(new GetObjectCommand({ Bucket, Key, ...pin }));
      return Body as AsyncIterable<Uint8Array>;
    },
    async get(Key) {
      const object = await unlessMissing(client.send(new GetObjectCommand({ Bucket, Key })));
      return object?.Body?.transformToByteArray();
    },
    async put(Key, Body) {
      await client.send(new PutObjectCommand({ Bucket, Key, Body }));
    },
    async delete(Key) {
      await client.send(new DeleteObjectCommand({ Bucket, Key }));
    },
  };
}

/** Any other failure is thrown: taking a refusal for a deletion would erase results. */
async function unlessMissing<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof NoSuchKey || error instanceof NotFound) return undefined;
    throw error;
  }
}
