import { formatDuration } from "@/lib/dashboard/format";
import type { Column } from "./table";

/** How long ago, as in "4m". A pipe gets the time itself. */
export function ageColumn<Row>(header: string, timeOf: (row: Row) => string): Column<Row> {
  return {
    header,
    text: (row) => formatDuration(Date.now() - Date.parse(timeOf(row))),
    plain: timeOf,
    style: () => "dim",
  };
}
