import { readFileSync } from "node:fs";
import type { Language } from "../lib/language/languages.ts";
import { packagePath } from "../lib/packagePath.ts";
import type { EventLabel, LabelledNote } from "../lib/timelines/timeline.ts";

/** The notes of models/training/events-LANGUAGE.txt. They label events alone, so they teach nothing about links. */
export function readEventNotes(language: Language): LabelledNote[] {
  const file = readFileSync(packagePath("models", "training", `events-${language}.txt`), "utf8");
  return file
    .replace(/^#.*\n/gm, "")
    .split("\n===\n")
    .map((marked, n) => ({ name: `events-${language}-${n + 1}`, language, ...unmark(marked) }));
}

/** Takes marks such as "[fever-]" out of a text, and returns them as labels. */
export function unmark(marked: string): Pick<LabelledNote, "text" | "labels"> {
  const mentions: EventLabel[] = [];
  let removed = 0;
  const text = marked.replace(/\[(\p{L}.*?)([-?^@]*)\]/gu, (whole, word: string, marks: string, at: number) => {
    mentions.push({
      kind: "event",
      start: at - removed,
      end: at - removed + word.length,
      polarity: marks.includes("-") ? "NEG" : "POS",
      modality: marks.includes("?") ? "HEDGED" : marks.includes("^") ? "HYPOTHETICAL" : "ACTUAL",
      subject: marks.includes("@") ? "OTHER" : "PATIENT",
    });
    removed += whole.length - word.length;
    return word;
  });
  return { text, labels: { mentions, links: [] } };
}
