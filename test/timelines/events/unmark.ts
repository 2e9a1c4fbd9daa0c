import type { EventLabel, LabelledNote } from "../../../lib/timelines/timeline.ts";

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
