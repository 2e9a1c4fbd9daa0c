export { InputError } from "./errors.ts";
export {
  extractGuideline,
  extractTimeline,
  type Guideline,
  type Timeline,
  type TimelineEvent,
} from "./library/extract.ts";
export type { GuidelineInput, NoteInput } from "./library/inputs.ts";
export { type DocumentBytes, type ReadDocument, readDocument } from "./library/read.ts";
