import { checkListDepth } from "../../limits.ts";
import { child, children, type XmlElement } from "../../xmlTree.ts";
import { HOLLOW_SIGN, TICKED_SIGN } from "../boxes.ts";
import { fromSymbolFont, symbolFont } from "../symbols.ts";
import { attribute, property } from "./parts.ts";

/** The properties that apply to a paragraph or a run: its own first, then those of its style and of that style's bases. */
export type Cascade = (XmlElement | undefined)[];

const MAX_STYLE_CHAIN = 20;

export function lookUp(cascade: Cascade, name: string): XmlElement | undefined {
  for (const properties of cascade) {
    const found = child(properties, name);
    if (found) return found;
  }
  return undefined;
}

export const valueIn = (cascade: Cascade, name: string) => attribute(lookUp(cascade, name), "val");

export function isOn(cascade: Cascade, name: string): boolean {
  return lookUp(cascade, name) !== undefined && !["0", "false", "off", "none"].includes(valueIn(cascade, name) ?? "");
}

export function readStyles(part: XmlElement | undefined) {
  const styles = children(part, "style");
  const byId = new Map(styles.map((style) => [attribute(style, "styleId"), style]));
  const normal = styles.find(
    (style) => attribute(style, "type") === "paragraph" && attribute(style, "default") === "1",
  );
  const defaults = child(part, "docDefaults");

  function chain(first: XmlElement | undefined): XmlElement[] {
    const found: XmlElement[] = [];
    for (let style = first; style && found.length < MAX_STYLE_CHAIN; style = byId.get(property(style, "basedOn")))
      found.push(style);
    return found;
  }

  return {
    ofRun: (id: string | undefined) => chain(byId.get(id)),
    ofParagraph: (id: string | undefined) => [...chain(byId.get(id) ?? normal), ...(defaults?.children ?? [])],
  };
}

/** Gives each numbered paragraph in turn its marker, its depth in its list and the properties of that depth. */
export function readNumbering(part: XmlElement | undefined) {
  const abstracts = new Map(
    children(part, "abstractNum").map((list) => [attribute(list, "abstractNumId"), children(list, "lvl")]),
  );
  const lists = new Map(
    children(part, "num").map((list) => [
      attribute(list, "numId"),
      { levels: abstracts.get(property(list, "abstractNumId")), counts: [] as number[] },
    ]),
  );

  return (cascade: Cascade) => {
    const references = cascade.map((properties) => child(properties, "numPr"));
    const list = lists.get(valueIn(references, "numId"));
    const index = Number(valueIn(references, "ilvl") ?? 0);
    const level = list?.levels?.[index];
    if (!list || !level) return undefined;
    checkListDepth(index + 1);
    const start = (depth: number) => Number(property(list.levels?.[depth], "start") ?? 1);
    list.counts[index] = (list.counts[index] ?? start(index) - 1) + 1;
    list.counts.length = index + 1;
    const marker = (property(level, "lvlText") ?? "").slice(0, 40).replace(/%([1-9])/g, (_, digit: string) => {
      const depth = Number(digit) - 1;
      return spell(list.counts[depth] ?? start(depth), property(list.levels?.[depth], "numFmt"));
    });
    const font = symbolFont(attribute(child(child(level, "rPr"), "rFonts"), "ascii") ?? "");
    const sign = font ? fromSymbolFont(font, marker) : "";
    return {
      marker: TICKED_SIGN.test(sign) || HOLLOW_SIGN.test(sign) ? sign : marker,
      depth: index + 1,
      properties: child(level, "pPr"),
    };
  };
}

function spell(number: number, format = ""): string {
  const tens = "X".repeat(Math.abs(number / 10) % 4);
  const roman = tens + ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"][number % 10];
  const letter = String.fromCharCode(64 + number);
  const capitals =
    format.endsWith("Roman") && number < 40
      ? roman
      : format.endsWith("Letter") && number <= 26
        ? letter
        : String(number);
  return format.startsWith("lower") ? capitals.toLowerCase() : capitals;
}
