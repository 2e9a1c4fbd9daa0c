import fc from "fast-check";
import { expect, test } from "vitest";
import { splitLabels } from "../../../lib/pipeline/retrain/splitLabels.ts";

const QUOTA = { training: 6, heldOut: 8 };
const note = (n, more = {}) => ({
  institution: "north",
  entryId: `entry ${n}`,
  text: `Note ${n}\n`,
  documentId: null,
  patientId: null,
  documentPatientId: null,
  ...more,
});
const notes = (count, more = (_n) => ({})) => Array.from({ length: count }, (_, n) => note(n, more(n)));
const texts = (side) => side.map(({ text }) => text).sort();

test("holds out a fifth, and at least the quota, in any order of upload", () => {
  expect(splitLabels(notes(20), new Map(), QUOTA).heldOut).toHaveLength(8);
  const { heldOut, training } = splitLabels(notes(2000), new Map(), QUOTA);
  expect(heldOut.length / 2000).toBeCloseTo(0.2, 1);
  expect(heldOut.length + training.length).toBe(2000);
  expect(texts(splitLabels(notes(2000).reverse(), new Map(), QUOTA).heldOut)).toEqual(texts(heldOut));
});

test("keeps a patient on one side", () => {
  const { heldOut, training } = splitLabels(
    notes(30, (n) => ({ patientId: `p${n % 10}` })),
    new Map(),
    QUOTA,
  );
  const held = new Set(heldOut.map(({ patientId }) => patientId));
  expect(heldOut.length).toBeGreaterThanOrEqual(8);
  expect(training.filter(({ patientId }) => held.has(patientId))).toEqual([]);
});

test("does not hold out a patient who has most of the notes while others can be", () => {
  for (let big = 0; big < 20; big++) {
    const split = splitLabels(
      notes(40, (n) => ({ patientId: n < 30 ? `big${big}` : `p${n}` })),
      new Map(),
      QUOTA,
    );
    expect(split.training.length).toBeGreaterThanOrEqual(30);
  }
});

test("uses the newest labels of a text once, however it was saved", () => {
  const again = note(0, { entryId: "again", text: "NOTE  0\r\n" });
  const { heldOut, training } = splitLabels([again, ...notes(20)], new Map(), QUOTA);
  expect([...heldOut, ...training]).toHaveLength(20);
  expect([...heldOut, ...training]).toContain(again);
});

test("a held-out file stays so when its text is corrected", () => {
  const first = splitLabels(notes(20), new Map(), QUOTA);
  const corrected = notes(20, (n) => ({ text: `Corrected ${n}` }));
  const entries = ({ heldOut }) => heldOut.map(({ entryId }) => entryId);
  expect(entries(splitLabels(corrected, first.newSides, QUOTA))).toEqual(entries(first));
});

test("sets aside what was trained on when its patient turns out to be held out", () => {
  const first = splitLabels(notes(20), new Map(), QUOTA);
  const [held, trained] = [first.heldOut[0].text, first.training[0].text];
  const known = notes(20).map((each) =>
    [held, trained].includes(each.text) ? { ...each, documentPatientId: "p" } : each,
  );
  const second = splitLabels(known, first.newSides, QUOTA);
  expect(texts(second.heldOut)).toEqual(texts(first.heldOut));
  expect(texts(second.training)).toEqual(texts(first.training.slice(1)));
});

test("no text is ever on both sides, whatever is uploaded, renamed, erased or learned of patients between runs", () => {
  const upload = fc.record({ text: fc.nat(40), entry: fc.nat(200), patient: fc.option(fc.nat(25), { freq: 2 }) });
  const history = fc.array(fc.array(upload, { maxLength: 40, size: "max" }), { minLength: 2, maxLength: 6 });
  fc.assert(
    fc.property(history, (runs) => {
      const known = new Map();
      const [trained, held] = [new Set(), new Set()];
      for (const run of runs) {
        const items = run.map(({ text, entry, patient }) =>
          note(text, { entryId: `entry ${entry}`, patientId: patient === null ? null : `p${patient}` }),
        );
        const { training, heldOut, newSides } = splitLabels(items, known, QUOTA);
        for (const [hash, side] of newSides) known.set(hash, side);
        for (const { text } of training) trained.add(text);
        for (const { text } of heldOut) held.add(text);
      }
      expect([...held].filter((text) => trained.has(text))).toEqual([]);
    }),
    { seed: 1, numRuns: 100 },
  );
});
