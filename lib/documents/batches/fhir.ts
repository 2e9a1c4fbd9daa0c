import { z } from "zod";
import { InputError } from "../../errors.ts";
import type { Content, Entry, Format, Metadata } from "../document.ts";
import { identityOf, toMetadata } from "../metadata/metadata.ts";
import { formatOfMediaType } from "../readDocument.ts";

const text = z.string().nullish();

const Attachment = z.object({ contentType: text, language: text, data: text, url: text, creation: text });
type Attachment = z.infer<typeof Attachment>;

/** What we need of any resource that another refers to: a Patient's id, or a Binary's data. */
const Resource = z.looseObject({ resourceType: z.string(), id: text });
type Resource = z.infer<typeof Resource>;

const Bundle = z.object({ entry: z.array(z.object({ fullUrl: text, resource: z.unknown().optional() })).default([]) });

const DocumentReference = z.object({
  id: text,
  language: text,
  status: text,
  docStatus: text,
  date: text,
  masterIdentifier: z.object({ value: text }).nullish(),
  subject: z.object({ reference: text, identifier: z.object({ value: text }).nullish() }).nullish(),
  context: z.object({ period: z.object({ start: text, end: text }).nullish() }).nullish(),
  contained: z.array(Resource).default([]),
  content: z.array(z.object({ attachment: Attachment })).min(1),
});
type DocumentReference = z.infer<typeof DocumentReference>;

/** Finds what a reference points to inside the same file. Nothing is ever fetched. */
type Resolve = (reference: string) => Resource | undefined;

/** A DocumentReference's attachments are one document in several formats. The plainest loses least. */
const PREFERRED_FORMATS: Format[] = ["text", "markdown", "html", "docx", "rtf", "pdf"];
const MAX_BUNDLE_DEPTH = 8;

/** The documents of a FHIR R4 DocumentReference or Bundle. Those of a Bundle get their entry's number: `a.json#1.3`. */
export function* fhirEntries(value: unknown, path: string, resolve?: Resolve, depth = 0): Generator<Entry> {
  const metadata: Metadata = {};
  const type = (value as { resourceType?: unknown } | null | undefined)?.resourceType;
  try {
    if (type === "DocumentReference") {
      yield* documentEntries(checked(DocumentReference, value, type), path, resolve, metadata);
    } else if (type === "Bundle") {
      if (depth === MAX_BUNDLE_DEPTH) throw new InputError(`Bundles are nested past the limit of ${depth} levels`);
      const { entry } = checked(Bundle, value, type);
      const inBundle = resolver(entry);
      for (const [index, { resource }] of entry.entries()) {
        yield* fhirEntries(resource, `${path}.${index + 1}`, inBundle, depth + 1);
      }
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield { type: "failure", path, error: error.message, metadata };
  }
}

function checked<Shape>(schema: z.ZodType<Shape>, value: unknown, type: string): Shape {
  const { data, error } = schema.safeParse(value);
  if (error) throw new InputError(`The ${type} is not valid FHIR R4 at \`${error.issues[0]!.path.join(".")}\``);
  return data;
}

function resolver(entries: z.infer<typeof Bundle>["entry"]): Resolve {
  const resources = new Map<string, Resource>();
  for (const entry of entries) {
    const resource = Resource.safeParse(entry.resource).data;
    if (resource && entry.fullUrl) resources.set(entry.fullUrl, resource);
    if (resource?.id) resources.set(`${resource.resourceType}/${resource.id}`, resource);
  }
  return (reference) => resources.get(reference);
}

/** Fills `identity` first, so that a failure can name its note and patient. */
function documentEntries(
  note: DocumentReference,
  path: string,
  outer: Resolve | undefined,
  identity: Metadata,
): Entry[] {
  const resolve: Resolve = (reference) => note.contained.find(({ id }) => `#${id}` === reference) ?? outer?.(reference);
  const noteId = note.id ?? note.masterIdentifier?.value ?? undefined;
  Object.assign(identity, identityOf({ noteId, patientId: patientOf(note, resolve) }));
  const withdrawn = [note.status, note.docStatus].find((code) => code === "entered-in-error" || code === "superseded");
  if (withdrawn) throw new InputError(`The DocumentReference is marked ${withdrawn}, so it is not read`);

  const attachments = note.content.map(({ attachment }) => withData(attachment, resolve)).filter(({ data }) => data);
  if (attachments.length === 0) {
    const lacks = note.content.some(({ attachment }) => attachment.url)
      ? "has only a URL, which is never fetched"
      : "is empty";
    throw new InputError(`The DocumentReference's attachment ${lacks}: export it with its \`data\` inline`);
  }
  const formats = attachments.map(({ contentType }) => formatOfMediaType(contentType ?? "text/plain"));
  const format = PREFERRED_FORMATS.find((candidate) => formats.includes(candidate));
  if (!format) {
    const named = /^[\w.+-]{1,40}\/[\w.+-]{1,80}/.exec(attachments[0]!.contentType ?? "")?.[0] ?? "unknown";
    throw new InputError(`The attachment's type, ${named}, is not one of text, Markdown, HTML, PDF, DOCX and RTF`);
  }
  // A second attachment in the same format can only be a further part, which must not replace the first.
  return attachments
    .filter((_, index) => formats[index] === format)
    .map((attachment, index) => {
      const part = index === 0 ? "" : `-part${index + 1}`;
      const metadata = { ...identity, ...(noteId && { noteId: noteId + part }), ...metadataOf(note, attachment) };
      return { type: "document", path: path + part, content: contentOf(attachment, format), metadata };
    });
}

function withData(attachment: Attachment, resolve: Resolve): Attachment {
  const binary = attachment.data || !attachment.url ? undefined : resolve(attachment.url);
  const inline = binary?.resourceType === "Binary" ? Attachment.safeParse(binary).data : undefined;
  return inline ? { ...attachment, data: inline.data, contentType: inline.contentType } : attachment;
}

function patientOf({ subject }: DocumentReference, resolve: Resolve): string | undefined {
  const reference = subject?.reference ?? "";
  // A contained Patient's id is local to its resource, and would join patients who have nothing in common.
  const target = reference.startsWith("#") ? undefined : resolve(reference);
  if (target?.resourceType === "Patient" && target.id) return target.id;
  const match =
    /(?:^|\/)Patient\/([^/]+)/.exec(reference) ??
    /^Patient\?identifier=(?:[^|]*\|)?(.+)/.exec(reference) ??
    /^urn:uuid:(.+)/.exec(reference);
  return match?.[1] ?? subject?.identifier?.value ?? undefined;
}

function metadataOf(note: DocumentReference, attachment: Attachment): Metadata {
  // `date` is when the reference was made, which may be long after the document. A dateTime may be a year alone.
  const dates = [attachment.creation, note.date, note.context?.period?.end, note.context?.period?.start];
  return toMetadata({
    createdAt: dates.find((date) => date && !/^\d{4}(-\d\d)?$/.test(date)) ?? undefined,
    language: attachment.language ?? note.language ?? undefined,
    encoding: /;\s*charset="?([\w.:-]+)/i.exec(attachment.contentType ?? "")?.[1],
  });
}

function contentOf({ data }: Attachment, format: Format): Content {
  // Buffer would skip what it cannot decode.
  if (/[^\w+/=\s-]/.test(data!)) throw new InputError("The attachment's `data` is not base64");
  return { format, bytes: Buffer.from(data!, "base64") };
}
