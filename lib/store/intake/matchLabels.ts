import { and, desc, eq, isNotNull, or, sql } from "drizzle-orm";
import { groupBy } from "../../collections.ts";
import { stemName } from "../../documents/batches/names.ts";
import { givenRows, isAnyOf } from "../db/bulk.ts";
import { requireAlone, type Writer } from "../db/writer.ts";
import { requeue } from "../queue/requeue.ts";
import { replaceResults } from "../results/replaceResults.ts";
import { documents, labels } from "../schema/documents.ts";
import { entries } from "../schema/intake.ts";

type Labels = Awaited<ReturnType<typeof labelsOf>>[number];
type Document = Awaited<ReturnType<typeof documentsOf>>[number];

/**
 * Labels belong to the document that has their text. Each such document is to show its newest labels in place of
 * predictions; labels whose document was never uploaded are shown as a document themselves.
 */
export async function matchLabels(writer: Writer, textHashes: string[]): Promise<void> {
  if (textHashes.length === 0) return;
  const newestFirst = await labelsOf(writer, textHashes);
  const candidates = await documentsOf(writer, textHashes, newestFirst);
  if (candidates.length === 0) return;
  requireAlone(writer);

  const byText = groupBy(candidates, (document) => document.textHash);
  const wanted = new Map<string, Labels>();
  const matches: (Document & { id: string })[] = [];
  const standing = new Set<string>();
  for (const each of newestFirst) {
    const matched = documentsFor(each, byText.get(each.textHash) ?? []);
    for (const { entryId } of matched) if (!wanted.has(entryId)) wanted.set(entryId, each);
    if (matched[0]) matches.push({ ...matched[0], id: each.entryId });
    const subject = `${each.textHash} ${each.patientId}`;
    if (!matched[0] && !standing.has(subject)) wanted.set(each.entryId, each);
    standing.add(subject);
  }

  await recordMatches(writer, matches);
  const outdated = candidates.filter(({ entryId, digest }) => digest !== (wanted.get(entryId)?.digest ?? null));
  const withdrawn = outdated.filter(({ entryId, kind }) => kind === "annotations" && !wanted.has(entryId));
  await withdraw(writer, withdrawn);
  const again = outdated
    .filter(({ entryId, kind }) => kind !== "annotations" || wanted.has(entryId))
    .map(({ entryId }) => entryId);
  const assigned = candidates.map(({ entryId }) => ({ id: entryId, labels: wanted.get(entryId)?.entryId ?? null }));
  await writer.tx.execute(sql`
    update ${entries} set labels_id = given.labels
    from ${givenRows(assigned, { id: "uuid", labels: "uuid" })} where entry_id = given.id`);
  await requeue(writer, again);
}

/** Two patients can have the same short note, so a stated patient must agree, and the same name settles it. */
function documentsFor(each: Labels, sameText: Document[]): Document[] {
  const possible = sameText.filter(
    ({ kind, patientId }) => kind === each.kind && (!each.patientId || !patientId || patientId === each.patientId),
  );
  const named = possible.filter(({ name }) => [name, stemName(name)].includes(each.name));
  return named.length > 0 ? named : possible;
}

function labelsOf({ tx, institution }: Writer, textHashes: string[]) {
  const { entryId, kind, name, patientId, textHash, digest } = labels;
  return tx
    .select({ entryId, kind, name, patientId, textHash, digest })
    .from(labels)
    .where(and(isAnyOf(textHash, textHashes), eq(labels.institution, institution)))
    .orderBy(desc(labels.modifiedAt), entryId);
}

/** Those that have labels now, or had some. */
function documentsOf({ tx, institution }: Writer, textHashes: string[], found: Labels[]) {
  const { documentId, entryId, kind, name, patientId, createdAt, textHash, labelsDigest } = documents;
  const labelled = isAnyOf(
    textHash,
    found.map((each) => each.textHash),
  );
  return tx
    .select({ documentId, entryId, kind, name, patientId, createdAt, textHash, digest: labelsDigest })
    .from(documents)
    .where(
      and(isAnyOf(textHash, textHashes), eq(documents.institution, institution), or(labelled, isNotNull(labelsDigest))),
    )
    .orderBy(documentId);
}

async function recordMatches({ tx }: Writer, matches: (Document & { id: string })[]): Promise<void> {
  await tx.execute(sql`
    update ${labels} set document_id = given."documentId", document_patient_id = given."patientId",
      document_created_at = given."createdAt"
    from ${givenRows(matches, { id: "uuid", documentId: "uuid", patientId: "text", createdAt: "date" })}
    where entry_id = given.id`);
}

async function withdraw(writer: Writer, withdrawn: Document[]): Promise<void> {
  if (withdrawn.length === 0) return;
  const ids = withdrawn.map((document) => document.documentId);
  await replaceResults(writer, ids, []);
  await writer.tx.update(documents).set({ labelsDigest: null }).where(isAnyOf(documents.documentId, ids));
}
