import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { writeNoteBrat } from "../../annotations/brat.ts";
import { offsetsOf } from "../../annotations/codePoints.ts";
import { readNoteCorpus } from "../../annotations/readCorpus.ts";
import { groupBy } from "../../collections.ts";
import { decodeText } from "../../documents/formats/decodeText.ts";
import { UsageError } from "../../errors.ts";
import { factMentions, factsFound, mergedFacts } from "../../store/read/factAnswers.ts";
import { type FactScores, factsOf, type Question, scoreFacts } from "../../timelines/scoring/scoreFacts.ts";
import type { LabelledNote, NoteLabels } from "../../timelines/timeline.ts";
import { ingest } from "../local/ingest.ts";
import { localBatches } from "../local/localBatches.ts";
import { openLocalServices } from "../local/localServices.ts";

/**
 * Measures facts through SQL, in a scratch database, so that merging and search count too. It stores the predicted
 * labels, by their notes' names, or else what the shipped models make of the bare texts.
 */
export async function evaluateFacts(
  goldFolder: string,
  predicted: Map<string, NoteLabels> | undefined,
  questions: Question[],
): Promise<FactScores> {
  const gold = await readNoteCorpus(goldFolder);
  if (!gold.some((note) => factsOf(note).length > 0)) {
    throw new UsageError(`${goldFolder} holds no text whose events have a Domain, so it has no facts to score.`);
  }
  const notes = gold.map((note, n) => ({ ...note, patientId: note.patientId ?? `patient of note ${n}` }));
  const scratch = await mkdtemp(join(tmpdir(), "chronoscope-"));
  try {
    await writeNotes(join(scratch, "notes"), notes, predicted);
    const services = await openLocalServices({ data: join(scratch, "data") });
    try {
      const [batch] = await localBatches([join(scratch, "notes")], undefined);
      const kind = predicted ? "annotations" : "notes";
      const [failure] = (await ingest(services, batch!, { institution: "default", kind, metadata: {} })).failures;
      if (failure) throw new UsageError(`A note could not be stored for scoring: ${failure.error}`);

      const { orm } = services.db;
      const rowsOf = groupBy(await factMentions(orm), ({ note }) => note);
      const mentions = notes.map(({ text }, n) => {
        const { toUnits } = offsetsOf(text);
        return (rowsOf.get(`n${n}`) ?? []).map((row) => ({
          ...row,
          start: toUnits({ start: row.start, end: row.start }).start,
        }));
      });
      const terms = [...notes.flatMap(factsOf).flatMap(({ name }) => name ?? []), ...questions.map(({ term }) => term)];
      const found = groupBy(await factsFound(orm, [...new Set(terms)]), ({ term }) => term);
      return scoreFacts(notes, { mentions, facts: await mergedFacts(orm), found }, questions);
    } finally {
      await services.close();
    }
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function writeNotes(folder: string, notes: LabelledNote[], predicted?: Map<string, NoteLabels>): Promise<void> {
  await mkdir(folder);
  const manifest = [["file", "note_id", "patient_id", "created_at", "language", "date_order"]];
  for (const [n, { name, text, patientId, createdAt = "", language, dateOrder = "" }] of notes.entries()) {
    const labels = predicted?.get(name);
    if (predicted && !labels?.mentions.length) continue;
    await writeFile(join(folder, `n${n}.txt`), text);
    if (labels) await writeFile(join(folder, `n${n}.ann`), writeNoteBrat(text, labels));
    manifest.push([`n${n}.txt`, `n${n}`, patientId!, createdAt, language, dateOrder]);
  }
  await writeFile(join(folder, "manifest.csv"), stringify(manifest));
}

/** A tab-separated table with the columns term, domain, ongoing and names. */
export async function readQuestions(path: string): Promise<Question[]> {
  const bytes = await readFile(path).catch(() => Promise.reject(new UsageError(`There is no file ${path}.`)));
  const columns = (names: string[]) => names.map((name) => name.trim().toLowerCase());
  const options = {
    delimiter: "\t",
    quote: false,
    columns,
    relax_column_count: true,
    skip_empty_lines: true,
    trim: true,
  };
  return parse<Record<string, string | undefined>>(decodeText(bytes), options).map(
    ({ term, domain, ongoing, names }, n) => {
      const fault = (what: string) => new UsageError(`Question ${n + 1} of ${path} ${what}.`);
      if (!term || !domain || !names) throw fault("needs a term, a domain and names, with tabs between the columns");
      try {
        return {
          term,
          domain: domain.toLowerCase(),
          ongoing: /^(yes|true)$/i.test(ongoing ?? ""),
          names: new RegExp(names),
        };
      } catch {
        throw fault("has names that are no regular expression");
      }
    },
  );
}
