import type { GuidelineLabels, Population, ScopeNode, ScopeTree } from "../guidelines/scopeTree.ts";
import type { Language } from "../language/languages.ts";
import type { Span } from "../language/text/layout.ts";
import type { Domain } from "../terminology/domains.ts";
import type { Assertion } from "../timelines/assertions/standing.ts";
import type {
  Day,
  DocTimeRel,
  EventDates,
  EventLabel,
  Modality,
  NoteLabels,
  Polarity,
  ScoredLink,
  Subject,
  TimeLabel,
} from "../timelines/timeline.ts";

// Stored results, in the shapes that the writers and the viewer take.

export interface StoredDocument {
  documentId: string;
  /** What its text is, even when it came in a batch of annotations. */
  kind: "notes" | "guidelines";
  batch: string;
  name: string;
  /** Whether `name` is a note_id rather than a path. */
  hasId: boolean;
  patientId: string | null;
  createdAt: Day | null;
  language: Language;
  text: string;
  warnings: string[];
  optimal: boolean;
  modelVersion: string;
  processedAt: string;
  /** The uploaded labels that its results come from, whole. */
  labels: NoteLabels | GuidelineLabels | null;
}

export interface StoredEvent extends EventDates, EventLabel {
  id: string;
  docTimeRel: DocTimeRel;
  polarity: Polarity;
  modality: Modality;
  subject: Subject;
  phrase: string;
  happened: boolean;
  sentence: Span;
}

export interface StoredTimeline {
  mentions: (StoredEvent | (TimeLabel & { id: string }))[];
  links: ScoredLink[];
}

export interface StoredTree extends Omit<ScopeTree, "population"> {
  population: Pick<Population, "text" | "criteria"> | null;
  segments: (ScopeNode & { id: string; verdict?: string | null })[];
}

/** An occurrence of a patient, or an event of one note. */
export interface TimelineRow extends EventDates, Assertion {
  eventIds: string[];
  phrase: string;
  conflicting: boolean;
}

export interface Telling {
  eventId: string;
  documentId: string;
  name: string;
  createdAt: Day | null;
  sentence: string;
}

/** A row of `facts`. */
export interface FactRow extends Omit<TimelineRow, "endDate"> {
  domain: Domain;
  conceptId: string | null;
  conceptName: string | null;
  amount: string | null;
  value: number | null;
  secondValue: number | null;
  unit: string | null;
  route: string | null;
  frequency: string | null;
  side: string | null;
  endDate: Day | null;
  ongoing: boolean;
  firstMentioned: Day | null;
  lastMentioned: Day | null;
}
