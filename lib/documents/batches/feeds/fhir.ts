import type { z } from "zod";
import { InputError } from "../../../errors.ts";
import type { Content, Entry, Metadata } from "../../document.ts";
import { fromBase64 } from "../../formats/decodeText.ts";
import { FORMAT_IDS, FORMAT_NAMES, formatOfBytes, formatOfMediaType } from "../../formats/formats.ts";
import { identityOf, toMetadata } from "../../metadata/metadata.ts";
import { Attachment, Bundle, checked, type Note, noteOf, Patient, Resource } from "./fhirResources.ts";
import { asPart, furtherParts, textPart, wholeDate, withdrawal } from "./parts.ts";

/** Finds what a reference points to inside the same file. Nothing is ever fetched. */
type Resolve = (reference: string) => Resource | undefined;

const MAX_BUNDLE_DEPTH = 8;

/** The entries of a FHIR R4 resource; none if it has no bearing on notes. A Bundle's get their number: `a.json#1.3`. */
export function* fhirEntries(value: unknown, path: string, resolve?: Resolve, depth = 0): Generator<Entry> {
  const metadata: Metadata = {};
  const { resourceType: type, id } = Resource.safeParse(value).data ?? (value as Partial<Resource> | null) ?? {};
  try {
    if (type === "DocumentReference" || type === "DiagnosticReport") {
      yield* noteEntries(noteOf(value, type), path, resolve, metadata);
    } else if (type === "Patient" && id) {
      const { patientId = id, ...person } = toMetadata({
        patientId: checked(Patient, value, type).id!,
        ...personOf(value),
      });
      if (person.sex || person.birthDate) yield { type: "patient", path, metadata: { patientId, ...person } };
    } else if (type === "Binary" && id) {
      const binary = checked(Attachment, value, type);
      // Most are pictures of other things, and only a note that refers to one has a use for it.
      if (binary.data && formatIn(binary)) {
        yield {
          type: "binary",
          path,
          id,
          content: contentOf(binary),
          metadata: toMetadata({ encoding: charsetOf(binary) }),
        };
      }
    } else if (type === "Bundle") {
      if (depth === MAX_BUNDLE_DEPTH) throw new InputError(`Bundles are nested past the limit of ${depth} levels`);
      const { entry } = checked(Bundle, value, type);
      const { find, used } = resolver(entry);
      // Binaries come last, and only those that no note here has taken.
      const isBinary = (index: number) =>
        (entry[index]!.resource as Partial<Resource> | null)?.resourceType === "Binary";
      for (const index of [...entry.keys()].sort((a, b) => Number(isBinary(a)) - Number(isBinary(b)))) {
        const { resource } = entry[index]!;
        if (!(isBinary(index) && used.has(resource)))
          yield* fhirEntries(resource, `${path}.${index + 1}`, find, depth + 1);
      }
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield { type: "failure", path, error: error.message, metadata };
  }
}

function resolver(entries: z.infer<typeof Bundle>["entry"]): { find: Resolve; used: Set<unknown> } {
  const resources = new Map<string, unknown>();
  const used = new Set<unknown>();
  for (const { fullUrl, resource } of entries) {
    const { resourceType, id } = Resource.safeParse(resource).data ?? {};
    if (fullUrl) resources.set(fullUrl, resource);
    if (id) resources.set(`${resourceType}/${id}`, resource);
  }
  const find = (reference: string) => {
    used.add(resources.get(reference));
    return Resource.safeParse(resources.get(reference)).data;
  };
  return { find, used };
}

const idIn = (reference: string | null | undefined, type: string) =>
  new RegExp(`(?:^|/)${type}/([^/?]+)`).exec(reference ?? "")?.[1];

/** Fills `identity` first, so that a failure can name its note and patient. */
function noteEntries(note: Note, path: string, outer: Resolve | undefined, identity: Metadata): Entry[] {
  const resolve: Resolve = (reference) => note.contained.find(({ id }) => `#${id}` === reference) ?? outer?.(reference);
  Object.assign(identity, identityOf({ noteId: note.id ?? undefined, patientId: patientOf(note, resolve) }));
  const { noteId } = identity;
  const attachments = note.attachments.map((attachment) => withData(attachment, resolve));
  if (note.isWithdrawn) {
    if (!noteId) throw new InputError(`The ${note.type} is withdrawn, and has no \`id\` to say which note is meant`);
    const revised = toMetadata({ revisedAt: note.meta?.lastUpdated ?? undefined });
    return [withdrawal(path, noteId, { ...identity, ...revised })];
  }
  const metadataOf = (attachment: Attachment = {}) => ({ ...identity, ...described(note, attachment, resolve) });

  // A note's attachments are one document in several formats, of which the plainest loses least.
  const inline = attachments.filter(({ data }) => data);
  const format = FORMAT_IDS.find((candidate) => inline.some((attachment) => formatIn(attachment) === candidate));
  if (format) {
    return inline
      .filter((attachment) => formatIn(attachment) === format)
      .map((one, i) =>
        asPart<Entry & { type: "document" }>(
          { type: "document", path, content: contentOf(one), metadata: metadataOf(one) },
          i,
        ),
      );
  }
  const rank = ({ contentType }: Attachment) => (FORMAT_IDS.indexOf(formatOfMediaType(contentType ?? "")!) + 100) % 100;
  const apart = attachments.filter(({ url }) => idIn(url, "Binary")).sort((a, b) => rank(a) - rank(b));
  if (apart.length > 0) {
    return apart
      .filter((attachment) => rank(attachment) === rank(apart[0]!))
      .map((one, i) =>
        asPart<Entry & { type: "reference" }>(
          { type: "reference", path, id: idIn(one.url, "Binary")!, metadata: metadataOf(one) },
          i,
        ),
      );
  }
  if (note.conclusion?.trim()) {
    const warnings = attachments.length > 0 && ["Only the report's `conclusion` was read, and not its `presentedForm`"];
    return [textPart(path, note.conclusion, { ...metadataOf(), ...(warnings && { warnings }) })];
  }
  // A laboratory's report is only a list of Observations.
  if (note.type === "DiagnosticReport" && attachments.length === 0) return [];
  throw new InputError(whyUnread(note.type, inline[0], attachments));
}

function whyUnread(type: string, inline: Attachment | undefined, attachments: Attachment[]): string {
  if (inline) {
    const named = /^[\w.+-]{1,40}\/[\w.+-]{1,80}/.exec(inline.contentType ?? "")?.[0] ?? "unknown";
    return `The attachment's type, ${named}, is not one of ${FORMAT_NAMES}`;
  }
  const lacks = attachments.some(({ url }) => url) ? "has only a URL, which is never fetched" : "is empty";
  return `The ${type}'s attachment ${lacks}: export it with its \`data\` inline`;
}

function withData(attachment: Attachment, resolve: Resolve): Attachment {
  const { data, url } = attachment;
  const binary = data || !url ? undefined : (resolve(url) ?? resolve(`Binary/${idIn(url, "Binary")}`));
  const inline = binary?.resourceType === "Binary" ? Attachment.safeParse(binary).data : undefined;
  return inline ? { ...attachment, data: inline.data, contentType: inline.contentType } : attachment;
}

function patientOf({ subject }: Note, resolve: Resolve): string | undefined {
  const reference = subject?.reference ?? "";
  // A contained Patient's id is local to its resource, and would join patients who have nothing in common.
  const target = reference.startsWith("#") ? undefined : resolve(reference);
  if (target?.resourceType === "Patient" && target.id) return target.id;
  const match = /^Patient\?identifier=(?:[^|]*\|)?(.+)/.exec(reference) ?? /^urn:uuid:(.+)/.exec(reference);
  return idIn(reference, "Patient") ?? match?.[1] ?? subject?.identifier?.value ?? undefined;
}

function personOf(resource: unknown) {
  const { gender, birthDate } = Patient.safeParse(resource).data ?? {};
  return { sex: gender ?? undefined, birthDate: birthDate ?? undefined };
}

function described(note: Note, attachment: Attachment, resolve: Resolve): Metadata {
  const replaces = note.replaces.flatMap((target) => {
    const reference = target?.reference ?? "";
    const id = resolve(reference)?.id ?? idIn(reference, "DocumentReference") ?? /^urn:uuid:(.+)/.exec(reference)?.[1];
    return identityOf({ noteId: id ?? target?.identifier?.value ?? undefined }).noteId ?? [];
  });
  const metadata = toMetadata({
    // A DocumentReference's own date is when the reference was made, which may be long after the document.
    createdAt: wholeDate(attachment.creation, ...note.dates),
    language: attachment.language ?? note.language ?? undefined,
    encoding: charsetOf(attachment),
    revisedAt: note.meta?.lastUpdated ?? undefined,
    ...personOf(resolve(note.subject?.reference ?? "")),
  });
  return { ...metadata, ...(replaces.length > 0 && { replaces: [...replaces, ...replaces.flatMap(furtherParts)] }) };
}

const charsetOf = ({ contentType }: Attachment) => /;\s*charset="?([\w.:-]+)/i.exec(contentType ?? "")?.[1];

/** Servers call anything application/octet-stream. */
const formatIn = ({ contentType, data }: Attachment) =>
  formatOfMediaType(contentType ?? "text/plain") ?? formatOfBytes(Buffer.from(data!.slice(0, 4096), "base64"));

function contentOf(attachment: Attachment): Content {
  return { format: formatIn(attachment)!, bytes: fromBase64(attachment.data!, "The attachment's `data`") };
}
