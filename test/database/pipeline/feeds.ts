import { describe, expect, test } from "vitest";
import { hospital, jsonl } from "../../support/hospital.ts";
import { at, COLECTOMY, FEVER, tablesHolding, texts } from "./fixtures.ts";

const base64 = (text) => Buffer.from(text).toString("base64");
const reference = (id, text, more = {}) => ({
  resourceType: "DocumentReference",
  id,
  status: "current",
  subject: { reference: "Patient/p1" },
  date: "2021-06-15",
  content: [{ attachment: { contentType: "text/plain", data: base64(text) } }],
  ...more,
});

export function feedTests(db) {
  const original = jsonl(reference("n1", COLECTOMY));
  const withdrawal = jsonl(reference("n1", COLECTOMY, { status: "entered-in-error" }));
  const relatesTo = [{ code: "replaces", target: { reference: "DocumentReference/n1" } }];
  const replacement = jsonl(reference("n2", FEVER, { relatesTo }));

  describe.each([
    ["withdrawn", withdrawal, []],
    ["replaced", replacement, [FEVER]],
  ])("a note that is %s", (_, message, left) => {
    test.each([
      ["a later file", ["a", original], ["b", message]],
      ["an earlier file", ["b", message], ["a", original]],
      ["its own file", ["a", original], ["a", message]],
    ])("by %s leaves the views", async (_, ...files) => {
      const h = hospital(db);
      for (const [batch, content] of files) await h.upload(`notes/${batch}/n.ndjson`, content);
      expect((await h.rows("documents", "text")).map(({ text }) => text)).toEqual(left);
      expect(await h.rows("patient_timeline", "1", "where phrase = 'colectomy'")).toEqual([]);
    });

    test("comes back when that message is erased", async () => {
      const h = hospital(db);
      await h.upload("notes/a/n.ndjson", original);
      await h.upload("notes/b/n.ndjson", message);
      await h.operate({ command: "delete", batch: "b" });
      expect(await texts(h)).toEqual([COLECTOMY]);
    });
  });

  test("a withdrawal outlasts its file's next version, and spares another patient's note", async () => {
    const h = hospital(db);
    await h.upload("notes/a/n.ndjson", jsonl(reference("n1", COLECTOMY), reference("n2", FEVER)));
    const mistaken = reference("n2", FEVER, { status: "entered-in-error", subject: { reference: "Patient/p2" } });
    await h.upload("notes/b/today.ndjson", `${withdrawal}\n${jsonl(mistaken)}`);
    await h.upload("notes/b/today.ndjson", jsonl(reference("n3", "She has asthma.")));
    expect(await texts(h)).toEqual([FEVER, "She has asthma."]);
  });

  describe("a bulk export", () => {
    const files = {
      notes: jsonl(reference("n1", "", { content: [{ attachment: { contentType: "text/plain", url: "Binary/b1" } }] })),
      binaries: jsonl({ resourceType: "Binary", id: "b1", contentType: "text/plain", data: base64(COLECTOMY) }),
      patients: jsonl({ resourceType: "Patient", id: "p1", gender: "female", birthDate: "1950-02-01" }),
    };
    const upload = async (h, batch, order, options?) => {
      for (const name of order) await h.upload(`notes/${batch}/${name}.ndjson`, files[name], options);
    };

    describe.each([[["notes", "binaries", "patients"]], [["patients", "binaries", "notes"]]])(
      "in the order %j",
      (order) => {
        test("gives its notes their text and their patient", async () => {
          const h = hospital(db);
          await upload(h, "a", order);
          expect(await texts(h)).toEqual([COLECTOMY]);
          expect(await h.rows("patients", "sex, birth_date")).toEqual([{ sex: "female", birth_date: "1950-02-01" }]);
          expect(await h.rows("batches", "documents, failed")).toEqual([{ documents: 1, failed: 0 }]);
          for (const name of order) await h.send(`notes/a/${name}.ndjson`, files[name]);
          expect(h.queue).toEqual([]);
        });

        test("leaves no Binary of an erased patient, whether it came before or after", async () => {
          const [before, after] = [hospital(db), hospital(db)];
          await upload(before, "a", order, at("01"));
          for (const h of [before, after]) {
            await h.operate({ command: "delete", patient: "p1" });
            await upload(h, "b", order);
            expect(await tablesHolding(h, "colectom")).toEqual([]);
            expect(await tablesHolding(h, "1950-02")).toEqual([]);
          }
        });
      },
    );
  });
}
