import type { TimelineEvent } from "../timeline.ts";

/** How a mention stands, in one word that a reviewer can choose. */
export const STATUSES = ["happened", "stopped", "denied", "suspected", "planned", "conditional", "relative"] as const;
export type Status = (typeof STATUSES)[number];

type Standing = Pick<TimelineEvent, "polarity" | "modality" | "subject" | "docTimeRel" | "stopped">;

export function statusOf({ polarity, modality, subject, docTimeRel, stopped }: Standing): Status {
  if (subject === "OTHER") return "relative";
  if (polarity === "NEG") return "denied";
  if (modality !== "ACTUAL") return modality === "HEDGED" ? "suspected" : "conditional";
  if (docTimeRel === "AFTER") return "planned";
  return stopped ? "stopped" : "happened";
}

/** What a mention must become to have this status. */
export function standingFor(status: Status, was: Standing): Required<Standing> {
  return {
    polarity: status === "denied" ? "NEG" : "POS",
    modality: status === "suspected" ? "HEDGED" : status === "conditional" ? "HYPOTHETICAL" : "ACTUAL",
    subject: status === "relative" ? "OTHER" : "PATIENT",
    docTimeRel: docTimeRelFor(status, was),
    stopped: status === "stopped",
  };
}

function docTimeRelFor(status: Status, { docTimeRel, stopped }: Standing): Standing["docTimeRel"] {
  if (status === "planned") return "AFTER";
  if (status === "stopped") return "BEFORE";
  if (status !== "happened") return docTimeRel;
  return docTimeRel === "AFTER" ? "OVERLAP" : stopped ? "BEFORE/OVERLAP" : docTimeRel;
}
