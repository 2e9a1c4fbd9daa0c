import { child, children, type XmlElement } from "../../xmlTree.ts";
import { box } from "../boxes.ts";
import { attribute, property } from "./parts.ts";
import { isOn } from "./styles.ts";

/** Rewrites a part so that each check box and drop-down is a run with the text that it shows. */
export function settleControls(part: XmlElement): void {
  /** For each field that is open, whether its own copy of its result is to be dropped. */
  const fields: boolean[] = [];
  function visit(element: XmlElement): void {
    if (element.name === "sdt") settleContentControl(element);
    element.children = element.children.flatMap((inner) => {
      if (inner.name !== "fldChar") {
        visit(inner);
        return fields.at(-1) && (inner.name === "t" || inner.name === "sym") ? [] : inner;
      }
      const shown = legacyValue(child(inner, "ffData"));
      if (attribute(inner, "fldCharType") === "begin") fields.push(shown !== undefined);
      if (attribute(inner, "fldCharType") === "end") fields.pop();
      return shown === undefined ? [] : shownAs(inner, shown);
    });
    // A field that is never closed must not swallow the rest of the document.
    if (element.name === "p" && fields.at(-1)) fields.pop();
  }
  visit(part);
}

/** An element of our own: unlike `t`, it is not subject to a symbol font. */
const shownAs = (place: XmlElement, text: string): XmlElement => ({ ...place, name: "shown", children: [], text });

/** A form field of Word 2003 keeps its state in its settings alone. */
function legacyValue(settings: XmlElement | undefined): string | undefined {
  const [checkBox, list] = [child(settings, "checkBox"), child(settings, "ddList")];
  if (checkBox) return box(isOn([checkBox], child(checkBox, "checked") ? "checked" : "default"));
  if (!list) return undefined;
  const chosen = children(list, "listEntry")[Number(property(list, "result") ?? property(list, "default") ?? 0)];
  const text = attribute(chosen, "val") ?? "";
  return /[\p{L}\d]/u.test(text) ? ` ${text}` : box(false);
}

/** A box may be drawn with any sign, and a control that nobody filled in shows a prompt. */
function settleContentControl(control: XmlElement): void {
  const settings = child(control, "sdtPr");
  const checkBox = child(settings, "checkbox");
  if (!checkBox && !isOn([settings], "showingPlcHdr")) return;
  const state = child(checkBox, "checked");
  const isTicked = state !== undefined && !["0", "false"].includes(Object.values(state.attributes)[0] ?? "");
  const isChoice = checkBox ?? child(settings, "dropDownList") ?? child(settings, "comboBox");
  let text = isChoice ? box(isTicked) : "";
  function rewrite(element: XmlElement): void {
    if (element.name !== "r") return void element.children.forEach(rewrite);
    element.children = [shownAs(element, text)];
    text = "";
  }
  rewrite(child(control, "sdtContent") ?? control);
  if (text) control.children.push({ ...control, name: "r", children: [shownAs(control, text)] });
}
