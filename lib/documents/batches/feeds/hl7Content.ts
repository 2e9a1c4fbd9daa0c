import type { Content } from "../../document.ts";
import { fromBase64 } from "../../formats/decodeText.ts";
import { formatOf, formatOfBytes } from "../../formats/formats.ts";
import type { Segment } from "./hl7Messages.ts";

/** OBX-11 of a result that is deleted, or that was posted for the wrong patient. */
export const isRetracted = (segment: Segment) => ["D", "W"].includes(segment.value(11));

/** French feeds add settings for the national record, and the body of a covering e-mail. */
export const isRouting = (segment: Segment) => segment.value(3, 3) === "MetaDMPMSS";

const PROSE = ["TX", "FT", "ST", ""];
const CODED = ["CE", "CWE", "CNE", "CF"];
const MEASURED = ["NM", "SN"];

/** The text of a document's OBX and NTE segments, and the documents that they embed. */
export function contentOf(segments: Segment[]): { text: string; embedded: (Content & { isDecoded: boolean })[] } {
  const kept = segments.filter(
    (one) => one.name === "NTE" || (one.name === "OBX" && !isRetracted(one) && !isRouting(one)),
  );
  const groups: Segment[][] = [];
  for (const segment of kept) {
    const last = groups.at(-1)?.[0];
    const continues = last?.name === "OBX" && last.value(2) === segment.value(2) && last.value(3) === segment.value(3);
    if (continues) groups.at(-1)!.push(segment);
    else groups.push([segment]);
  }
  const isEmbedded = ([first]: Segment[]) => first!.name === "OBX" && first!.value(2) === "ED";
  const written = groups.filter((group) => !isEmbedded(group));
  const hasSections = written.filter(([first]) => first!.name === "OBX").length > 1;
  return {
    text: written.flatMap((group) => linesOf(group, hasSections)).join("\n"),
    embedded: groups.filter(isEmbedded).flatMap(embeddedIn),
  };
}

/** Segments in a row with one identifier are the lines of one text, or the values of one test. */
function linesOf(group: Segment[], hasSections: boolean): string[] {
  const first = group[0]!;
  if (first.name === "NTE") return [first.text(3)];
  const [type, label] = [first.value(2), first.value(3, 2)];
  if (PROSE.includes(type) && !(type === "ST" && label && group.length === 1 && first.text(5).length < 80)) {
    return [...(hasSections && label ? ["", `${label}:`] : []), ...group.map((segment) => segment.text(5))];
  }
  return group.flatMap((segment) => {
    const value = resultOf(segment, type);
    return value ? `${label || segment.value(3)}: ${value} ${segment.value(6)}`.trimEnd() : [];
  });
}

function resultOf(segment: Segment, type: string): string {
  const values = segment.repetitions(5);
  if (CODED.includes(type)) return values.map((parts) => parts[1] || parts[8] || parts[0]).join(", ");
  if (MEASURED.includes(type)) return values.map((parts) => parts.join("")).join(", ");
  return PROSE.includes(type) ? segment.text(5) : "";
}

/** A long document is cut over several segments. Each one that starts like a file starts another. */
function embeddedIn(group: Segment[]): (Content & { isDecoded: boolean })[] {
  const files: { subtype: string; coding: string; data: string }[] = [];
  for (const segment of group) {
    const parts = segment.repetitions(5)[0]!;
    const [, , subtype = "", coding = "base64", ...rest] = parts;
    const data = parts.length === 1 ? parts[0]! : rest.join("^");
    const isStart = formatOfBytes(Buffer.from(data.slice(0, 400), "base64")) !== undefined;
    if (files.length > 0 && !isStart) files.at(-1)!.data += data;
    else if (data.trim() !== "") files.push({ subtype, coding: coding.toLowerCase(), data });
  }
  return files.map(({ subtype, coding, data }) => {
    const isDecoded = coding === "a";
    const bytes = isDecoded
      ? Buffer.from(data)
      : coding === "hex"
        ? Buffer.from(data, "hex")
        : fromBase64(data, "OBX-5");
    return { format: formatOfBytes(bytes) ?? formatOf(`a.${subtype.split("/").at(-1)}`) ?? "text", bytes, isDecoded };
  });
}
