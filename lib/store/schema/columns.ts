import { customType, pgSchema, timestamp } from "drizzle-orm/pg-core";
import type { DayRange } from "../../timelines/timeline.ts";
import { fromDaterange, toDaterange } from "../db/dateRanges.ts";

/** Not plain "chronoscope": a role of that name would find these tables before the public views. */
export const privateSchema = pgSchema("chronoscope_private");

export const moment = () => timestamp({ withTimezone: true });

export const daterange = customType<{ data: DayRange; driverData: string }>({
  dataType: () => "daterange",
  toDriver: toDaterange,
  fromDriver: fromDaterange,
});

export const bytea = customType<{ data: Uint8Array }>({ dataType: () => "bytea" });
