import { groupBy, present } from "../../collections.ts";
import { combinedMetadata } from "../../documents/metadata/combinedMetadata.ts";
import type { Writer } from "../db/writer.ts";
import { type BatchRef, entryIdOf } from "../ids.ts";
import { listingsOf } from "../intake/manifests.ts";
import {
  addTombstones,
  batchTombstone,
  entryTombstone,
  findErasedPatients,
  findTombstones,
  linkTombstone,
} from "./tombstones.ts";

type Candidate = Parameters<typeof combinedMetadata>[0] & {
  rowKey: string | null;
  link: string | null;
  status: string;
  receivedAt: Date;
};

export type Admitted<Arrival> = Arrival & ReturnType<typeof combinedMetadata>;

/** Adds what manifests say, and leaves out what was erased. */
export async function admit<Arrival extends Candidate>(
  { tx, institution }: Writer,
  ref: BatchRef,
  arrivals: Arrival[],
): Promise<Admitted<Arrival>[]> {
  const listings = await listingsOf(
    tx,
    ref,
    arrivals.map((arrival) => arrival.file),
  );
  const described = arrivals.map((arrival) => ({
    ...arrival,
    ...combinedMetadata(arrival, listings.get(arrival.file)),
  }));
  const erased = await findErasedPatients(
    tx,
    institution,
    present(described.map(({ metadata }) => metadata.patientId)),
  );
  const patientOf = ({ metadata }: Admitted<Arrival>) => erased.get(metadata.patientId ?? "");

  // A Binary does not say whose it is. Only its note does.
  for (const [patient, notes] of groupBy(
    described.filter(({ link }) => link),
    patientOf,
  )) {
    if (patient)
      await addTombstones(
        tx,
        notes.map(({ link }) => linkTombstone(institution, link!)),
        patient,
      );
  }

  const batch = batchTombstone(ref);
  const marked = described.map((arrival) => ({
    arrival,
    // A row that was erased before it had a key is known by its number.
    own: present([arrival.rowKey, entryIdOf(ref, arrival.path)]).map(entryTombstone),
    lasting: arrival.status === "attached" ? linkTombstone(institution, arrival.link!) : undefined,
  }));
  const buried = await findTombstones(tx, [batch, ...present(marked.flatMap(({ own, lasting }) => [...own, lasting]))]);
  return marked
    .filter(({ arrival, own, lasting }) => {
      const erasedSince = [batch, ...own].some((hash) => (buried.get(hash) ?? -Infinity) >= arrival.receivedAt);
      return !erasedSince && !patientOf(arrival) && !buried.has(lasting ?? "") && !listings.get(arrival.file)?.erased;
    })
    .map(({ arrival }) => arrival);
}
