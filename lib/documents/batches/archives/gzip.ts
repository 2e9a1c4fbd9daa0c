import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { checkTally, type Tally } from "../batchLimits.ts";
import { type Bytes, blamingData } from "../streams.ts";

export async function* gunzip(bytes: Bytes, tally: Tally): Bytes {
  // An error on either side comes out of the iteration, so the callback has nothing to do.
  const stream = pipeline(Readable.from(bytes, { objectMode: false }), createGunzip({ chunkSize: 65_536 }), () => {});
  for await (const chunk of blamingData<Buffer>(stream, "The gzip file is damaged or cut short")) {
    tally.bytes += chunk.length;
    checkTally(tally);
    yield chunk;
  }
}
