import { useQueryClient } from "@tanstack/react-query";
import type { UpdateOffice } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";

export function useSaveOffice(): (change: UpdateOffice) => Promise<unknown> {
  const { api, queries } = useOffice();
  const cache = useQueryClient();
  return async (change) => cache.setQueryData(queries.office.queryKey, await api.updateOffice(change));
}
