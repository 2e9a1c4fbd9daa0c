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

/** A few 32-bit integers. An array's header would take more room than they do. */
export const packedIntegers = customType<{ data: number[]; driverData: string | Uint8Array }>({
  dataType: () => "bytea",
  toDriver: (numbers) => `\\x${numbers.map((each) => (each >>> 0).toString(16).padStart(8, "0")).join("")}`,
  fromDriver: (bytes) => unpackIntegers(Buffer.from(bytes).toString("hex")),
});

export const unpackIntegers = (hex: string) => hex.match(/.{8}/g)?.map((each) => Number.parseInt(each, 16) | 0) ?? [];
