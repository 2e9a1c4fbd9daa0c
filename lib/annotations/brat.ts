import type { GuidelineLabels, Segment } from "../guidelines/scopeTree.ts";
import { LINK_TYPES, type NoteLabels } from "../timelines/timeline.ts";
import {
  coveringSpan,
  ENTITY_TYPES,
  indexById,
  mentionKind,
  PROPERTIES,
  piecesOf,
  propertiesOf,
  toNoteLabels,
} from "./noteSchema.ts";
import { entityId, entityLines, entityTypes, oneLine, readStandoff, relationLine } from "./standoff.ts";

const SEGMENT_TYPES = { condition: "Condition", recommendation: "Recommendation" } as const;

/** brat's attributes take listed values only, so these go in a mention's comment: `name=aspirin; amount=81 mg`. */
const IN_COMMENT = ["Value", "Name", "Amount", "Starts", "Ends"];
const COMMENT_KEY = new RegExp(`(?:[;,] ?)?\\b(${IN_COMMENT.join("|")}) ?[=:]`, "i");

/** What a .ann file labels, going by its entity types. */
export function bratKind(ann: string): "notes" | "guidelines" | undefined {
  const types = entityTypes(ann);
  if (types.some(mentionKind)) return "notes";
  return types.some(segmentKind) ? "guidelines" : undefined;
}

export function readGuidelineBrat(ann: string, text: string): GuidelineLabels {
  const { entities, relations } = readStandoff(ann, text);
  const sorted = entities
    .flatMap(({ id, place, type, pieces }) => {
      const kind = segmentKind(type);
      return kind ? [{ id, place, segment: { kind, ...coveringSpan(pieces) } }] : [];
    })
    .sort((a, b) => a.segment.start - b.segment.start || a.segment.end - b.segment.end);
  const indexOf = indexById(sorted);
  const edges = relations
    .filter(({ type }) => /^governs$/i.test(type))
    .map(({ place, source, target }) => ({ parent: indexOf(source, place), child: indexOf(target, place) }));
  return { segments: sorted.map(({ segment }) => segment), edges };
}

export function writeGuidelineBrat(text: string, { segments, edges }: GuidelineLabels): string {
  const entities = segments.map((segment) => ({ type: SEGMENT_TYPES[segment.kind], pieces: [segment] }));
  const relations = edges.map(({ parent, child }, index) => relationLine(index, "Governs", parent, child));
  return [...entityLines(text, entities), ...relations].join("");
}

export function readNoteBrat(ann: string, text: string): NoteLabels {
  const { entities, relations, attributes } = readStandoff(ann, text);
  const mentions = entities.flatMap(({ id, place, type, pieces }) => {
    const kind = mentionKind(type);
    const attribute = (name: string) => attributes.get(id)?.get(name.toLowerCase());
    const comment = commentFields(attribute("AnnotatorNotes") ?? "");
    const property = (name: string) =>
      IN_COMMENT.includes(name)
        ? (attribute(name) ?? comment.get(name.toLowerCase()))
        : attribute(name)?.replaceAll("_", "/");
    return kind ? [{ id, place, kind, pieces, property }] : [];
  });
  const otherIds = new Set(entities.filter(({ type }) => !mentionKind(type)).map(({ id }) => id));
  return toNoteLabels(mentions, relations, otherIds);
}

function commentFields(comment: string): Map<string, string> {
  const [, ...parts] = comment.split(COMMENT_KEY);
  const fields = new Map<string, string>();
  for (let i = 0; i < parts.length; i += 2) {
    const [key, value] = [parts[i]!.toLowerCase(), parts[i + 1]!.trim()];
    // A remark may follow a date, which never holds a space.
    fields.set(key, key === "name" || key === "amount" ? value : value.split(" ")[0]!);
  }
  return fields;
}

export function writeNoteBrat(text: string, { mentions, links }: NoteLabels): string {
  const entities = mentions.map((mention) => ({ type: ENTITY_TYPES[mention.kind], pieces: piecesOf(mention) }));
  const attributes = mentions
    .flatMap((mention, index) => {
      const [id, properties] = [entityId(index), propertiesOf(mention)];
      const comment = properties
        .filter(([name]) => IN_COMMENT.includes(name))
        .map(([name, value]) => `${name.toLowerCase()}=${oneLine(value)}`);
      return [
        ...properties
          .filter(([name]) => !IN_COMMENT.includes(name))
          .map(([name, value]) => ["A", `${name} ${id} ${attributeValue(value)}`]),
        ...(comment.length > 0 ? [["#", `AnnotatorNotes ${id}\t${comment.join("; ")}`]] : []),
      ];
    })
    .map(([sort, body], index) => `${sort}${index + 1}\t${body}\n`);
  const relations = links.map(({ source, type, target }, index) => relationLine(index, type, source, target));
  return [...entityLines(text, entities), ...attributes, ...relations].join("");
}

/** The annotation.conf that brat needs in a folder of such files. */
export function bratConfiguration(kind: "notes" | "guidelines"): string {
  const sections = kind === "notes" ? noteSections() : guidelineSections();
  return Object.entries(sections)
    .map(([name, lines]) => `[${name}]\n${lines.map((line) => `${line}\n`).join("")}`)
    .join("\n");
}

const ANY_OVERLAP = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>";

function guidelineSections(): Record<string, string[]> {
  return {
    entities: Object.values(SEGMENT_TYPES),
    relations: ["Governs\tArg1:Condition, Arg2:Condition|Recommendation", ANY_OVERLAP],
    events: [],
    attributes: [],
  };
}

function noteSections(): Record<string, string[]> {
  return {
    entities: Object.values(ENTITY_TYPES),
    relations: [...LINK_TYPES.map((type) => `${type}\tArg1:EVENT|TIMEX3, Arg2:EVENT|TIMEX3`), ANY_OVERLAP],
    events: [],
    attributes: (["event", "time"] as const).flatMap((kind) =>
      PROPERTIES[kind].flatMap(({ name, values }) =>
        values ? [`${name}\tArg:${ENTITY_TYPES[kind]}, Value:${values.map(attributeValue).join("|")}`] : [],
      ),
    ),
  };
}

function attributeValue(value: string): string {
  return value.replace(/[^\w-]/g, "_");
}

function segmentKind(type: string): Segment["kind"] | undefined {
  const kind = type.toLowerCase();
  return kind === "condition" || kind === "recommendation" ? kind : undefined;
}
