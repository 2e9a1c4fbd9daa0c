import { InputError } from "../errors.ts";
import type { Span } from "../language/text/layout.ts";
import { DOMAINS } from "../terminology/domains.ts";
import {
  DOC_TIME_RELS,
  type EventMention,
  LINK_TYPES,
  type Link,
  type MentionLabel,
  MODALITIES,
  type NoteLabels,
  POLARITIES,
  SUBJECTS,
  TIME_CLASSES,
} from "../timelines/timeline.ts";

/** A mention's properties, which every label format is read into and written from. Most have THYME's names. */
export const PROPERTIES = {
  event: [
    { name: "DocTimeRel", field: "docTimeRel", values: DOC_TIME_RELS },
    { name: "Type", field: "eventType" },
    { name: "Degree", field: "degree" },
    { name: "Polarity", field: "polarity", values: POLARITIES },
    { name: "ContextualModality", field: "modality", values: MODALITIES },
    { name: "Subject", field: "subject", values: SUBJECTS },
    { name: "Domain", field: "domain", values: DOMAINS },
    { name: "Name", field: "name" },
    { name: "Amount", field: "amount" },
    { name: "Starts", field: "starts" },
    { name: "Ends", field: "ends" },
  ],
  time: [
    { name: "Class", field: "class", values: TIME_CLASSES },
    { name: "Value", field: "value" },
  ],
} as Record<MentionLabel["kind"], { name: string; field: string; values?: readonly string[] }[]>;

export const ENTITY_TYPES = { event: "EVENT", time: "TIMEX3" } as const;

/** What E3C and later THYME releases call our values. */
const SYNONYMS: Record<string, Record<string, string>> = {
  DocTimeRel: { ISCONTAINED: "OVERLAP", CONTAINS: "BEFORE/OVERLAP" },
  "link type": { SIMULTANEOUS: "OVERLAP", NOTEDON: "OVERLAP", CONTAINSSUBEVENT: "CONTAINS" },
};

/** A mention as a file gives it. `place` names it in messages. */
export interface FileMention {
  id: string;
  place: string;
  kind: MentionLabel["kind"];
  pieces: Span[];
  property(name: string): string | undefined;
}

export interface FileLink {
  place: string;
  source: string;
  type: string;
  target: string;
}

/** THYME marks the note's date and section dates apart, and links them like any other time. */
export function mentionKind(type: string): MentionLabel["kind"] | undefined {
  if (/^event$/i.test(type)) return "event";
  return /^(timex3?|doctime|sectiontime)$/i.test(type) ? "time" : undefined;
}

/** `otherIds` are annotations that are no mentions, such as body parts: links to them are dropped. */
export function toNoteLabels(given: FileMention[], givenLinks: FileLink[], otherIds: Set<string>): NoteLabels {
  const sorted = given
    .map((mention) => ({ ...mention, label: toMention(mention) }))
    .sort((a, b) => a.label.start - b.label.start || a.label.end - b.label.end);
  const indexOf = indexById(sorted);
  const links = givenLinks
    .filter(({ source, type, target }) => source && type && target && !otherIds.has(source) && !otherIds.has(target))
    .map(({ place, source, type, target }): Link => {
      const [from, to] = [indexOf(source, place), indexOf(target, place)];
      if (letters(type) === "AFTER") return { source: to, type: "BEFORE", target: from };
      return { source: from, type: oneOf(LINK_TYPES, type, "link type", place), target: to };
    });
  return { mentions: sorted.map(({ label }) => label), links };
}

/** Looks up what a link at some place refers to. */
export function indexById(items: { id: string; place: string }[]): (id: string, place: string) => number {
  const indexes = new Map<string, number>();
  for (const [index, { id, place }] of items.entries()) {
    if (indexes.has(id)) throw new InputError(`The label at ${place} has the same id as another`);
    indexes.set(id, index);
  }
  return (id, place) => {
    const index = indexes.get(id);
    if (index === undefined) throw new InputError(`The link at ${place} refers to a label that is not in the file`);
    return index;
  };
}

export function coveringSpan(pieces: Span[]): Span {
  return pieces.reduce((a, b) => ({ start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) }));
}

export function piecesOf({ start, end, pieces }: Span & { pieces?: Span[] }): Span[] {
  return pieces ?? [{ start, end }];
}

/** The properties that are known. A fact that a model coded is named by its concept. */
export function propertiesOf(mention: MentionLabel | EventMention): [name: string, value: string][] {
  const fields = new Map(Object.entries(mention));
  if ("concept" in mention) fields.set("name", mention.name ?? mention.concept?.name);
  return PROPERTIES[mention.kind].flatMap(({ name, field }) => (fields.get(field) ? [[name, fields.get(field)]] : []));
}

function toMention({ kind, pieces, place, property }: FileMention): MentionLabel {
  const fields = PROPERTIES[kind].flatMap(({ name, field, values }) => {
    const value = property(name)?.trim();
    if (!value || (values && /^(NA|NONE)$/.test(letters(value)))) return [];
    return [[field, values ? oneOf(values, value, name, place) : value]];
  });
  return {
    kind,
    ...coveringSpan(pieces),
    ...(pieces.length > 1 && { pieces: pieces.toSorted((a, b) => a.start - b.start) }),
    ...Object.fromEntries(fields),
  };
}

function oneOf<Value extends string>(values: readonly Value[], given: string, name: string, place: string): Value {
  const key = letters(given).replace(/^HYPOTHETICAL.*/, "HYPOTHETICAL");
  const value = values.find((candidate) => letters(candidate) === key || candidate === SYNONYMS[name]?.[key]);
  if (!value) throw new InputError(`The ${name} at ${place} is none of ${values.join(", ")}`);
  return value;
}

function letters(value: string): string {
  return value.toUpperCase().replace(/[^A-Z]/g, "");
}
