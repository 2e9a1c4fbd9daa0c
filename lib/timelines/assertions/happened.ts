import type { DocTimeRel, EventMention } from "../timeline.ts";

type Asserted = Pick<EventMention, "polarity" | "modality" | "subject"> & { docTimeRel: DocTimeRel };

/** True for an actual, affirmed event of the patient that is not still to come. */
export function happened({ polarity, modality, subject, docTimeRel }: Asserted): boolean {
  return polarity === "POS" && modality === "ACTUAL" && subject === "PATIENT" && docTimeRel !== "AFTER";
}
