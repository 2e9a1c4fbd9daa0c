import { type LabelledText, pickLabelFile, readLabelFile } from "../../annotations/labelFiles.ts";
import { plainTextBlocks } from "../../documents/formats/plainText.ts";
import { readDocument } from "../../documents/readDocument.ts";
import { InputError } from "../../errors.ts";
import type { Job } from "../../store/queue/loadJobs.ts";
import { type Described, describeDocument } from "./describeDocument.ts";

/** A document that has been read, and is ready for the models. */
export interface JobInput {
  document: Described;
  warnings: string[];
  /** What the label file beside it, or the file itself, says. */
  labelled?: LabelledText | undefined;
}

type Readable = Pick<Job, "path" | "format" | "content" | "metadata" | "manifestError" | "labelFiles">;

/** Reads a document, with its labels if `labelled` says what they are for. */
export async function readJob(job: Readable, labelled?: LabelledText["kind"] | "either"): Promise<JobInput> {
  const { path, format, content: bytes, metadata } = job;
  if (job.manifestError) throw new InputError(job.manifestError);
  if (!format || !bytes) {
    throw new InputError("Its work file was lost before it was read. Run `reprocess`, or `ingest` its file again.");
  }
  const kind = labelled === "either" ? undefined : labelled;
  if (format === "labels") {
    const own = readLabelFile({ path, bytes }, undefined, kind);
    const stated = { ...metadata, ...(own.kind === "notes" && own.metadata) };
    const document = describeDocument({ text: own.text, blocks: plainTextBlocks(own.text) }, stated);
    return { document, warnings: [], labelled: own };
  }

  const read = await readDocument({ format, bytes }, { encoding: metadata.encoding });
  const input = {
    document: describeDocument(read, metadata),
    warnings: [...(metadata.warnings ?? []), ...read.warnings],
  };
  if (!labelled) return input;
  const file = pickLabelFile(job.labelFiles);
  if (!file)
    throw new InputError("It has no label file beside it: Anafora XML, UIMA XMI or brat, under the same name.");
  const beside = readLabelFile(file, read.text, kind);
  if (beside.text !== read.text) throw new InputError("The label file beside it holds another text.");
  return { ...input, labelled: beside };
}
