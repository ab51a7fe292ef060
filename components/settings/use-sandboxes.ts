import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { LIMITS, type Sandbox } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";
import { allOf } from "@/lib/dashboard/queries";

/** Oldest first. */
export function useSandboxes(): UseQueryResult<Sandbox[]> {
  const { api, queries } = useOffice();
  const read = (): Promise<Sandbox[]> => allOf(api.listSandboxes({ limit: LIMITS.page, order: "asc" }));
  return useQuery(queries.of("sandboxes", ["all"], read));
}
