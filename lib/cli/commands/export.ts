import { type Command, Option } from "commander";
import type { Kind } from "../../documents/document.ts";
import { UsageError } from "../../errors.ts";
import { EXPORT_FORMATS, type ExportFormat } from "../../pipeline/export/formats.ts";
import { SPREADSHEET_CSV } from "../csv.ts";
import { type GlobalOptions, kindOption, withDatabase } from "../globalOptions.ts";
import { plural, print, printable, warn } from "../terminal.ts";

interface ExportFlags {
  format: ExportFormat;
  out: string;
  batch?: string;
  patient?: string;
  kind?: Kind;
}

export function addExportCommand(program: Command): void {
  program
    .command("export")
    .description("write stored results as files")
    .addOption(
      new Option("--format <format>", "what to write").choices(Object.keys(EXPORT_FORMATS)).makeOptionMandatory(),
    )
    .requiredOption("--out <dir>", "the folder to write to")
    .option("--batch <name>", "only this batch")
    .option("--patient <id>", "only this patient")
    .addOption(kindOption("only documents of this kind"))
    .action(async ({ format, out, batch, patient, kind }: ExportFlags, command: Command) => {
      const { exportResults } = await import("../../pipeline/export/exportResults.ts");
      const { institution } = command.optsWithGlobals<GlobalOptions>();
      const { notes, guidelines, withoutPatient } = await withDatabase(command, (db) =>
        exportResults(db, { institution, batch, patient, kind }, { format, folder: out, csv: SPREADSHEET_CSV }),
      );
      const written = [notes && plural(notes, "note"), guidelines && plural(guidelines, "guideline")].filter(Boolean);
      if (written.length > 0) print(printable(`Exported ${written.join(" and ")} to ${out}.`));
      if (withoutPatient > 0) {
        warn(
          `Left out ${plural(withoutPatient, "note")} with no patient. Name one in a manifest, or with ingest --patient.`,
        );
      } else if (written.length === 0) {
        const none = `Nothing to export: there are no processed ${EXPORT_FORMATS[format].holds.join(" or ")}`;
        if ((batch ?? patient) !== undefined) throw new UsageError(`${none} for that --batch or --patient.`);
        warn(`${none}.`);
      }
    });
}
