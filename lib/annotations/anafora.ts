import { child, childText, parseXml } from "../documents/xmlTree.ts";
import { InputError } from "../errors.ts";
import { escapeXml } from "../escapeXml.ts";
import type { NoteLabels } from "../timelines/timeline.ts";
import { checkedSpan, misplacedOffsets, requireFit } from "./fit.ts";
import {
  ENTITY_TYPES,
  type FileLink,
  type FileMention,
  mentionKind,
  piecesOf,
  propertiesOf,
  toNoteLabels,
} from "./noteSchema.ts";

/** Reads events, times and TLINKs. With `text`, labels that do not fit it are refused. */
export function readAnafora(xml: string, text?: string): NoteLabels {
  const root = parseXml(xml);
  if (root.name !== "data") throw new InputError("The XML is not an Anafora file: its root element is not <data>");
  const mentions: FileMention[] = [];
  const links: FileLink[] = [];
  const otherIds = new Set<string>();
  for (const element of child(root, "annotations")?.children ?? []) {
    const [id, type] = [childText(element, "id"), childText(element, "type")];
    const properties = child(element, "properties");
    const property = (name: string) => childText(properties, name);
    const place = `line ${element.line}`;
    const kind = mentionKind(type);
    if (element.name === "entity" && kind) {
      const pieces = childText(element, "span")
        .split(";")
        .map((piece) => piece.split(","))
        .map(([start, end]) => checkedSpan(start, end, place));
      mentions.push({ id, place, kind, pieces, property });
    } else if (type === "TLINK") {
      links.push({ place, source: property("Source"), type: property("Type"), target: property("Target") });
    } else {
      otherIds.add(id);
    }
  }
  if (text !== undefined) requireFit(text, misplacedOffsets(mentions));
  return toNoteLabels(mentions, links, otherIds);
}

/** Where THYME's layout keeps a note's predicted labels; the text is at `NAME/NAME`. */
export function anaforaPath(name: string): string {
  return `${name}/${name}.Temporal-Relation.system.completed.xml`;
}

export function writeAnafora(name: string, { mentions, links }: NoteLabels): string {
  const id = (index: number, sort: "e" | "r") => `${index + 1}@${sort}@${name}@system`;
  const entities = mentions.map((mention, index) => {
    const span = piecesOf(mention).map(({ start, end }) => `${start},${end}`);
    const fields = { id: id(index, "e"), span: span.join(";"), type: ENTITY_TYPES[mention.kind] };
    return annotation("entity", { ...fields, parentsType: "TemporalEntities" }, propertiesOf(mention));
  });
  const relations = links.map(({ source, type, target }, index) =>
    annotation(
      "relation",
      { id: id(index, "r"), type: "TLINK", parentsType: "TemporalRelations" },
      Object.entries({ Source: id(source, "e"), Type: type, Target: id(target, "e") }),
    ),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<data>
  <info>
    <progress>completed</progress>
  </info>
  <annotations>
${entities.join("")}${relations.join("")}  </annotations>
</data>
`;
}

function annotation(tag: string, fields: Record<string, string>, properties: [string, string][]): string {
  const elements = (entries: [string, string][], indent: string) =>
    entries.map(([name, value]) => `${indent}<${name}>${escapeXml(value)}</${name}>\n`).join("");
  return `    <${tag}>
${elements(Object.entries(fields), "      ")}      <properties>
${elements(properties, "        ")}      </properties>
    </${tag}>
`;
}
