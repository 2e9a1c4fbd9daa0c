import { Readable } from "node:stream";
import { extract } from "tar-stream";
import { InputError } from "../../../errors.ts";
import { checkTally, type Tally } from "../batchLimits.ts";
import { type Bytes, blamingData } from "../streams.ts";
import { LINK_MESSAGE, type Member } from "./member.ts";

const DAMAGED = "The tar archive is damaged or cut short";

/** Each member must be read, or left, before the next is asked for. */
export async function* tarMembers(bytes: Bytes, tally: Tally): AsyncGenerator<Member> {
  const archive = extract();
  const input = Readable.from(bytes, { objectMode: false });
  input.on("error", (error) => archive.destroy(error)).pipe(archive);
  try {
    for await (const entry of blamingData(archive, DAMAGED)) {
      const { name, type, size = 0 } = entry.header;
      checkTally(tally, { bytes: size });
      tally.files += 1;
      const chunks = blamingData(entry as Bytes, DAMAGED);
      // With no `return`, a reader that stops early cannot destroy the stream that later members come from.
      const shared = { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) };
      if (type === "symlink" || type === "link") yield { name, bytes: refusingLink() };
      else if (type === "file" || type === "contiguous-file") yield { name, bytes: shared };
      while (!(await chunks.next()).done);
    }
  } finally {
    input.destroy();
  }
}

function refusingLink(): Bytes {
  return { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new InputError(LINK_MESSAGE)) }) };
}
