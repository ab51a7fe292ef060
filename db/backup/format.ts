import { z } from "zod";

/**
 * A backup is gzipped lines of JSON: this header, then each table's rows in the header's order, then `END`. A row is an
 * array of its values in Postgres's own text form, which every version reads back exactly.
 */
export const Header = z.object({
  format: z.literal("crewfloor-backup"),
  version: z.int(),
  created_at: z.string(),
  /** How many migrations had been applied. */
  migrations: z.int().min(1),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()).min(1), rows: z.int().min(0) })),
});
export type Header = z.infer<typeof Header>;

export const FORMAT_VERSION = 1;
export const END = '{"end":true}';

export type OnProgress = (rowsDone: number, rowsInAll: number) => void;

export function rowsInAll({ tables }: Header): number {
  return tables.reduce((sum, table) => sum + table.rows, 0);
}
