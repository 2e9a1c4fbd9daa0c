import { type DefaultTreeAdapterTypes as Dom, defaultTreeAdapter } from "parse5";
import { box } from "../boxes.ts";
import { attribute, descendants, ownText } from "./elements.ts";

const STRUCK = /text-decoration(?:-line)?\s*:[^;]{0,40}line-through/i;
const STRUCK_TAGS = ["s", "strike", "del"];
const TYPED_INPUTS = ["text", "number", "date", "datetime-local", "time", "month"];

/** Rewrites the page as it looks: controls become the text that they show, and what is struck out is removed. */
export function settleForms(page: Dom.Document): void {
  const elements = descendants(page);
  const labels = new Map(
    elements.filter(({ tagName }) => tagName === "label").map((one) => [attribute(one, "for"), one]),
  );
  const struck = new Set(
    elements.filter(({ tagName }) => tagName === "style").flatMap((one) => struckClasses(ownText(one))),
  );
  for (const element of elements) {
    const isStruck =
      STRUCK_TAGS.includes(element.tagName) ||
      STRUCK.test(attribute(element, "style") ?? "") ||
      attribute(element, "class")
        ?.split(/\s+/)
        .some((name) => struck.has(name));
    if (isStruck) {
      element.attrs.push({ name: "hidden", value: "" });
      continue;
    }
    const isTicked = tickOf(element);
    if (isTicked !== undefined) {
      // A styled page hides the box itself, and draws one in its label.
      prepend(labels.get(attribute(element, "id") ?? "\0") ?? element, box(isTicked));
    } else if (element.tagName === "select") {
      const shown = chosenIn(element);
      element.childNodes = [];
      prepend(element, shown);
    } else if (element.tagName === "input" && TYPED_INPUTS.includes(typeOf(element))) {
      prepend(element, ` ${attribute(element, "value") ?? ""} `);
    }
  }
}

const typeOf = (input: Dom.Element) => attribute(input, "type")?.toLowerCase() ?? "text";

function prepend(parentNode: Dom.Element, value: string): void {
  parentNode.childNodes.unshift({ ...defaultTreeAdapter.createTextNode(value), parentNode });
}

/** Undefined for anything but a box. Rich-text editors mark the items of a check list. */
function tickOf(element: Dom.Element): boolean | undefined {
  if (element.tagName === "input") {
    return ["checkbox", "radio"].includes(typeOf(element)) ? attribute(element, "checked") !== undefined : undefined;
  }
  const state = attribute(element, "aria-checked") ?? attribute(element, "data-list");
  if (state === "true" || state === "checked") return true;
  return state === "false" || state === "unchecked" ? false : undefined;
}

/** A list that still shows its prompt is a box left empty. */
function chosenIn(select: Dom.Element): string {
  const options = descendants(select).filter(({ tagName }) => tagName === "option");
  const selected = options.filter((option) => attribute(option, "selected") !== undefined);
  const shown = selected.length > 0 || attribute(select, "multiple") !== undefined ? selected : options.slice(0, 1);
  const chosen = shown.filter(
    (option) => attribute(option, "value") !== "" && attribute(option, "disabled") === undefined,
  );
  const text = chosen.map(ownText).join(", ");
  return /[\p{L}\d]/u.test(text) ? ` ${text} ` : box(false);
}

/** Word processors export each look as a class: `.c3{text-decoration:line-through}`. */
function struckClasses(sheet: string): string[] {
  return sheet.split("}").flatMap((rule) => {
    const [selectors = "", declarations = ""] = rule.split("{").slice(-2);
    if (!STRUCK.test(declarations)) return [];
    return selectors.split(",").flatMap((selector) => /^\w*\.([\w-]+)$/.exec(selector.trim())?.[1] ?? []);
  });
}
