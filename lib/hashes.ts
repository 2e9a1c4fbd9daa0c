import { createHash } from "node:crypto";

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

export function hashOf(...parts: unknown[]): string {
  return sha256(JSON.stringify(parts));
}

const ORDINAL_DIGITS = 6;

export function idOf(...parts: string[]): string {
  const hex = hashOf(...parts);
  const groups = [
    hex.slice(0, 8),
    hex.slice(8, 12),
    `8${hex.slice(12, 15)}`,
    `8${hex.slice(15, 18)}`,
    hex.slice(18, 24),
  ];
  return groups.join("-") + "0".repeat(ORDINAL_DIGITS);
}

/** The id of a mention or segment: its document's, ending in its place. A document's rows sit together in an index. */
export function partIdOf(documentId: string, index: number): string {
  return documentId.slice(0, -ORDINAL_DIGITS) + (index + 1).toString(16).padStart(ORDINAL_DIGITS, "0");
}

export function documentOfPart(partId: string): string {
  return partId.slice(0, -ORDINAL_DIGITS) + "0".repeat(ORDINAL_DIGITS);
}
