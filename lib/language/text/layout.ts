/** Half-open offsets into a document's text, in UTF-16 units. */
export interface Span {
  start: number;
  end: number;
}

export interface Emphasis extends Span {
  style: "bold" | "italic";
}

/** Blocks are in text order and never overlap. A span leaves out its marker ("## ", "- ", "1. "). */
export interface Block extends Span {
  kind: "heading" | "paragraph" | "item" | "table";
  /** A heading's rank or an item's depth, from 1. A paragraph has the depth of the item it continues, else 0. */
  level: number;
  emphasis: Emphasis[];
  /** The page on which the block starts, from 1, in formats that have pages. */
  page?: number;
  /** The short cells beside a boxed recommendation, such as its grade ("AE", "IIa B"). */
  label?: string;
}
