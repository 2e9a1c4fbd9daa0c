import { z } from "zod";
import { KINDS } from "../documents/document.ts";
import { UsageError } from "../errors.ts";
import { type BatchStatus, batchStatus } from "../store/batchStatus.ts";
import { allowPatient } from "../store/erase.ts";
import { checkInstitution } from "../store/institution.ts";
import { type Erased, erase } from "./erase.ts";
import { type Reprocessed, reprocess } from "./reprocess.ts";
import type { Services } from "./services.ts";
import { transact } from "./transact.ts";

const institution = z.string();
const name = z.string().min(1);
const selection = { institution, batch: name.optional(), kind: z.enum(KINDS).optional() };

const operationSchema = z.discriminatedUnion("command", [
  z.strictObject({ command: z.literal("status"), ...selection }),
  z.strictObject({ command: z.literal("reprocess"), ...selection, all: z.boolean().optional() }),
  z.strictObject({ command: z.literal("delete"), ...selection, document: name.optional(), patient: name.optional() }),
  z.strictObject({ command: z.literal("allow"), institution, patient: name }),
]);

/** What an operator can ask of a data folder or, through the admin function, of a deployment. All of it is JSON. */
export type Operation = z.infer<typeof operationSchema>;

export interface ResultOf {
  status: BatchStatus;
  reprocess: Reprocessed;
  delete: Erased;
  allow: { wasErased: boolean };
}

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
  }
}
