import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { ChronoscopeError, InputError } from "../../errors.ts";
import { encodingName } from "../metadata/metadata.ts";
import { inWords } from "./batchLimits.ts";

export type Bytes = AsyncIterable<Uint8Array>;

/** Carries an error of the source's own stream through the decoders, which would take it for bad data. */
export class SourceFailure extends Error {}

/** A library's complaint about the data becomes `message`. Our own errors and the system's stay as they are. */
export function blameData(error: unknown, message: string): unknown {
  const known = error instanceof ChronoscopeError || error instanceof SourceFailure;
  return known || (error instanceof Error && "syscall" in error) ? error : new InputError(message);
}

export async function* blamingData<Item>(items: AsyncIterable<Item>, message: string): AsyncGenerator<Item> {
  try {
    yield* items;
  } catch (error) {
    throw blameData(error, message);
  }
}

export async function* upTo(limit: number, what: string, bytes: Bytes): Bytes {
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    if (size > limit) throw new InputError(`The file is larger than the limit of ${inWords(limit)} for ${what}`);
    yield chunk;
  }
}

export async function collect(bytes: Bytes): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of bytes) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/**
 * Reads items until their weights add up to 1, and hands those to `read` along with the whole stream. An error met on
 * the way comes in its turn, so that the items before it are not lost.
 */
export async function* lookAhead<Item, Result>(
  items: AsyncIterable<Item>,
  weigh: (item: Item) => number,
  read: (first: Item[], all: AsyncIterable<Item>) => AsyncIterable<Result>,
): AsyncGenerator<Result> {
  const iterator = items[Symbol.asyncIterator]();
  const first: Item[] = [];
  let failure: { error: unknown } | undefined;
  try {
    for (let weight = 0; weight < 1; ) {
      const { done, value } = await iterator.next();
      if (done) break;
      first.push(value);
      weight += weigh(value);
    }
  } catch (error) {
    failure = { error };
  }
  async function* all() {
    yield* first;
    if (failure) throw failure.error;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  try {
    yield* read(first, all());
  } catch (error) {
    // What `read` made of a stream that broke off matters less than why it did.
    throw failure ? failure.error : error;
  } finally {
    await iterator.return?.();
  }
}

const HEAD_BYTES = 65_536;

/** Hands `read` the start of a file along with all of it. */
export function withHead<Result>(bytes: Bytes, read: (head: Buffer, all: Bytes) => AsyncIterable<Result>) {
  return lookAhead(
    bytes,
    (chunk) => chunk.length / HEAD_BYTES,
    (first, all) => read(Buffer.concat(first).subarray(0, HEAD_BYTES), all),
  );
}

/** UTF-8 without a byte order mark. What is UTF-8 already goes unchecked, so that a bad byte fails only its own row. */
export function asUtf8(bytes: Bytes, encoding = "utf-8"): Bytes {
  return withHead(bytes, async function* (head, all) {
    const marked = getBOMEncoding(head);
    const decoder = new TextDecoder(marked ?? encodingName(encoding), { fatal: true });
    if (decoder.encoding === "utf-8") {
      let skip = marked ? 3 : 0;
      for await (const chunk of all) {
        yield chunk.subarray(skip);
        skip = Math.max(0, skip - chunk.length);
      }
      return;
    }
    async function* decoded() {
      for await (const chunk of all) yield Buffer.from(decoder.decode(chunk, { stream: true }));
      yield Buffer.from(decoder.decode());
    }
    yield* blamingData(decoded(), `The file is not valid ${decoder.encoding}: state its right \`encoding\``);
  });
}
