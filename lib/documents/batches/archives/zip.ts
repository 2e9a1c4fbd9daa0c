import { isUtf8 } from "node:buffer";
import { constants, writeFile } from "node:fs/promises";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { InputError } from "../../../errors.ts";
import { checkTally, MAX_ZIP_BYTES, type Tally } from "../batchLimits.ts";
import { withScratchFile } from "../scratchFile.ts";
import { type Bytes, blameData, blamingData, upTo } from "../streams.ts";
import { LINK_MESSAGE, type Member } from "./member.ts";

const DAMAGED = "The file is not a zip archive, or is damaged or cut short";
const DAMAGED_MEMBER = "The file is damaged inside its zip archive";

/** Hands `read` the members of a zip, which it may read in any order. */
export async function* withZip<Result>(
  bytes: Bytes,
  tally: Tally,
  read: (members: Member[]) => AsyncIterable<Result>,
): AsyncGenerator<Result> {
  yield* withScratchFile(async function* (file) {
    await writeFile(file, upTo(MAX_ZIP_BYTES, "zip archives", bytes));
    const members = await listMembers(file.fd, tally).catch((error) => Promise.reject(blameData(error, DAMAGED)));
    yield* read(members);
  });
}

async function listMembers(descriptor: number, tally: Tally): Promise<Member[]> {
  // yauzl's own decoding of names gives up on the whole archive at the first "../".
  const zip = await yauzl.fromFdPromise(descriptor, { autoClose: false, decodeStrings: false });
  checkTally(tally, { files: zip.entryCount });
  tally.files += zip.entryCount;
  const members: Member[] = [];
  for await (const entry of zip.eachEntry()) {
    // yauzl holds each member to the size that it declares.
    tally.bytes += entry.uncompressedSize;
    checkTally(tally);
    const name = nameOf(entry);
    if (!/[\\/]$/.test(name)) members.push({ name, bytes: blamingData(contents(zip, entry), DAMAGED_MEMBER) });
  }
  return members;
}

/** macOS writes UTF-8 names without setting the flag that says so. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry): string {
  if (isUtf8(fileNameRaw)) return fileNameRaw.toString();
  return yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
}

async function* contents(zip: yauzl.ZipFile, entry: yauzl.Entry): Bytes {
  if (entry.isEncrypted()) throw new InputError("The file is encrypted in its zip archive: zip it with no password");
  if (!entry.canDecodeFileData())
    throw new InputError("The file's compression method is not read: zip it with Deflate");
  if (((entry.externalFileAttributes >>> 16) & constants.S_IFMT) === constants.S_IFLNK)
    throw new InputError(LINK_MESSAGE);
  let checksum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new InputError(DAMAGED_MEMBER);
}
