import { createHash } from "node:crypto";
import { ModelFileError } from "../errors.ts";

// Layout: MAGIC, format version (4 bytes), SHA-256 of all that follows, index length (4 bytes), JSON index, sections.
const MAGIC = Buffer.from("CHRONOSCOPE\0");
const FORMAT_VERSION = 1;
const CHECKSUM_START = MAGIC.length + 4;
const BODY_START = CHECKSUM_START + 32;

export interface ModelHeader {
  kind: string;
  language: string;
  /** For each layer, the version of the features that it was trained with. The first release wrote none: all were 1. */
  featureVersions?: Record<string, number>;
  /** The `version` of the language model whose tags and parses it learned from. */
  languageModel?: string | undefined;
  figures?: Figures | undefined;
}

/** How a shipped model scored, as a table to show. Each row starts with the name of its measure. */
export interface Figures {
  caption: string;
  headings: string[];
  rows: string[][];
}

/** A layer's features as this release computes them. */
export interface FeatureVersion {
  /** Rises with every change to the layer's templates. */
  current: number;
  /** The oldest version whose weights still mean what they did. It stays put while templates are only added. */
  oldestUsable: number;
}

export const currentVersions = (layers: Record<string, FeatureVersion>): Record<string, number> =>
  Object.fromEntries(Object.entries(layers).map(([layer, { current }]) => [layer, current]));

/** Whether today's features can drive a stored layer. One from a later release cannot be trusted either. */
export function canDrive(header: ModelHeader, layer: string, { current, oldestUsable }: FeatureVersion): boolean {
  const version = header.featureVersions ? header.featureVersions[layer] : 1;
  return version !== undefined && version >= oldestUsable && version <= current;
}

export type Sections = Record<string, Uint8Array>;

export interface ModelFile<Header extends ModelHeader = ModelHeader> {
  header: Header;
  sections: Sections;
}

const sha256 = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest();

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

export function encodeModelFile<Header extends ModelHeader>({ header, sections }: ModelFile<Header>): Uint8Array {
  const names = Object.keys(sections).sort();
  const index = Buffer.from(JSON.stringify({ header, sizes: names.map((name) => [name, sections[name]!.length]) }));
  const body = Buffer.concat([uint32(index.length), index, ...names.map((name) => sections[name]!)]);
  return Buffer.concat([MAGIC, uint32(FORMAT_VERSION), sha256(body), body]);
}

/** Checks the file and splits it. `name` is for messages; with a `kind`, a model of any other is refused. */
export function decodeModelFile<Header extends ModelHeader = ModelHeader>(
  bytes: Uint8Array,
  name: string,
  kind?: string,
): ModelFile<Header> {
  const body = checkedBody(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), name);
  const file = readingModel(name, () => splitBody<Header>(body));
  if (kind !== undefined && file.header.kind !== kind) {
    throw new ModelFileError(`${name} is a ${file.header.kind} model, but a ${kind} model is needed`);
  }
  return file;
}

/** A short name for a model file's content, from its checksum. */
export const contentVersion = (bytes: Uint8Array) =>
  Buffer.from(bytes.subarray(CHECKSUM_START, CHECKSUM_START + 4)).toString("hex");

/** Runs a decoder of sections, so that a section that is missing or malformed is refused by the file's name. */
export function readingModel<Model>(name: string, decode: () => Model): Model {
  try {
    return decode();
  } catch (cause) {
    if (cause instanceof ModelFileError) throw cause;
    throw new ModelFileError(`${name} is corrupt: a part of it is missing or malformed`, { cause });
  }
}

function checkedBody(file: Buffer, name: string): Buffer {
  if (!MAGIC.equals(file.subarray(0, MAGIC.length))) {
    throw new ModelFileError(`${name} is not a Chronoscope model file`);
  }
  if (file.length < BODY_START) throw new ModelFileError(`${name} is corrupt: it ends early`);
  const version = file.readUInt32LE(MAGIC.length);
  if (version !== FORMAT_VERSION) {
    const [age, remedy] =
      version > FORMAT_VERSION ? ["a newer", "upgrade Chronoscope"] : ["an older", "train it again"];
    throw new ModelFileError(`${name} has ${age} format (version ${version}, not ${FORMAT_VERSION}): ${remedy}`);
  }
  const body = file.subarray(BODY_START);
  if (!sha256(body).equals(file.subarray(CHECKSUM_START, BODY_START))) {
    throw new ModelFileError(`${name} is corrupt: its checksum does not match`);
  }
  return body;
}

function splitBody<Header extends ModelHeader>(body: Buffer): ModelFile<Header> {
  let position = 4 + body.readUInt32LE(0);
  const index: { header: Header; sizes: [string, number][] } = JSON.parse(body.toString("utf8", 4, position));
  const sections = index.sizes.map(([name, size]) => {
    position += size;
    return [name, new Uint8Array(body.buffer, body.byteOffset + position - size, size)] as const;
  });
  return { header: index.header, sections: Object.fromEntries(sections) };
}
