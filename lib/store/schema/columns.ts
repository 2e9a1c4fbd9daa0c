import { customType, pgSchema, timestamp } from "drizzle-orm/pg-core";

/** Not plain "chronoscope": a role of that name would find these tables before the public views. */
export const privateSchema = pgSchema("chronoscope_private");

export const moment = () => timestamp({ withTimezone: true });

export const daterange = customType<{ data: string }>({ dataType: () => "daterange" });

export const bytea = customType<{ data: Uint8Array }>({ dataType: () => "bytea" });
