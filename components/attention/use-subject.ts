import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { AttentionItem } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";

export interface ItemProps {
  item: AttentionItem;
}

/** What an item is about. It is read once: when it changes, the item leaves the list. */
export function useSubject<Subject>(
  item: AttentionItem,
  read: (id: string) => Promise<Subject>,
): UseQueryResult<Subject> {
  const queryKey = [useOffice().slug, "subject", item.kind, item.id, item.created_at];
  return useQuery({ queryKey, queryFn: () => read(item.id), gcTime: 0 });
}
