import { z } from "zod";
import { KINDS } from "../../documents/document.ts";
import { UsageError } from "../../errors.ts";
import { LANGUAGES } from "../../language/languages.ts";
import { allowPatient } from "../../store/erasure/erase.ts";
import { checkInstitution } from "../../store/institution.ts";
import { type BatchStatus, batchStatus } from "../../store/queue/batchStatus.ts";
import { MAX_IMPORT_PARTS } from "../registry/importLimits.ts";
import {
  type Change,
  type ListedModel,
  listVersions,
  promoteVersion,
  rollBackVersion,
  setPinned,
  showVersion,
} from "../registry/manageModels.ts";
import { MODEL_KINDS } from "../registry/shippedModels.ts";
import type { Services } from "../services.ts";
import type { ImportedTerms, ListedTerm } from "../terms/manageTerms.ts";
import { transact } from "../transact.ts";
import { type Erased, erase } from "./erase.ts";
import { type Reprocessed, reprocess } from "./reprocess.ts";

const institution = z.string();
const name = z.string().min(1);
const selection = { institution, batch: name.optional(), kind: z.enum(KINDS).optional() };
const slots = { institution, kind: z.enum(MODEL_KINDS).optional(), language: z.enum(LANGUAGES).optional() };
const staged = z.array(z.hash("sha256")).max(MAX_IMPORT_PARTS).optional();
const cell = z.string().optional();
const termRow = z.strictObject({
  place: name,
  error: cell,
  term: cell,
  conceptId: cell,
  name: cell,
  domain: cell,
  parents: cell,
  language: cell,
});

const operationSchema = z.discriminatedUnion("command", [
  z.strictObject({ command: z.literal("status"), ...selection }),
  z.strictObject({ command: z.literal("reprocess"), ...selection, all: z.boolean().optional() }),
  z.strictObject({ command: z.literal("delete"), ...selection, document: name.optional(), patient: name.optional() }),
  z.strictObject({ command: z.literal("allow"), institution, patient: name }),
  z.strictObject({ command: z.literal("models list"), ...slots }),
  z.strictObject({ command: z.literal("models show"), ...slots, version: name }),
  z.strictObject({ command: z.literal("models promote"), ...slots, version: name }),
  z.strictObject({ command: z.literal("models rollback"), ...slots, version: name.optional() }),
  z.strictObject({ command: z.literal("models pin"), ...slots, version: name.optional() }),
  z.strictObject({ command: z.literal("models unpin"), ...slots, version: name.optional() }),
  z.strictObject({ command: z.literal("models stage"), institution, content: z.string() }),
  z.strictObject({ command: z.literal("models import"), ...slots, name, staged, content: z.string() }),
  z.strictObject({
    command: z.literal("terms import"),
    institution,
    rows: z.array(termRow),
    replace: z.boolean().optional(),
  }),
  z.strictObject({ command: z.literal("terms list"), institution }),
]);

/** What an operator can ask of a data folder or, through the admin function, of a deployment. All of it is JSON. */
export type Operation = z.infer<typeof operationSchema>;

export interface ResultOf {
  status: BatchStatus;
  reprocess: Reprocessed;
  delete: Erased;
  allow: { wasErased: boolean };
  "models list": ListedModel[];
  "models show": ListedModel;
  "models promote": Change[];
  "models rollback": Change[];
  "models pin": Change[];
  "models unpin": Change[];
  "models stage": { part: string };
  "models import": ListedModel;
  "terms import": ImportedTerms;
  "terms list": ListedTerm[];
}

/** It scores the file, so it brings in the readers and both extractors, which no other operation needs. */
const importing = () => import("../registry/importModel.ts");
const terms = () => import("../terms/manageTerms.ts");

export async function operate(services: Services, request: unknown): Promise<ResultOf[Operation["command"]]> {
  const parsed = operationSchema.safeParse(request);
  if (!parsed.success) throw new UsageError(`The operation is not valid. ${z.prettifyError(parsed.error)}`);
  const operation = parsed.data;
  const institution = checkInstitution(operation.institution);
  switch (operation.command) {
    case "status":
      return batchStatus(services.db, institution, operation.batch, operation.kind);
    case "reprocess":
      return reprocess(services, institution, operation);
    case "delete":
      return erase(services, institution, operation);
    case "allow":
      return { wasErased: await transact(services, institution, (writer) => allowPatient(writer, operation.patient)) };
    case "models list":
      return listVersions(services, operation);
    case "models show":
      return showVersion(services, operation);
    case "models promote":
      return promoteVersion(services, operation);
    case "models rollback":
      return rollBackVersion(services, operation);
    case "models pin":
      return operation.version ? promoteVersion(services, operation, true) : setPinned(services, operation, true);
    case "models unpin":
      return setPinned(services, operation, false);
    case "models stage":
      return (await importing()).stagePart(services, institution, operation.content);
    case "models import":
      return (await importing()).importModel(services, operation);
    case "terms import":
      return (await terms()).importTerms(services, institution, operation.rows, operation.replace);
    case "terms list":
      return (await terms()).listTerms(services, institution);
  }
}
