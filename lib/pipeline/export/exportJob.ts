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
}
