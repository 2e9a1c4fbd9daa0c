export interface ObjectInfo {
  /** Changes whenever the object is written again. */
  version: string;
  modifiedAt: Date;
  metadata: Record<string, string>;
}

/** A bucket, or a folder that stands for one. Keys use forward slashes. */
export interface ObjectStore {
  /** Undefined when there is no such object. */
  head(key: string): Promise<ObjectInfo | undefined>;
  /** Streams the version that `head` gave. */
  open(key: string, version: string): Promise<AsyncIterable<Uint8Array>>;
  /** Undefined when there is no such object. */
  get(key: string): Promise<Uint8Array | undefined>;
  /** Readers see the whole object or none of it. */
  put(key: string, bytes: Uint8Array): Promise<void>;
  /** Deleting what is not there is no error. */
  delete(key: string): Promise<void>;
}
