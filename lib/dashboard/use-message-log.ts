import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type LogFilters, logKey, type MessageLog, readLogPage } from "./message-log";
import { useOffice } from "./office-context";

/** The latest messages that pass the filters. It is read once; from then on events patch it. */
export function useMessageLog(filters: LogFilters): UseQueryResult<MessageLog> {
  const link = useOffice();
  return useQuery({ queryKey: logKey(link.slug, filters), queryFn: () => readLogPage(link, filters), gcTime: 0 });
}
