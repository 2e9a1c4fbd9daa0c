import type { Modality, Polarity, Subject } from "../timeline.ts";

export interface Assertion {
  polarity: Polarity;
  modality: Modality;
  subject: Subject;
  planned: boolean;
}

/** What a note claims of an event, in one word. Only `happened` is a fact about the patient. */
export type Standing = "happened" | "suspected" | "planned" | "denied" | "others" | "supposed";

export function standingOf({ polarity, modality, subject, planned }: Assertion): Standing {
  if (subject === "OTHER") return "others";
  if (modality === "HYPOTHETICAL" || modality === "GENERIC") return "supposed";
  if (polarity === "NEG") return "denied";
  if (planned) return "planned";
  return modality === "HEDGED" ? "suspected" : "happened";
}
