import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { describeError } from "../../../lib/pipeline/safeError.ts";
import { migrate } from "../../../lib/store/db/migrate.ts";
import { query } from "../../support/database.ts";
import { COLECTOMY } from "./fixtures.ts";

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

  test("is refused when a newer release has migrated it", async () => {
    await db.orm.execute(
      "insert into chronoscope_migrations.applied (hash, created_at) values ('later', 9999999999999)",
    );
    await expect(migrate(db)).rejects.toThrow("newer Chronoscope");
    await db.orm.execute("delete from chronoscope_migrations.applied where hash = 'later'");
  });
}
