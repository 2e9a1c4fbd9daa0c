import { type Command, InvalidArgumentError, Option } from "commander";
import { KINDS, type Kind, type Metadata } from "../documents/document.ts";
import { InputError, UsageError } from "../errors.ts";
import { blameFullDisk } from "../pipeline/local/fullDisk.ts";
import type { LocalOptions, LocalServices } from "../pipeline/local/localServices.ts";
import type { Database } from "../store/db/database.ts";
import { checkInstitution } from "../store/institution.ts";

export interface GlobalOptions {
  data: string;
  institution: string;
  deployment?: string;
}

export function addGlobalOptions(program: Command): void {
  program
    .option("--data <dir>", "folder of the embedded database and objects", ".chronoscope")
    .option("--institution <name>", "whose documents and models", checkInstitution, "default")
    .option("--deployment <outputs.json>", "operate a deployed stack: status, reprocess, delete, terms, models")
    .addHelpText("after", "\nSet DATABASE_URL to use a Postgres server in place of the embedded database.");
}

export function kindOption(description: string, kinds: readonly Kind[] = KINDS): Option {
  return new Option("--kind <kind>", description).choices(kinds);
}

export function workersOption(): Option {
  return new Option("--workers <n>", "worker threads (default: one a core, up to 8)").argParser((value) => {
    if (!/^[1-9]\d?$/.test(value)) throw new InvalidArgumentError("Give a whole number from 1 to 99.");
    return Number(value);
  });
}

export interface MetadataFlags {
  patient?: string;
  date?: string;
  language?: string;
  dateOrder?: string;
  timeZone?: string;
  encoding?: string;
}

/** For documents whose row or manifest does not say. */
export function addMetadataOptions(command: Command): Command {
  return command
    .option("--patient <id>", "patient of documents that name none")
    .option("--date <date>", "date of notes that have none, as YYYY-MM-DD")
    .option("--language <code>", "en or fr (default: detected)")
    .option("--date-order <order>", "mdy or dmy, for dates such as 03/04/2021 (default: by language)")
    .option("--time-zone <name>", "where the notes were written, such as America/Chicago, for timestamps in UTC")
    .option("--encoding <name>", "of text that is not UTF-8, such as windows-1252");
}

export async function metadataOf({
  patient,
  date,
  language,
  dateOrder,
  timeZone,
  encoding,
}: MetadataFlags): Promise<Metadata> {
  const { parseMetadata } = await import("../documents/metadata/metadata.ts");
  try {
    return parseMetadata({ patient_id: patient, created_at: date, language, dateOrder, timeZone, encoding });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new UsageError(error.message.replace("`created_at`", "--date").replace("`patient_id`", "--patient"));
  }
}

const ONLY_READS = /^(chronoscope (sql|status|export)|models (list|show)|terms list)$/;

export function localOptions(command: Command): LocalOptions {
  const { data, deployment, workers } = command.optsWithGlobals<GlobalOptions & { workers?: number }>();
  if (deployment) {
    throw new UsageError(
      `${command.name()} does not work through --deployment. Use upload to send files, or DATABASE_URL to reach the database.`,
    );
  }
  const onlyReads = ONLY_READS.test(`${command.parent?.name()} ${command.name()}`);
  return { data, workers, onlyReads, databaseUrl: process.env.DATABASE_URL || undefined };
}

// Imported on use, so that --help and commands with no database start at once.

export async function withDatabase<Result>(command: Command, use: (db: Database) => Promise<Result>): Promise<Result> {
  const { openDatabase } = await import("../pipeline/local/openDatabase.ts");
  const options = localOptions(command);
  return openDatabase(options)
    .then((db) => use(db).finally(() => db.close()))
    .catch((error) => blameFullDisk(error, options.data));
}

export async function withServices<Result>(
  command: Command,
  use: (services: LocalServices) => Promise<Result>,
): Promise<Result> {
  const { openLocalServices } = await import("../pipeline/local/localServices.ts");
  const options = localOptions(command);
  return openLocalServices(options)
    .then((services) => use(services).finally(() => services.close()))
    .catch((error) => blameFullDisk(error, options.data));
}
