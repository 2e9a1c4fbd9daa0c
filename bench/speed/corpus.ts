import { createReadStream } from "node:fs";
import { unpack } from "../../lib/documents/batches/unpack.ts";
import { readDocument } from "../../lib/documents/readDocument.ts";
import { detectLanguage } from "../../lib/language/detectLanguage.ts";
import { localBatches } from "../../lib/pipeline/local/localBatches.ts";

/** A smaller corpus is repeated up to this, or start-up would be most of what is measured. */
const MIN_WORDS = 400_000;

export const countWords = (text: string) => text.match(/\S+/g)?.length ?? 0;

/** The English notes under a path: the yardstick reads no other language. */
export async function readTexts(path: string): Promise<string[]> {
  const texts: string[] = [];
  for (const file of (await localBatches([path], "bench"))[0]!.files) {
    const source = { path: file.path, open: async () => createReadStream(file.location) };
    for await (const entry of unpack(source, { kind: "notes" })) {
      if (entry.type !== "document") continue;
      const { text } = await readDocument(entry.content);
      if ((entry.metadata.language ?? detectLanguage(text)) === "en") texts.push(text);
    }
  }
  const words = texts.reduce((sum, text) => sum + countWords(text), 0);
  if (words === 0) throw new Error(`${path} holds no English notes.`);
  return Array.from({ length: Math.ceil(MIN_WORDS / words) }, () => texts).flat();
}

export const NOTE_DATE = "2021-06-15";

/** As a hospital would send them: five notes a patient, in order. */
export function asTable(texts: string[]): string {
  const rows = texts.map((text, index) => ({
    note_id: `n${index}`,
    patient_id: `p${Math.floor(index / 5)}`,
    created_at: NOTE_DATE,
    text,
  }));
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}
