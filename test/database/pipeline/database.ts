import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { idOf, partIdOf } from "../../../lib/hashes.ts";
import { describeError, isDataError } from "../../../lib/pipeline/safeError.ts";
import { insertRows } from "../../../lib/store/db/bulk.ts";
import { copyRows } from "../../../lib/store/db/copyRows.ts";
import { migrate } from "../../../lib/store/db/migrate.ts";
import { withWriter } from "../../../lib/store/db/writer.ts";
import { events, LONG_NOTE_CHARACTERS } from "../../../lib/store/schema/timelines.ts";
import { query } from "../../support/database.ts";
import { hospital, jsonl } from "../../support/hospital.ts";
import { COLECTOMY, note } from "./fixtures.ts";

export function databaseTests(db) {
  test("gives the same values on either driver", async () => {
    const values = `count(*) as count, 1.50 as ratio, 9007199254740993 as large, date '2020-03-01' as day,
      array[date '2020-03-01', null] as days, timestamptz '2020-03-01 01:00+01' as moment, interval '3 days' as length`;
    expect(await query(db, `select ${values}`)).toEqual([
      {
        count: 1,
        ratio: 1.5,
        large: "9007199254740993",
        day: "2020-03-01",
        days: ["2020-03-01", null],
        moment: "2020-03-01 00:00:00+00",
        length: "3 days",
      },
    ]);
  });

  test.each(["delete from chronoscope_private.tombstones", "commit; delete from chronoscope_private.tombstones"])(
    "refuses the user's query %s",
    (statement) => expect(query(db, statement)).rejects.toThrow(/read-only|multiple commands/),
  );

  test("has errors that are described without the values they quote", async () => {
    const error = await db.orm.execute(sql`select ${COLECTOMY}::text::int`).catch((thrown) => thrown);
    expect(error.message).toContain("colectomy");
    expect(describeError(error)).toBe("Postgres error 22P02");
  });

  test("takes and refuses the same rows by COPY as by INSERT", async () => {
    const h = hospital(db);
    await h.upload("notes/b/n.jsonl", jsonl(note("n", COLECTOMY)));
    const [{ serial, ...event }] = await db.orm.select().from(events).where(eq(events.institution, h.institution));
    const awkward = ["\\N", "a\tb\\", "\r\n\\.\n", "\0 \ud83d 🙂", "", null];
    const rowsOf = (documentId) =>
      Array.from({ length: 600 }, (_, at) => ({
        ...event,
        documentId,
        eventId: partIdOf(documentId, at),
        cue: awkward[at % awkward.length],
        value: [1e-7, -0.5, Number.NaN][at % 3],
        wording: [-at, 2 ** 31 - 1],
      }));
    const [copied, inserted] = [idOf("copied"), idOf("inserted")];
    const twice = (writer) => copyRows(writer, events, [...rowsOf(copied), ...rowsOf(copied)]);
    await expect(withWriter(db, h.institution, twice)).rejects.toSatisfy(isDataError);
    await withWriter(db, h.institution, async (writer) => {
      await copyRows(writer, events, rowsOf(copied));
      await insertRows(writer.tx, events, rowsOf(inserted));
    });
    const taken = async (id) =>
      (await db.orm.delete(events).where(eq(events.documentId, id)).returning())
        .sort((a, b) => a.serial - b.serial)
        .map(({ serial, documentId, eventId, ...row }) => row);
    const rows = await taken(copied);
    expect(rows).toEqual(await taken(inserted));
    expect(rows[3]).toMatchObject({ cue: "\ufffd \ufffd 🙂", value: 1e-7, wording: [-3, 2 ** 31 - 1] });
  });

  test.each([0, LONG_NOTE_CHARACTERS])("gives a mention its sentence after %i more characters", async (length) => {
    const h = hospital(db);
    await h.upload("notes/b/n.jsonl", jsonl(note("n", `🙂${" ".repeat(length)}\n\n${COLECTOMY} Thank you.`)));
    for (const view of ["timeline", "patient_timeline", "facts"]) {
      expect(await h.rows(view, "sentence", "where phrase = 'colectomy'")).toEqual([{ sentence: COLECTOMY }]);
    }
    expect(await h.rows("note_nlp", "snippet")).toContainEqual({ snippet: COLECTOMY });
    expect((await h.rows("chronoscope_private.sentences")).length > 0).toBe(length > 0);
  });

  test("is refused when a newer release has migrated it", async () => {
    await db.orm.execute(
      "insert into chronoscope_migrations.applied (hash, created_at) values ('later', 9999999999999)",
    );
    await expect(migrate(db)).rejects.toThrow("newer Chronoscope");
    await db.orm.execute("delete from chronoscope_migrations.applied where hash = 'later'");
  });
}
