import { withFields } from "../../collections.ts";
import type { CuedNote } from "../events/cuedNote.ts";
import { circumstanceReaches } from "./circumstances.ts";
import { hedgeReaches, suppositionReaches } from "./modality.ts";
import { negationReaches } from "./negation.ts";
import type { Reaches } from "./reach.ts";
import { relativeReaches } from "./relatives.ts";

/** What the cues of one family say of the events that they reach. */
export type Family = "denied" | "hedged" | "supposed" | "others" | "planned" | "past" | "allergen";

/** A note with all that the rules propose about it. The models decide. */
export interface AnalysedNote extends CuedNote {
  reaches: Record<Family, Reaches>;
}

export function withReaches(note: CuedNote): AnalysedNote {
  const reaches = {
    denied: negationReaches(note),
    hedged: hedgeReaches(note),
    supposed: suppositionReaches(note),
    others: relativeReaches(note),
    ...circumstanceReaches(note),
  };
  return withFields(note, { reaches });
}
