import { bigint, customType, pgSchema, timestamp } from "drizzle-orm/pg-core";

/** Every table has row security on and no policy or grant, so a Supabase Data API exposes nothing. */
export const crewfloor = pgSchema("crewfloor");

/** No time column has a default: every time comes from the injected clock. */
export const time = () => timestamp({ withTimezone: true, precision: 3 });

export const wholeNumber = () => bigint({ mode: "number" });

/**
 * `json` and not `jsonb`, which reorders a user's keys. Drizzle's own column parses what the driver has parsed
 * already, which turns the string "123" into a number.
 */
export const json = customType<{ data: unknown; driverData: unknown }>({
  dataType: () => "json",
  toDriver: (value) => JSON.stringify(value),
});
