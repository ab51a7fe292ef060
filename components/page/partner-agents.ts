import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type Agent, LIMITS } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";
import { allOf } from "@/lib/dashboard/queries";

/** Who can be reached in partner offices. Their events never come here, so it is read by the clock while it is shown. */
export function usePartnerAgents(): UseQueryResult<Agent[]> {
  const { api, queries } = useOffice();
  const read = (): Promise<Agent[]> => allOf(api.listAgents({ scope: "partners", limit: LIMITS.page, order: "asc" }));
  return useQuery({ ...queries.of("policy", ["agents"], read), staleTime: 0, refetchInterval: 15_000 });
}
