import { groupBy, present } from "../../collections.ts";
import { hashOf } from "../../hashes.ts";
import type { Sides, StoredLabels } from "../../store/registry/storedLabels.ts";

const HELD_OUT_SHARE = 0.2;

type Labels = Pick<StoredLabels, "institution" | "entryId" | "text" | "documentId" | "patientId" | "documentPatientId">;

export interface Split<Item> {
  training: Item[];
  heldOut: Item[];
  /** To be recorded before the split is used. */
  newSides: Sides;
}

export interface Quota {
  training: number;
  heldOut: number;
}

/** The same words, however they were spaced, cased or saved. */
export function textKey({ institution, text }: Labels): string {
  return hashOf("text", institution, text.normalize("NFC").toLowerCase().replace(/\s+/g, ""));
}

/** A corrected text is still the same file or document. */
function documentKeys(labels: Labels): string[] {
  return [textKey(labels), ...present([labels.entryId, labels.documentId]).map((id) => hashOf("document", id))];
}

function patientKeys({ institution, patientId, documentPatientId }: Labels): string[] {
  return present([patientId, documentPatientId]).map((id) => hashOf("patient", institution, id));
}

/**
 * Labels that share a text, document or patient form a group, which goes to one side whole, and a side is for good.
 * When a group turns out to lie on both, as when a note's patient becomes known, what was held out stays so and what
 * was trained on is set aside. `items` are newest first, and only the newest labels of a text are used. The split can
 * fall short of the quota.
 */
export function splitLabels<Item extends Labels>(items: Item[], known: Sides, quota: Quota): Split<Item> {
  const members = items.map((item) => ({ item, own: documentKeys(item), patients: patientKeys(item) }));
  const groups = connected(members, ({ own, patients }) => [...patients, ...own]).map((group) => {
    const keys = group.flatMap(({ own, patients }) => [...patients, ...own]);
    const sides = present(keys.map((key) => known.get(key)));
    const heldOut = sides.length > 0 ? sides.includes(true) : undefined;
    const usable = [...groupBy(group, ({ own }) => own[0]).values()]
      .filter((copies) => !heldOut || copies.every(({ own }) => own.every((key) => known.get(key) !== false)))
      .map((copies) => copies[0]!.item);
    const patients = group.flatMap((member) => member.patients);
    const hash = (patients.length > 0 ? patients : group.map(({ own }) => own[0]!)).sort()[0]!;
    return { keys, usable, hash, heldOut };
  });

  const total = groups.reduce((sum, { usable }) => sum + usable.length, 0);
  let held = groups.reduce((sum, { usable, heldOut }) => sum + (heldOut ? usable.length : 0), 0);
  const undecided = groups.filter(({ heldOut }) => heldOut === undefined).sort((a, b) => (a.hash < b.hash ? -1 : 1));
  function holdOut(isWanted: (hash: string) => boolean, most: number): void {
    for (const group of undecided) {
      if (group.heldOut || !isWanted(group.hash) || held + group.usable.length > most) continue;
      group.heldOut = true;
      held += group.usable.length;
    }
  }
  holdOut((hash) => Number.parseInt(hash.slice(0, 8), 16) / 2 ** 32 < HELD_OUT_SHARE, total / 2);
  // Patients with many notes are passed over while smaller groups can fill the quota.
  for (const most of [total / 2, total - quota.training]) holdOut(() => held < quota.heldOut, most);

  const sideOf = new Map(groups.flatMap(({ usable, heldOut = false }) => usable.map((item) => [item, heldOut])));
  return {
    training: items.filter((item) => sideOf.get(item) === false),
    heldOut: items.filter((item) => sideOf.get(item) === true),
    newSides: new Map(
      groups.flatMap(({ keys, heldOut = false }) => keys.filter((key) => !known.has(key)).map((key) => [key, heldOut])),
    ),
  };
}

/** The members that shared keys join, directly or through others. Each group keeps their order. */
function connected<Member>(members: Member[], keysOf: (member: Member) => string[]): Member[][] {
  const holders = groupBy(
    members.flatMap((member) => keysOf(member).map((key) => ({ key, member }))),
    ({ key }) => key,
  );
  const firstOf = new Map<Member, Member>();
  for (const first of members) {
    const reached = [first];
    for (const member of reached) {
      if (firstOf.has(member)) continue;
      firstOf.set(member, first);
      for (const key of keysOf(member)) {
        for (const holder of holders.get(key) ?? []) reached.push(holder.member);
        holders.delete(key);
      }
    }
  }
  return [...groupBy(members, (member) => firstOf.get(member)).values()];
}
