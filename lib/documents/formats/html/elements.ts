import { type DefaultTreeAdapterTypes as Dom, defaultTreeAdapter } from "parse5";

export const attribute = (element: Dom.Element, name: string) =>
  element.attrs.find((given) => given.name === name)?.value;

export function descendants(parent: Dom.ParentNode, found: Dom.Element[] = []): Dom.Element[] {
  for (const node of parent.childNodes) {
    if (!defaultTreeAdapter.isElementNode(node)) continue;
    found.push(node);
    descendants(node, found);
  }
  return found;
}

export const ownText = (element: Dom.Element) =>
  element.childNodes.map((node) => (defaultTreeAdapter.isTextNode(node) ? node.value : "")).join("");
