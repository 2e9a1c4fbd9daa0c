import { type Command, InvalidArgumentError } from "commander";
import { groupBy } from "../../collections.ts";
import type { Kind, Metadata } from "../../documents/document.ts";
import { ChronoscopeError, UsageError } from "../../errors.ts";
import type { LocalBatch } from "../../pipeline/local/localBatches.ts";
import type { Destination, Uploaded } from "../../pipeline/upload/uploadBatch.ts";
import { failureLines, noticeLines } from "../batchLines.ts";
import {
  addMetadataOptions,
  type GlobalOptions,
  kindOption,
  type MetadataFlags,
  metadataOf,
} from "../globalOptions.ts";
import { progressBar } from "../progressBar.ts";
import { plural, print, printable, warn } from "../terminal.ts";

interface UploadFlags extends MetadataFlags, GlobalOptions {
  bucket: string;
  kind: Kind;
  batch?: string;
  wait?: boolean;
  timeout: number;
}

export function addUploadCommand(program: Command): void {
  addMetadataOptions(
    program
      .command("upload")
      .description("send files, folders, archives and tables to a deployment")
      .argument("<paths...>")
      .requiredOption("--bucket <name>", "the deployment's inbox (InboxBucket in its outputs)", bucketName)
      .addOption(kindOption("what the files are").default("notes"))
      .option("--batch <name>", "the batch to add them to (default: named after the folder, table or archive)")
      .option("--wait", "wait for the batch's report, and exit with 1 if documents failed")
      .option("--timeout <minutes>", "how long to wait", minutes, 240),
  ).action((paths: string[], _flags: unknown, command: Command) => upload(paths, command.optsWithGlobals()));
}

async function upload(paths: string[], flags: UploadFlags): Promise<void> {
  const { S3Client } = await import("@aws-sdk/client-s3");
  const { localBatches } = await import("../../pipeline/local/localBatches.ts");
  const { checkReadable, uploadBatch } = await import("../../pipeline/upload/uploadBatch.ts");
  const { inTimeZone } = await import("../../documents/metadata/timeZone.ts");
  const { bucket, institution, kind } = flags;
  const metadata = objectMetadata(inTimeZone(await metadataOf(flags)));
  const batches = withDistinctNames(await localBatches(paths, flags.batch));
  await checkReadable(batches.flatMap((batch) => batch.files));

  const client = new S3Client({ followRegionRedirects: true });
  try {
    const sent: [Destination, Uploaded][] = [];
    for (const { name, files } of batches) {
      const destination = { client, bucket, ref: { institution, kind, batch: name } };
      const bar = progressBar(`Sending ${printable(name)}`, "files");
      const onProgress = (count: number) => bar.update(count, files.length);
      sent.push([destination, await uploadBatch(destination, files, metadata, onProgress).finally(bar.stop)]);
      print(printable(`Sent ${plural(files.length, "file")} to s3://${bucket}/${institution}/${kind}/${name}/`));
    }
    const deadline = Date.now() + flags.timeout * 60_000;
    if (flags.wait) for (const [destination, uploaded] of sent) await showReport(destination, uploaded, deadline);
  } catch (error) {
    throw explained(error as Error, flags);
  } finally {
    client.destroy();
  }
}

async function showReport(destination: Destination, uploaded: Uploaded, deadline: number): Promise<void> {
  const { awaitReport } = await import("../../pipeline/upload/uploadBatch.ts");
  const { batch, kind } = destination.ref;
  const bar = progressBar(printable(batch));
  const report = await awaitReport(destination, uploaded, deadline, ({ counts }) => {
    bar.update(counts.done + counts.failed, counts.documents);
  }).finally(bar.stop);
  if (!report) {
    throw new ChronoscopeError(
      `The batch ${batch} was sent, but no report showed these files as finished before --timeout. It may still be running, or a file was replaced or erased meanwhile.`,
    );
  }
  const { documents, done, failed } = report.counts;
  print(printable(`Batch ${batch} (${kind}): ${plural(documents, "document")}, ${done} done, ${failed} failed.`));
  for (const line of [...noticeLines(report.counts), ...failureLines(report.failures, failed)]) warn(line);
  if (failed > 0) process.exitCode = 1;
}

/** Object metadata travels in HTTP headers: proxies drop names with underscores, and values are ASCII. */
function objectMetadata(metadata: Metadata): Record<string, string> {
  if (/[^ -~]/.test(metadata.patientId ?? "")) {
    throw new UsageError("--patient can be sent only in ASCII. Put this id in a manifest.csv instead.");
  }
  return Object.fromEntries(
    Object.entries(metadata).map(([name, value]) => [name.replace(/[A-Z]/g, "-$&").toLowerCase(), value]),
  );
}

/** In the inbox a batch is known by its name alone, so files of one would replace those of the other. */
function withDistinctNames(batches: LocalBatch[]): LocalBatch[] {
  for (const [name, [first, second]] of groupBy(batches, (batch) => batch.name)) {
    if (second) {
      throw new UsageError(
        `${first!.origin} and ${second.origin} would both be the batch ${name}. Send each with its own --batch.`,
      );
    }
  }
  return batches;
}

/** No error on this path has seen a note's text, so its own words can be shown. */
function explained(error: Error, { bucket, institution }: UploadFlags): Error {
  if (error instanceof ChronoscopeError) return error;
  const hint = error.name === "AccessDenied" ? `. Is this the upload role of --institution ${institution}?` : "";
  const { code }: NodeJS.ErrnoException = error;
  return new ChronoscopeError(`Could not use the bucket ${bucket}: ${error.message || code}${hint}`);
}

function bucketName(value: string): string {
  const name = /^(?:s3:\/\/)?([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])\/?$/.exec(value)?.[1];
  if (!name) throw new InvalidArgumentError("Give the bucket's name, with no path after it.");
  return name;
}

function minutes(value: string): number {
  if (!(Number(value) > 0)) throw new InvalidArgumentError("Give a number of minutes above 0.");
  return Number(value);
}
