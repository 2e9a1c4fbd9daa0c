import { getBOMEncoding } from "@exodus/bytes/encoding.js";

export type LabelFormat = "anafora" | "xmi" | "brat";

/** Anafora and WebAnno both write .xml, so the root element decides. */
export function labelFormat(path: string, bytes: Uint8Array): LabelFormat | undefined {
  if (/\.ann(\.gz)?$/i.test(path)) return "brat";
  if (/\.xmi(\.gz)?$/i.test(path)) return "xmi";
  const head = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes.subarray(0, 4096));
  const root = head.replace(/<!--.*?-->/gs, "").match(/<(?:[\w-]+:)?([\w-]+)/)?.[1];
  if (root === "XMI") return "xmi";
  // A file that Anafora named is taken for its own even when broken, so that the error says where.
  return root === "data" || /\.(completed|in-?progress)\.xml$/i.test(path) ? "anafora" : undefined;
}
