import type { StoredDocument } from "../../exports/storedResults.ts";
import type { Orm } from "../../store/db/database.ts";
import type { Selection } from "../../store/read/storedDocuments.ts";
import type { OutputFolder } from "./outputFolder.ts";

export interface Export {
  tx: Orm;
  selection: Selection;
  /** Those of the selected documents that the format can hold. */
  kinds: StoredDocument["kind"][];
  out: OutputFolder;
  omop: OmopOptions;
}

export interface OmopOptions {
  /** The folder of an OMOP vocabulary. Without one, only NOTE_NLP is written, and has no concepts. */
  vocabulary?: string | undefined;
  /** Each table's rows are numbered from here. */
  firstId?: number | undefined;
}

/** Of OMOP's clinical tables. The unmapped are among those written; the undated are not. */
export interface FactCounts {
  written: number;
  unmapped: number;
  undated: number;
}
