import type { Command } from "commander";
import type { Kind } from "../../documents/document.ts";
import type { Ingested } from "../../pipeline/local/ingest.ts";
import { failureLines, noticeLines } from "../batchLines.ts";
import {
  addMetadataOptions,
  type GlobalOptions,
  kindOption,
  type MetadataFlags,
  metadataOf,
  withServices,
  workersOption,
} from "../globalOptions.ts";
import { progressBar } from "../progressBar.ts";
import { plural, print, printable, warn } from "../terminal.ts";

export function addIngestCommand(program: Command): void {
  addMetadataOptions(
    program
      .command("ingest")
      .description("process files, folders, archives and tables on this machine")
      .argument("<paths...>")
      .addOption(kindOption("what the files are").default("notes"))
      .option("--batch <name>", "the batch to add them to (default: named after the folder, table or archive)"),
  )
    .addOption(workersOption())
    .action(async (paths: string[], flags: MetadataFlags & { kind: Kind; batch?: string }, command: Command) => {
      const { localBatches } = await import("../../pipeline/local/localBatches.ts");
      const { ingest } = await import("../../pipeline/local/ingest.ts");
      const { institution } = command.optsWithGlobals<GlobalOptions>();
      const options = { institution, kind: flags.kind, metadata: await metadataOf(flags) };
      const batches = await localBatches(paths, flags.batch);
      await withServices(command, async (services) => {
        for (const batch of batches) {
          const bar = progressBar(printable(batch.name));
          report(batch.name, await ingest(services, batch, { ...options, onProgress: bar.update }).finally(bar.stop));
        }
      });
    });
}

function report(wantedName: string, ingested: Ingested): void {
  const { processed, failures, replaced, erased, dropped, kept, withdrawals, labelFiles, manifests } = ingested;
  const { batch, kind, documents, done, failed, pending } = ingested.counts;
  const tally = [`${done} done`, `${failed} failed`, pending > 0 && `${pending} pending`].filter(Boolean).join(", ");
  const unchanged =
    processed + dropped + withdrawals + kept === 0 && documents > failed ? " Nothing new to process." : "";
  print(printable(`Batch ${batch} (${kind}): ${plural(documents, "document")}, ${tally}.${unchanged}`));
  if (batch !== wantedName) warn(`The name ${wantedName} belongs to another folder's batch, which was left as it is.`);
  if (replaced > 0) warn(`Replaced ${plural(replaced, "document")} that the batch already had at the same path.`);
  if (withdrawals > 0) warn(`Withdrew ${plural(withdrawals, "note")}, as cancelled or entered in error.`);
  if (kept > 0)
    warn(`Kept ${plural(kept, "document")} of an earlier version of a file, since the new one has failures.`);
  for (const line of noticeLines({ ...ingested.counts, dropped })) warn(line);
  if (ingested.withoutPatient > 0) {
    const notes = plural(ingested.withoutPatient, "note");
    warn(`No patient is known for ${notes}, which \`facts\` leaves out. Name a column patient_id, or give --patient.`);
  }
  if (erased > 0) warn(`Left out ${plural(erased, "document")} of erased patients. See: chronoscope delete --help`);
  if (documents + erased === 0 && labelFiles + manifests > 0) {
    warn(labelFiles > 0 ? "There were only label files: use --kind annotations." : "There was only a manifest.");
  }
  for (const line of failureLines(failures, ingested.failed)) warn(line);
  if (failures.length > 0) process.exitCode = 1;
}
