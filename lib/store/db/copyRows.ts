import { type Column, getTableColumns, getTableName, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { slices } from "../../collections.ts";
import { privateSchema } from "../schema/columns.ts";
import { columnList, insertRows, type Row, storable, storableJson } from "./bulk.ts";
import { selectRows } from "./database.ts";
import type { Writer } from "./writer.ts";

/** For fewer, COPY's extra statements cost more than it saves. */
const MIN_ROWS = 500;
const ROWS_A_WRITE = 1000;

/** As `insertRows`, but by COPY where there is one, which takes the server less than half the time. */
export async function copyRows<Table extends PgTable>(
  { tx, copyIn }: Writer,
  table: Table,
  rows: readonly Row<Table>[],
): Promise<void> {
  if (!copyIn || rows.length < MIN_ROWS) return insertRows(tx, table, rows);
  const name = `${privateSchema.schemaName}.${getTableName(table)}`;
  const keys = Object.keys(rows[0]!);
  const columns = columnList(keys);
  const [role] = await selectRows<{ secured: boolean; mayStage: boolean }>(
    tx,
    sql`select row_security_active(${name}::text) as secured,
          has_database_privilege(current_database(), 'temp') as "mayStage"`,
  );
  if (!role!.secured) return copyIn(`copy ${name} (${columns}) from stdin`, copyText(table, keys, rows));
  if (!role!.mayStage) return insertRows(tx, table, rows);

  // Postgres refuses to copy straight into a table under row security, as all are for a deployment's functions.
  await tx.execute(sql.raw(`create temp table staged as select ${columns} from ${name} with no data`));
  await copyIn("copy pg_temp.staged from stdin", copyText(table, keys, rows));
  await tx.execute(sql.raw(`insert into ${name} (${columns}) select * from pg_temp.staged`));
  await tx.execute(sql`drop table pg_temp.staged`);
}

function* copyText(table: PgTable, keys: string[], rows: readonly Record<string, unknown>[]): Generator<string> {
  const columns: Record<string, Column> = getTableColumns(table);
  const writers = keys.map((key) => writerOf(columns[key]!));
  for (const some of slices(rows, ROWS_A_WRITE)) {
    let text = "";
    for (const row of some) {
      for (let at = 0; at < keys.length; at++) {
        const value = row[keys[at]!];
        text += value === null || value === undefined ? "\\N" : writers[at]!(value);
        text += at + 1 < keys.length ? "\t" : "\n";
      }
    }
    yield text;
  }
}

function writerOf(column: Column): (value: unknown) => string {
  if (column.dataType === "boolean") return (value) => (value ? "t" : "f");
  // As in JSON, which has no other way to write them.
  if (column.dataType === "number") return (value) => (Number.isFinite(value) ? String(value) : "\\N");
  if (column.dataType === "json") return (value) => escaped(storableJson(value as object));
  if (column.getSQLType() === "uuid[]") return (value) => `{${value}}`;
  return (value) => escaped(String(column.mapToDriverValue(value)));
}

const ESCAPES: Record<string, string> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Half a surrogate pair needs no care here: it is encoded as U+FFFD. */
const escaped = (text: string) =>
  /[\\\n\r\t\0]/.test(text) ? storable(text).replace(/[\\\n\r\t]/g, (sign) => ESCAPES[sign]!) : text;
