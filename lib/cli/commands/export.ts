import { type Command, InvalidArgumentError, Option } from "commander";
import type { Kind } from "../../documents/document.ts";
import { UsageError } from "../../errors.ts";
import type { FactCounts } from "../../pipeline/export/exportJob.ts";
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
  vocabulary?: string;
  firstId?: number;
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
    .option("--vocabulary <dir>", "for omop: Athena's files, to map concepts and write the clinical tables")
    .option("--first-id <n>", "for omop: number each table's rows from here", wholeId)
    .action(async ({ format, out, batch, patient, kind, vocabulary, firstId }: ExportFlags, command: Command) => {
      if (format !== "omop" && (vocabulary ?? firstId) !== undefined) {
        throw new UsageError("--vocabulary and --first-id are for --format omop.");
      }
      const { exportResults } = await import("../../pipeline/export/exportResults.ts");
      const { institution } = command.optsWithGlobals<GlobalOptions>();
      const { notes, guidelines, withoutPatient, facts } = await withDatabase(command, (db) =>
        exportResults(
          db,
          { institution, batch, patient, kind },
          { format, folder: out, csv: SPREADSHEET_CSV, vocabulary, firstId },
        ),
      );
      const written = [notes && plural(notes, "note"), guidelines && plural(guidelines, "guideline")].filter(Boolean);
      if (written.length > 0) print(printable(`Exported ${written.join(" and ")} to ${out}.`));
      if (facts) reportFacts(facts);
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

function wholeId(value: string): number {
  if (!/^\d{1,10}$/.test(value)) throw new InvalidArgumentError("It must be a whole number, with no separators.");
  return Number(value);
}

function reportFacts({ written, unmapped, undated }: FactCounts): void {
  print(`The clinical tables hold ${plural(written, "fact")}.`);
  if (unmapped > 0) warn(`Could not map ${plural(unmapped, "fact")}, which have the concept 0: see unmapped.csv.`);
  if (undated > 0) warn(`Left ${plural(undated, "fact")} with no date out of those tables. They are in note_nlp.csv.`);
}
