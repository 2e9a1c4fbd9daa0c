import { type Column, getTableColumns, type SQL, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { PgTable } from "drizzle-orm/pg-core";
import type { Orm } from "./database.ts";

// Many rows travel as one JSON parameter: no limit of 65,535 parameters, and no SQL to build for each row.

/** Postgres refuses a NUL or half a surrogate pair, and one such value must not fail the rows around it. */
export const storable = (text: string) => text.toWellFormed().replaceAll("\0", "\ufffd");

export function storableJson(rows: object): string {
  const json = JSON.stringify(rows);
  if (!/\\u(?:0000|d[89a-f])/.test(json)) return json;
  return JSON.stringify(rows, (_, value) => (typeof value === "string" ? storable(value) : value));
}

/** Bytes as JSON can carry them into a bytea column. */
export function byteaText(bytes: Uint8Array): string {
  return `\\x${Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString("hex")}`;
}

/** `rows` as a relation named `given`, with the SQL types listed. */
export function givenRows<Row extends object>(rows: readonly Row[], types: { [Key in keyof Row]?: string }): SQL {
  const columns = Object.entries(types).map(([name, type]) => `"${name}" ${type}`);
  return sql`json_to_recordset(${storableJson(rows)}::text::json) as given(${sql.raw(columns.join(", "))})`;
}

export type Row<Table extends PgTable> = {
  [Key in keyof Table["$inferInsert"]]: Exclude<Table["$inferInsert"][Key], Uint8Array> | ByteaText<Table, Key>;
};
type ByteaText<
  Table extends PgTable,
  Key extends keyof Table["$inferInsert"],
> = Uint8Array extends Table["$inferInsert"][Key] ? string : never;

/** Inserts rows that all have the same keys, in order. `rest` can hold an ON CONFLICT clause. */
export async function insertRows<Table extends PgTable>(
  orm: Orm,
  table: Table,
  rows: readonly Row<Table>[],
  rest: SQL = sql``,
): Promise<void> {
  if (!rows[0]) return;
  const columns: Record<string, Column> = getTableColumns(table);
  const keys = Object.keys(rows[0]);
  const types = Object.fromEntries(keys.map((key) => [key, columns[key]!.getSQLType()]));
  const custom = keys.filter((key) => columns[key]!.dataType === "custom");
  const withCustomAsText = (row: Record<string, unknown>) => {
    const written = { ...row };
    for (const key of custom) written[key] &&= columns[key]!.mapToDriverValue(row[key]);
    return written;
  };
  const given = givenRows<object>(custom.length > 0 ? rows.map(withCustomAsText) : rows, types);
  await orm.execute(sql`insert into ${table} (${sql.raw(columnList(keys))}) select * from ${given} ${rest}`);
}

export const columnList = (keys: string[]) => keys.map((key) => `"${toSnakeCase(key)}"`).join(", ");

/** Rows as `jsonb_populate_record` reads them. */
export function asColumns(table: PgTable, rows: readonly object[]): object[] {
  const columns: Record<string, Column> = getTableColumns(table);
  const written = (key: string, value: unknown) =>
    value && columns[key]!.dataType === "custom" ? columns[key]!.mapToDriverValue(value) : value;
  return rows.map((row) =>
    Object.fromEntries(Object.entries(row).map(([key, value]) => [toSnakeCase(key), written(key, value) ?? null])),
  );
}

/** Like drizzle's `inArray`, with one parameter however many values there are. */
export function isAnyOf(column: Column | SQL, values: Iterable<string>): SQL {
  return sql`${column} = any(${distinctValues(values)})`;
}

export const textArray = (values: Iterable<string>) => sql`${distinctValues(values)}::text[]`;

const distinctValues = (values: Iterable<string>) => sql.param([...new Set(values)].map(storable));

/** The assignments of an ON CONFLICT clause that take these keys from the new row. */
export function replacing(keys: string[]): SQL {
  return sql.raw(keys.map((key) => `"${toSnakeCase(key)}" = excluded."${toSnakeCase(key)}"`).join(", "));
}
