import type { DocTimeRel, EventMention } from "../timeline.ts";

type Asserted = Pick<EventMention, "polarity" | "modality" | "subject" | "domain"> & { docTimeRel: DocTimeRel };

/** True for an actual, affirmed event of the patient that is not still to come. An allergen was not given. */
export function happened({ polarity, modality, subject, docTimeRel, domain }: Asserted): boolean {
  const isAffirmed = polarity === "POS" && modality === "ACTUAL" && subject === "PATIENT";
  return isAffirmed && docTimeRel !== "AFTER" && domain !== "allergy";
}
