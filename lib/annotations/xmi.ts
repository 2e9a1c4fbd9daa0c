import type { Metadata } from "../documents/document.ts";
import { parseMetadata } from "../documents/metadata/metadata.ts";
import { parseXml, type XmlElement } from "../documents/xmlTree.ts";
import { InputError } from "../errors.ts";
import type { NoteLabels } from "../timelines/timeline.ts";
import { checkedSpan, misplacedOffsets, requireFit } from "./fit.ts";
import { type FileLink, type FileMention, mentionKind, toNoteLabels } from "./noteSchema.ts";

/** E3C's names for features, in lower case, where they are not THYME's. */
const FEATURES: Record<string, string> = { Type: "eventtype", Class: "timex3class" };

/** Reads UIMA XMI as WebAnno and INCEpTION export it. The text is inside the file. */
export function readXmi(xml: string): { text: string; labels: NoteLabels; metadata: Metadata } {
  const elements = parseXml(xml).children;
  const sofas = elements.filter(({ name }) => name === "Sofa");
  const sofa = sofas.find(({ attributes }) => attributes.sofaID === "_InitialView") ?? sofas[0];
  const text = sofa?.attributes.sofaString;
  if (!text) throw new InputError("The XMI holds no text: it has no Sofa with a sofaString");

  const byId = new Map(elements.map((element) => [idOf(element), element]));
  const mentions: FileMention[] = [];
  const links: FileLink[] = [];
  const otherIds = new Set<string>();
  for (const element of elements) {
    const id = idOf(element);
    const place = `xmi:id ${Number(id)}`;
    const kind = mentionKind(element.name);
    if (!kind) {
      otherIds.add(id);
      // A relation layer, where E3C has link features.
      if (/^tlink$/i.test(element.name)) {
        const { governor = "", dependent = "", ...others } = featuresOf(element);
        links.push({ place, source: governor, target: dependent, type: others.reltype ?? others.label ?? "" });
      }
      continue;
    }
    const features = featuresOf(element);
    // UIMA may leave out a feature that has its default value.
    const pieces = [checkedSpan(features.begin ?? "0", features.end, place)];
    const property = (name: string) => features[FEATURES[name] ?? ""] ?? features[name.toLowerCase()];
    mentions.push({ id, place, kind, pieces, property });
    for (const linkId of `${features.tlink ?? ""} ${features.timexlink ?? ""}`.match(/\S+/g) ?? []) {
      const slot = byId.get(linkId)?.attributes;
      if (!slot) throw new InputError(`The label at ${place} refers to a link that is not in the file`);
      links.push({ place: `xmi:id ${Number(linkId)}`, source: id, type: slot.role ?? "", target: slot.target ?? "" });
    }
  }
  if (mentions.length === 0) throw new InputError("The XMI has no annotation of a layer named EVENT or TIMEX3");
  requireFit(text, misplacedOffsets(mentions));
  return { text, labels: toNoteLabels(mentions, links, otherIds), metadata: metadataOf(elements) };
}

/** E3C's METADATA layer gives the date and language. UIMA's own language is often "x-unspecified". */
function metadataOf(elements: XmlElement[]): Metadata {
  const features = (layer: RegExp) => elements.find(({ name }) => layer.test(name))?.attributes ?? {};
  const { docTime, docLanguage } = features(/^METADATA$/);
  const { language } = features(/^Document(MetaData|Annotation)$/);
  return parseMetadata({
    created_at: docTime,
    language: docLanguage || (language?.startsWith("x-") ? undefined : language),
  });
}

function idOf(element: XmlElement): string {
  return element.attributes["xmi:id"] ?? "";
}

function featuresOf({ attributes }: XmlElement): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(attributes).map(([name, value]) => [name.toLowerCase(), value]));
}
